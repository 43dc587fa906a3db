"""Random tables written in each form read back unchanged, and any bytes give a result or a Problem."""

import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ols_lab.model.design import build_design
from ols_lab.model.spec import Model
from ols_lab.problems import Problem
from ols_lab.tables.files import read_file
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading
from webapp.content.language import Translator

NUMBERS = st.one_of(
    st.integers(-9999, 9999).map(float),
    st.integers(-(10**8), 10**8).map(lambda k: k / 100),
    st.floats(1e-30, 1e30).filter(lambda v: "e" in repr(v)),
)
NAMES = ["height", "重量", "Größe", "price_2", "x1", "T12"]
TABLES = st.integers(2, 5).flatmap(
    lambda p: st.lists(st.lists(NUMBERS, min_size=p, max_size=p), min_size=3, max_size=12)
)


def delimited(separator, mark=".", end="\n", quoting=csv.QUOTE_MINIMAL):
    def write(names, rows):
        out = io.StringIO()
        cells = [[repr(v).replace(".", mark) for v in row] for row in rows]
        writer = csv.writer(out, delimiter=separator, lineterminator=end, quoting=quoting)
        writer.writerows([names, *cells])
        return out.getvalue()

    return write


def lines(rows, pattern, between):
    return [pattern.format(between.join(map(str, row))) for row in rows]


def aligned(rows):
    return "\n".join(" ".join(str(cell).rjust(24) for cell in row) for row in rows)


def lists(pattern):
    def write(names, rows):
        columns = lines(zip(*rows, strict=True), "{}", ", ")
        return "\n".join(map(pattern.format, names, columns))

    return write


FORMS = {
    "comma": delimited(","),
    "quoted": delimited(",", end="\r\n", quoting=csv.QUOTE_ALL),
    "tab": delimited("\t", end="\r"),
    "semicolon": delimited(";", ","),
    "tab with decimal commas": delimited("\t", ","),
    "space with decimal commas": delimited(" ", ","),
    "full-width": delimited("，"),
    "titled": lambda n, r: "Survey\n\n" + delimited(",", end="\n\n")(n, r) + "Source: made up",
    "aligned": lambda n, r: aligned([n, *r]),
    "printed": lambda n, r: aligned([["", *n], *([i, *row] for i, row in enumerate(r))]),
    "markdown": lambda n, r: "\n".join(lines([n, ["---"] * len(n), *r], "| {} |", " | ")),
    "pairs": lambda _, r: ",".join(lines(r, "({})", ",")),
    "matlab": lambda _, r: "[" + "; ".join(lines(r, "{}", " ")) + "]",
    "numpy": lambda _, r: f"np.array({r})",
    "python": lists("{} = [{}]"),
    "r": lists("{} <- c({})"),
    "json": lambda n, r: json.dumps([dict(zip(n, row, strict=True)) for row in r]),
}


def values(text):
    """A random table may happen to look sideways, or to hold a total. The last answer takes it as it is."""
    reading = Reading()
    try:
        read_table(text, reading)
    except Problem as question:
        assert question.code in ("sideways", "summary_rows", "header_or_data")
        reading = Reading.from_params(question.choices[-1].params)
    columns = [column for column in read_table(text, reading).columns if not column.is_label]
    assert all(column.fault.code == "missing_code" for column in columns if column.fault)
    return [list(row) for row in zip(*(column.values.tolist() for column in columns), strict=True)]


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=40)
@given(rows=TABLES)
def test_text_reads_back(form, rows):
    assert values(FORMS[form](NAMES[: len(rows[0])], rows)) == rows


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *[(encoding, ["广告费", "销售额"]) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")],
        ("cp1252", ["Fläche", "Miete"]),
    ],
)
def test_encodings(encoding, names):
    raw = delimited(",")(names, [[1.5, 2], [3, 4]]).encode(encoding)
    assert read_table(read_file(raw, "", "").text, Reading()).names == names


@settings(max_examples=10)
@given(rows=TABLES)
def test_a_workbook_reads_back(rows):
    rows = [[float(f"{v:.15g}") for v in row] for row in rows]
    book, raw = openpyxl.Workbook(), io.BytesIO()
    for row in [NAMES[: len(rows[0])], *rows]:
        book.active.append(row)
    book.save(raw)
    assert values(read_file(raw.getvalue(), "", "").text) == rows


PIECES = [*"0123456789", *",;\t \n\n\"'()[]{}=:.-+%e#|/$，（x", "y", "c(", "NA", "<-", "2020-01-02"]
PIECES += ["Total", "matrix(", "ncol=", "---", "x,y\n", "1,2\n", "1 2\n", "\r", "\x00", "年", "…"]
PIECES += [
    "\\\\",
    "&",
    "\\begin{bmatrix}",
    "<td>",
    "^T",
    "(1,2)",
    "x,y,,u\n",
    "\n\n",
    "2020",
    "-999",
]


def read_or_refuse(raw, **answers):
    try:
        text = read_file(raw, "", "").text
        table = read_table(text, Reading(**answers))
        assert len({len(column.values) for column in table.columns}) == 1
        assert len(set(table.names)) == len(table.names)
        for note in table.notes + build_design(table, Model()).notes:
            assert Translator("zh").note(note)
    except Problem as problem:
        assert Translator("zh").problem(problem)
        for choice in problem.choices:
            assert Translator("zh")(f"answer.{choice.code}", **choice.values)
            try:
                read_table(text, Reading.from_params({**answers, **choice.params}))
            except Problem as another:
                assert another.choices and another.code != problem.code


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([None, True, False]))
def test_fuzzed_text(pieces, header):
    read_or_refuse("".join(pieces).encode(), header=header)


@settings(max_examples=500)
@given(TABLES, st.sampled_from(list(FORMS)), st.integers(0, 999), st.sampled_from(PIECES))
def test_a_damaged_table(rows, form, place, piece):
    text = FORMS[form](NAMES[: len(rows[0])], rows)
    place %= len(text)
    read_or_refuse((text[:place] + piece + text[place + 1 :]).encode())


@settings(max_examples=200)
@given(
    st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe", b"$FL2", b"r\2\1\0"]),
    st.binary(),
)
def test_fuzzed_bytes(start, raw):
    read_or_refuse(start + raw)
