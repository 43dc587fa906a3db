"""An edit changes its own cell's characters, and every other cell reads as before."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ols_lab.problems import Problem
from ols_lab.tables.edit import Edit, edit_text, with_numbers
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading
from tests.tables.test_round_trip import FORMS, NAMES, TABLES

TITLED = "Survey 3\r\n\r\nzip, share ,y\r\n01234, 10% ,2.50\r\n02139, 15% ,3\r\n\r\nSource: me"
COMMAS = "x;y\n1;2,3\n2;2,9\n3;4,8"
SIDE = "x,y,,note\n1,2,,mean\n2,3,,3.5\n3,5,,\n4,4,,"


def put(row, **cells):
    return Edit("set", row, cells)


def add(**cells):
    return Edit("add", 0, cells)


def delete(row):
    return Edit("delete", row)


def column(**cells):
    return Edit("column", 0, cells)


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        (TITLED, put(2, share=0.175), TITLED.replace("15%", "17.5%")),
        (TITLED, put(0, y="price"), TITLED.replace(",y", ",price")),
        (TITLED, add(y="4"), TITLED.replace(",3\r\n", ",3\r\nNA, NA ,4\r\n")),
        (TITLED, delete(1), TITLED.replace("01234, 10% ,2.50\r\n", "")),
        ("\ufeffx,y\n1,2\u200b\n2,3", put(2, x="7"), "\ufeffx,y\n1,2\u200b\n7,3"),
        ("x,y\n1,2\n2,4.8o\n3,5", put(2, y="4.8"), "x,y\n1,2\n2,4.8\n3,5"),
        ("x,y\n1,2\n2,4.8o\n3,5", put(2, y=4.5), "x,y\n1,2\n2,4.5\n3,5"),
        ("m,y\n12 kg,1\n14 kg,2", put(1, m="13"), "m,y\n13 kg,1\n14 kg,2"),
        ("m,y\n12 kg,1\n14 kg,2", put(1, m="13 kg"), "m,y\n13 kg,1\n14 kg,2"),
        (COMMAS, put(1, y=2.25), COMMAS.replace("2,3", "2,25")),
        (COMMAS, put(1, y="2.5"), COMMAS.replace("2,3", "2,5")),
        ('x,y\n1,"2,5"\n2,3', put(2, y=3.5), 'x,y\n1,"2,5"\n2,"3,5"'),
        ("m,y\n12 kg,$1\n14 kg,$2", put(1, m=13.5, y=-4.0), "m,y\n13.5 kg,-$4\n14 kg,$2"),
        ("t,y\n1/2/2024,1\n13/2/2024,2", put(2, t=20.0), "t,y\n1/2/2024,1\n21/2/2024,2"),
        ("a,x,y\np,1,2\nq,2\nr,3,5", put(2, y="9"), "a,x,y\np,1,2\nq,2,9\nr,3,5"),
        ('n,y\n"a\nb",1\nc,2', put(2, y="9"), 'n,y\n"a\nb",1\nc,9'),
        ("c x y\nNew York 1 2\nOhio 2 3\nIowa 3 5", delete(1), "c x y\nOhio 2 3\nIowa 3 5"),
        ("id,one,y\n1,1,2\n2,1,3", add(y=5.0), "id,one,y\n1,1,2\n2,1,3\n3,1,5"),
        ("1,2\n2,3\n3,5", put(0, x="age"), "age,y\n1,2\n2,3\n3,5"),
        ("1 2\n2 3", column(e=[0.5, math.nan]), "x y e\n1 2 0.5\n2 3 NA"),
        (
            "| x | y |\n|---|---|\n| 1 | 2 |",
            add(x="3", y="4"),
            "| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |",
        ),
        (SIDE, delete(2), SIDE.replace("2,3,", ",,")),
        ("Table 1\nx 1 2 3 4\ny 2 3 5 4", add(x="5", y="6"), "Table 1\nx 1 2 3 4 5\ny 2 3 5 4 6"),
        (
            "x\t1\t2\t3\t4\ny\t2\t3\t5\t4",
            column(e=[0, 1, 2, 3]),
            "x\t1\t2\t3\t4\ny\t2\t3\t5\t4\ne\t0\t1\t2\t3",
        ),
        ("Fit (1,2), (2,3) and (3,5).", put(3, y=6.0), "Fit (1,2), (2,3) and (3,6)."),
        ("(1,2),(2,3),(3,5)", delete(1), "(2,3),(3,5)"),
        ("(1,2),(2,3)", add(x=4.0, y=4.5), "(1,2),(2,3),(4,4.5)"),
        ("(1,2),(2,3)", put(0, x="t"), "(t,y),(1,2),(2,3)"),
        (
            "X = [1 0; 1 1]  # é\ny = [3; 4]",
            add(x2=2.0, y=6.0),
            "X = [1 0; 1 1; 1 2]  # é\ny = [3; 4; 6]",
        ),
        ("x <- c(1, 2, 3)\ny <- c(2, 3, 5)", delete(2), "x <- c(1, 3)\ny <- c(2, 5)"),
        ("x = [1, 2]\ny = [2, 3]", column(e=[0, 1]), "x = [1, 2]\ny = [2, 3]\ne = [0, 1]"),
        (
            "x & y \\\\\n1 & 2 \\\\\n2 & 3",
            add(x="3", y="5"),
            "x & y \\\\\n1 & 2 \\\\\n2 & 3 \\\\\n3 & 5",
        ),
        ("# week 2\nx <- 1:3\ny <- c(2, 3, 5)", put(1, x="0"), "# week 2\nx,y\n0,2\n2,3\n3,5\n"),
    ],
)
def test_only_the_cell_changes(text, edit, expected):
    assert edit_text(text, Reading(), edit) == (expected, Reading())


@pytest.mark.parametrize(("typed", "value"), [("2,5", 2.5), ("3,1", 3.1), ("3,125", 3.125)])
def test_a_typed_cell_is_read_as_its_column_is(typed, value):
    for name in "xy":
        table = read_table(*edit_text(COMMAS, Reading(), put(2, **{name: typed})))
        assert table.find(name).values[1] == value


@pytest.mark.parametrize(
    ("text", "edit", "pins"),
    [
        ("x\ty\n1\t1,234\n2\t2,5\n3\t4", delete(2), {"decimal": "comma"}),
        ("t,y\n2/1/2024,1\n2/13/2024,2\n3/1/2024,5", delete(2), {"dates": "mdy"}),
        ("x,y\n1,2\n2,3\n3,5", put(0, x="10", y="20"), {"header": 1}),
        ("x,y\n1,2\n2,3o", put(1, y="two"), {"kinds": (("y", "number"),)}),
    ],
)
def test_only_what_the_edit_hid_is_pinned(text, edit, pins):
    assert edit_text(text, Reading(), edit)[1] == Reading(**pins)


def test_a_pointed_block_follows_the_rows():
    text, reading = (
        "x,y\n1,2\n2,3\n3,5\n4,4\n10,14",
        Reading.from_params({"block": "1:5", "header": 1}),
    )
    text, reading = edit_text(text, reading, add(x="5", y="6"))
    assert read_table(text, reading).find("x").values.tolist() == [1, 2, 3, 4, 5]
    text, reading = edit_text(text, reading, delete(1))
    assert read_table(text, reading).find("x").values.tolist() == [2, 3, 4, 5]
    assert text.endswith("5,6\n10,14")


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        *[
            (edit, "bad_edit")
            for edit in (put(9, x="1"), put(1, z="1"), put(1, x=math.inf), delete(0))
        ],
        (put(0, x="y"), "name_taken"),
        (delete(1), "last_row"),
    ],
)
def test_an_impossible_edit_is_refused(edit, code):
    with pytest.raises(Problem) as caught:
        edit_text("x,y\n1,2", Reading(), edit)
    assert caught.value.code == code


def test_a_long_table_is_edited_in_place():
    text = "x,y\n" + "".join(f"{i}.50,{i % 7}\n" for i in range(1000))
    assert edit_text(text, Reading(), put(501, y=0.25))[0] == text.replace(
        "\n500.50,3", "\n500.50,0.25"
    )
    assert edit_text(text, Reading(), delete(1))[0] == text.replace("0.50,0\n", "", 1)
    assert edit_text(text, Reading(), add(x="1", y="2"))[0] == text + "1,2\n"


def test_a_point_in_passing_changes_one_value():
    table = read_table("x,y\n1,2\n2,3", Reading())
    assert with_numbers(table, 2, {"y": 9.5}).find("y").values.tolist() == [2, 9.5]
    assert table.find("y").values.tolist() == [2, 3]


def shared(a, b):
    """How many characters two texts begin with alike."""
    return next(
        (k for k, (p, q) in enumerate(zip(a, b, strict=False)) if p != q), min(len(a), len(b))
    )


def numbers(table):
    return np.array([column.values for column in table.columns if not column.is_label]).T


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=6)
@given(rows=TABLES, data=st.data())
def test_after_any_edits_every_other_cell_reads_as_before(form, rows, data):
    text, reading = FORMS[form](NAMES[: len(rows[0])], rows), Reading()
    try:
        table = read_table(text, reading)
    except Problem as question:
        reading = Reading.from_params(question.choices[-1].params)
        table = read_table(text, reading)
    for step in range(3):
        expected, names = numbers(table), [c.name for c in table.columns if not c.is_label]
        i, j = (data.draw(st.integers(0, size - 1)) for size in expected.shape)
        value = data.draw(st.sampled_from([1.234, -7.0, 2020.0, 1e-9, 0.1 + 0.2]))
        action = data.draw(st.sampled_from(["set", "typo", "add", "delete", "rename", "column"]))
        if action in ("set", "typo"):
            edit = put(i + 1, **{names[j]: value if action == "set" else "3o"})
            expected[i, j] = value if action == "set" else np.nan
        elif action == "add":
            edit = add(**dict.fromkeys(names, value))
            expected = np.vstack([expected, np.full(len(names), value)])
        elif action == "delete" and table.n > 1:
            edit, expected = delete(i + 1), np.delete(expected, i, axis=0)
        elif action == "column":
            edit = column(**{f"e{step}": [value] * table.n})
            expected = np.column_stack([expected, np.full(table.n, value)])
        else:
            edit = put(0, **{names[j]: f"new{step}"})
        before = text
        text, reading = edit_text(text, reading, edit)
        table = read_table(text, reading)
        np.testing.assert_array_equal(numbers(table), expected)
        if action in ("set", "typo"):
            assert (
                max(len(before), len(text))
                - shared(before, text)
                - shared(before[::-1], text[::-1])
                <= 26
            )
