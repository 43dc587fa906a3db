"""Every number is accounted for: a table in doubt gives a question, never another fit."""

import random

import numpy as np
import pytest

from ols_lab.problems import Problem
from ols_lab.tables import read as reader
from ols_lab.tables.read import least_reading, read_table
from ols_lab.tables.table import Reading

WORDS = ["income", "price", "age", "重量", "Größe", "rate", "score", "收入"]
TITLES = [
    "Results",
    "Table 2. Sales, 2019 to 2023",
    "Week 3",
    "表2-1 收入与消费",
    "Units: 1000 tonnes",
]
NOTES = ["Source: survey of 2020", "注：数据来自 2018 年年鉴", "n = 12", "* provisional"]


def numbers(table):
    return {c.name: c.values.tolist() for c in table.columns if c.kind != "text" and not c.is_label}


def outcomes(text, params=None):
    """The code of the question, if any, and the numbers under each of its answers."""
    try:
        table = read_table(text, Reading.from_params(params or {}))
        for column in table.columns:
            column.check()
    except Problem as problem:
        answers = ({**(params or {}), **choice.params} for choice in problem.choices)
        return problem.code, [found for answer in answers for found in outcomes(text, answer)[1]]
    return None, [numbers(table)]


def random_rows(rng, names, n, labelled):
    scales = [10 ** rng.randint(1, 4) for _ in names]
    digits = rng.choice([None, 1, 2])
    rows = [[round(rng.uniform(0.2, 1) * s, digits) for s in scales] for _ in range(n)]
    if rng.random() < 0.3:
        rows = [[2001 + i, *row[1:]] for i, row in enumerate(rows)]
    truth = {name: [float(row[j]) for row in rows] for j, name in enumerate(names)}
    lines = [names[:], *rows]
    if labelled:
        lines = [
            [label, *line]
            for label, line in zip(["place", *"abcdefghijklmnopqrst"], lines, strict=False)
        ]
    return lines, truth


def cluttered(seed):
    """A random table among titles, totals, other tables and side notes, and its true numbers."""
    rng = random.Random(seed)
    separator, labelled = rng.choice([",", ",", "\t", ";", " "]), rng.random() < 0.4
    names = rng.sample(WORDS, rng.randint(2, 4))
    lines, truth = random_rows(rng, names, rng.randint(5, 15), labelled)
    if rng.random() < 0.4:
        label = [rng.choice(["Total", "合计", "Together", "All"])] * labelled
        total = label + [round(sum(values), 2) for values in truth.values()]
        if not labelled and rng.random() < 0.4:
            total[0] = rng.choice(["Total", "Σ"])
        lines.insert(rng.choice([1, len(lines), len(lines)]) if labelled else len(lines), total)
    if separator != " " and rng.random() < 0.4:
        side = [["mean", 3.52], ["slope", 0.81], ["R2", 0.9]][: rng.randint(1, 3)]
        if rng.random() < 0.4:
            side, _ = random_rows(rng, ["u", "v"], rng.randint(3, len(lines) - 1), False)
        gap = [""] * (len(side) > 3 or rng.random() < 0.7)
        for line, more in zip(lines[rng.randint(0, 2) * (len(side) < 4) :], side, strict=False):
            line += [*gap, *more]
    if rng.random() < 0.4:
        other_names = names if rng.random() < 0.5 else rng.sample(WORDS, rng.randint(2, 4))
        other, _ = random_rows(rng, other_names, rng.randint(2, 18), labelled)
        between = [[]] * rng.randint(0, 2) + [[rng.choice(TITLES)]] * rng.randint(0, 1)
        lines = lines + between + other if rng.random() < 0.7 else other + between + lines
    titles = [[title] for title in rng.sample(TITLES, rng.randint(0, 2))]
    lines = titles + [[]] * rng.randint(0, 1) + lines
    lines += [[]] * rng.randint(0, 1) + [[note] for note in rng.sample(NOTES, rng.randint(0, 2))]
    if separator != " " and rng.random() < 0.5:  # A spreadsheet pads every line.
        width = max(map(len, lines))
        lines = [line + [""] * (width - len(line)) for line in lines]
    cell = lambda c: f'"{c}"' if separator != " " and separator in str(c) else str(c)  # noqa: E731
    return "\n".join(separator.join(map(cell, line)) for line in lines), truth


def test_clutter_gives_the_right_table_or_a_question_with_it():
    unasked = answerable = 0
    for seed in range(200):
        text, truth = cluttered(seed)
        code, tables = outcomes(text)
        assert code or tables == [truth], text
        unasked += not code
        answerable += truth in tables
    assert unasked > 50
    assert answerable > 190


FIVE = {"x": [1, 2, 3, 4, 5], "y": [2, 3, 5, 4, 6]}
BODY = "1,2\n2,3\n3,5\n4,4\n5,6\n"
NAMED = "a,1,2\nb,2,3\nc,3,5\nd,4,4\ne,5,6\n"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"Monthly\nx,y\n{BODY}\nAnnual\nx,y\n7,1\n8,9", "second_table"),
        ("x,y\n1,2\n2,3\n3,5\nx,y\n4,4\n5,6", "second_table"),
        (f"x,y\n{BODY}\n1,7\n2,9", "second_table"),
        ("Fit (1,2), (2,3), (3,5), (4,4), (5,6) and then try (7,1), (8,9).", "second_table"),
        (f"x,y\n{BODY}\n6,7\n7,9\n8,1", "second_table"),
        (f"x,y\n{BODY}\n# again\n6,7\n7,9\n8,1", "second_table"),
        (f"x,y\n{BODY}-----\n6,7\n7,9\n8,1", "second_table"),
        (f"x,y\n{BODY}15,20", "summary_rows"),
        (f"x,y\n{BODY}-----\n15,20", "summary_rows"),
        (f"k,x,y\n{NAMED}Weighted average,3.3,4.1", "summary_rows"),
        (f"k,x,y\nAll regions,3.3,4.1\n{NAMED}", "summary_rows"),
        (f"x,y\n{BODY}15,20.1", "summary_rows"),
        (f"x,y\n{BODY}15,20\n3,4", "summary_rows"),
        (f"k,x,y\nEuro area (20 countries),3.3,4.1\n{NAMED}", "summary_rows"),
        ("k,x,y\nN,3,5\na,1,2\nb,2,3\nS,12,15\nc,3,5\nd,4,4\ne,5,6", "summary_rows"),
        ("k,x,y\na,1,2\nb,2,3\nN,3,5\nc,3,5\nd,4,4\ne,5,6\nS,12,15", "summary_rows"),
        (f"x,y\n(1),(2)\n{BODY}", "header_or_data"),
        (f"k,x,y\n甲,1,2\n{NAMED}", "header_or_data"),
        (f"k,x,y\nUnit,1000,1000\n{NAMED}", "header_or_data"),
        (f"x,y\n{BODY}3,4", "summary_rows"),
        (f"k,x,y\n全国,3.3,4.1\n{NAMED}", "summary_rows"),
        (f"k,x,y\n{NAMED}Mean,3,4\nSD,1.58,1.58", "summary_rows"),
        ("x 1 2 3 4 5 15\ny 2 3 5 4 6 20", "summary_rows"),
        ("x,y,x,y\n1,2,4,4\n2,3,5,6\n3,5,,", "names_repeat"),
        ("x 1 2 3\ny 2 3 5\nx 4 5\ny 4 6", "sideways"),
        ("x,y,,u,v\n1,2,,7,1\n2,3,,8,1\n3,5,,9,4\n4,4,,,\n5,6,,,", "tables_beside"),
        ("x,y,slope\n1,2,0.9\n2,3,\n3,5,\n4,4,\n5,6,", "notes_beside"),
        ("1 2 3 4 5\n2 3 5 4 6", "sideways"),
        ("pupil A B C D E\nx 1 2 3 4 5\ny 2 3 5 4 6", "sideways"),
        ("Data\n" + BODY.replace(",", " "), "title_or_names"),
        ("5 2\n" + BODY.replace(",", " "), "size_or_data"),
    ],
)
def test_a_doubt_is_a_question_whose_first_answer_is_likeliest(text, code):
    asked, tables = outcomes(text)
    assert asked == code
    assert tables[0] == FIVE or ("x,y\n4,4" in text and FIVE in tables)


@pytest.mark.parametrize(
    ("cells", "code", "first", "second"),
    [
        ("20240228 20240301 20240302", "date_or_number", [0, 2, 3], [20240228, 20240301, 20240302]),
        ("2023.9 2023.10 2023.11", "date_or_number", [0, 30, 61], [2023.9, 2023.1, 2023.11]),
        ("12/31/68 1/13/69 1/14/69", "century", [0, 13, 14], [36512, 0, 1]),
        ("1 2 -999 4", "missing_code", [1, 2, np.nan, 4], [1, 2, -999, 4]),
    ],
)
def test_a_column_in_doubt_is_read_either_way(cells, code, first, second):
    asked, tables = outcomes("t\n" + cells.replace(" ", "\n"))
    assert asked == code
    np.testing.assert_array_equal([table["t"] for table in tables], [first, second])


def test_years_are_not_pooled_with_their_quarters():
    years = "".join(f"{2011 + i},{line}\n" for i, line in enumerate(BODY.split()))
    asked, tables = outcomes(f"t,x,y\n{years}2011 Q1,7,1\n2011 Q2,8,3")
    assert asked == "second_table"
    assert [table["y"] for table in tables[:2]] == [FIVE["y"], [1, 3]]


@pytest.mark.parametrize(
    "text",
    [
        "(1) 1, 2\n(2) 2, 3\n(3) 3, 5\n(4) 4, 4\n(5) 5, 6",
        "Fit y = 2, 3, 5, 4, 6 at the times x = 1, 2, 3, 4, 5, and draw the line.",
        "1. 1 2\n2. 2 3\n3. 3 5\n4. 4 4\n5. 5 6",
        "y=2,3,5,4,6 at x=1,2,3,4,5",
        "已知 x = 1, 2, 3, 4, 5 时，y = 2, 3, 5, 4, 6，求回归直线。",
        "x = 1, 2, 3, 4 and 5\ny = 2, 3, 5, 4 and 6",
        "x,y\n1,2\n2,3\n3,5\n4,4\n\n5,6",
        "x,y\n" + BODY.replace("\n", "\n\n"),
        "k,x,y\n甲,1,2\n乙,2,3\n丙,3,5\n丁,4,4\n戊,5,6",
    ],
)
def test_these_raise_no_doubt(text):
    asked, tables = outcomes(text)
    assert asked is None
    assert sorted(tables[0].values()) == [FIVE["x"], FIVE["y"]]


def test_a_row_of_means_is_found_above_other_statistics():
    asked, tables = outcomes("x,y\n1,2\n2,3\n4,5\n6,4\n3.25,3.5\n2.22,1.29")
    assert (asked, tables[0]) == ("summary_rows", {"x": [1, 2, 4, 6], "y": [2, 3, 5, 4]})


def test_a_matrix_from_numpy_has_no_list_numbering():
    assert len(outcomes("[[1. 2.5 3.1]\n [2. 2.2 4.5]\n [3. 7.1 1.2]]")[1][0]) == 3


def test_a_sum_by_chance_is_not_a_total():
    assert outcomes("A = [1 1; 2 -1; 0 3; 1 0]\nb = [1; 2; 2; 5]")[0] is None
    assert outcomes("x,y\n0,1\n1,2\n2,2\n4,5")[0] is None


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x = [1 2 4 5];\ny = [21 39 83 96]/10;", "not_evaluated"),
        ("A =\n\n   1.0e+03 *\n\n  0.001  0.2\n  0.002  0.4\n  0.004  0.5", "not_evaluated"),
        ("x = [1,2,3]\ny = [2,3,5]\n\nx = [1,2,4]\ny = [5,3,2]", "named_twice"),
        ("x = np.array([1, 2, 4, 5]) + 1990\ny = np.array([2, 3, 5, 4])", "not_evaluated"),
        ("x<-c(1,2,4,5,7)\ny<-c(2,3,5,4,6)\nx <- x^2\nlm(y~x)", "script"),
        ("C + D = 2\nC + 2D = 3\nC + 4D = 8\nC + 5D = 9\nC + 7D = 14", "one_row"),
    ],
)
def test_what_no_reading_explains_is_refused(text, code):
    assert outcomes(text) == (code, [])


@pytest.mark.parametrize(
    ("top", "is_quick"),
    [
        ("Sales in 2020\nt,x,y", True),
        ("Sales\n\n\nUnits: 1000\n\nt,x,y\n-----", True),
        ("Sales\nt,x,y\n(day),(cm),(kg)", True),
        ("Sales\nt,x,y\n1,2,3\n", False),
        ("t,x,y\n1,2,3\n-----", False),
    ],
)
def test_the_vectorised_path_skips_titles_and_no_data(top, is_quick):
    text = "\n".join([top, *(f"{i % 28},{i % 13}.25,{i % 7}" for i in range(400))])
    quick = reader.read_clean(text, Reading(), reader.read_slowly)
    table, slow = read_table(text, Reading()), reader.read_slowly(text, Reading())
    assert bool(quick) == is_quick
    assert (numbers(table), table.notes, table.reading) == (numbers(slow), slow.notes, slow.reading)


def test_merged_cells_can_be_filled_down():
    text = "g,y\nA,1\n,2\nB,3\n,5"
    choice = read_table(text, Reading()).columns[0].fault.choices[0]
    assert read_table(text, Reading.from_params(choice.params)).columns[0].values.tolist() == [
        0,
        0,
        1,
        1,
    ]


def test_each_choice_previews_its_table():
    with pytest.raises(Problem) as caught:
        read_table(f"x,y\n{BODY}15,20", Reading())
    assert [choice.preview[-1] for choice in caught.value.choices] == [("5", "6"), ("15", "20")]


def test_a_response_is_not_offered_as_categories():
    column = read_table("x,y\n1,2\n2,3o\n3,5", Reading()).find("y")
    with pytest.raises(Problem) as caught:
        column.check(as_response=True)
    assert [choice.params for choice in caught.value.choices] == [{"typos": "missing"}]


def test_what_is_skipped_is_shown():
    notes = read_table("Week 3\nx,y,,\n1,2,,0.9\n2,3,,\n3,5,,\nTotal,10,,", Reading()).notes
    assert [note.values.get("lines") or note.values["cells"] for note in notes] == [
        ["Week 3", "Total 10"],
        ["0.9"],
    ]


def test_a_reading_spelt_out_in_full_reads_alike_and_can_be_shortened_again():
    for seed in range(60):
        text, _ = cluttered(seed)
        if outcomes(text)[0] is None:
            table = read_table(text, Reading())
            assert outcomes(text, {k: v[0] for k, v in table.reading.params().items()}) == (
                None,
                [numbers(table)],
            )
            assert least_reading(text, table.reading) == Reading()


@pytest.mark.parametrize(
    "middle",
    [
        "7,1.5,2",
        "7,NA,2",
        "7,,2",
        "7,1o,2",
        '7,"1.5",2',
        "7,1.5",
        "7,1,5,2",
        "t,x,y",
        "Next,,",
        "7,-999,2",
        "7,inf,2",
        "# note",
        "",
    ],
)
@pytest.mark.parametrize("label", ["{}", "p{}", "2024-01-{}"])
def test_the_vectorised_path_agrees_with_the_ordinary_one(monkeypatch, middle, label):
    lines = [f"{label.format(i % 28 + 1)},{i % 13}.25,{i % 7}" for i in range(400)]
    text = "\n".join(["t,x,y", *lines[:200], middle.replace("7", label.format(7)), *lines[200:]])

    def outcome():
        try:
            table = read_table(text, Reading())
        except Problem as problem:
            return problem.code
        columns = [
            (
                c.name,
                c.kind,
                c.cells.tolist(),
                c.values.tobytes(),
                c.fault and c.fault.code,
                c.notes,
            )
            for c in table.columns
        ]
        return columns, table.notes, table.reading

    quick = outcome()
    assert reader.read_clean(text, Reading(), reader.read_slowly) or middle != "7,1.5,2"
    monkeypatch.setattr(reader, "read_clean", lambda *_: None)
    assert quick == outcome()


def test_a_size_line_above_a_long_table_is_asked_about_too():
    rows = [(k / 4, k % 7 + 0.5) for k in range(1000)]
    code, (without, whole) = outcomes("1000 2\n" + "\n".join(f"{x} {y}" for x, y in rows))
    assert code == "size_or_data" and list(zip(*without.values(), strict=True)) == rows
    assert whole["x"][0] == 1000
