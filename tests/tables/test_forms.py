"""Tables as people type and save them."""

import math

import pytest

from ols_lab.problems import Problem
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading

XY = {"x": [1, 2, 3], "y": [2.5, -3, 5]}


def read(text, **answers):
    table = read_table(text, Reading(**answers))
    for column in table.columns:
        if column.fault:
            raise column.fault
    return {
        column.name: [None if math.isnan(v) else v for v in column.values.tolist()]
        for column in table.columns
        if column.kind != "text" and not column.is_label
    }


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n2,-3\n3,5",
        "1,2.5\r2,-3\r3,5\r",
        "\ufeffx\ty\r\n1\t2.5\r\n2\t-3\r\n3\t5\r\n\x1a",
        "x;y\n1;2,5\n2;-3\n3;5",
        "sep=;\nx;y\n1;2.5\n2;-3\n3;5",
        "x y\n1 2,5\n2 -3\n3 5",
        "  x     y\n  1   2.5\n  2  -3\n  3     5",
        "x\t\ty\n1\t2.5\n2\t\t\t-3\n3 5",
        "x, y\n1, 2.5\n2 , -3\n3,\t5",
        "x，y\n１，２．５\n2,−3\n3， 5",
        "x,y,\n1,2.5,\n2,-3,\n3,5,",
        "x,y\n1,2.5,\n2,-3,\n3,5,",
        ",,\n,x,y\n,1,2.5\n,,\n,2,-3\n,3,5\n,,",
        '"x","y"\n"1","2,5"\n"2","-3"\n"3","5"',
        "My data\nUnits: cm\n\nx,y\n1,2.5\n2,-3\n3,5\n\nSource: a survey, 2020",
        "Table 1 results for 2020\nx y\n1 2.5\n2 -3\n3 5\nn = 3",
        "Exported,2024-01-05\nRows,3\n\nx,y\n1,2.5\n2,-3\n3,5",
        "# made by a logger\nx,y\n1,2.5\n# paused\n2,-3\n3,5",
        "# x y\n1.0e+00 2.5e+00\n2.0e+00 -3.0e+00\n3.0e+00 5.0e+00",
        "x,y\n(cm),(kg)\n1,2.5\n2,-3\n3,5",
        "name,x,y\na,1,2.5\nb,2,-3\nc,3,5\nTotal,6,4.5",
        "city x y\nNew York 1 2.5\nOhio 2 -3\nSan Luis Obispo 3 5",
        "序号,x,y\n1,1,2.5\n2,2,-3\n3,3,5",
        ",x,y\n0,1,2.5\n1,2,-3\n3,3,5",
        "x,y\n1,2.5,check this\n2,-3\n3,5",
        "| x | y |\n|---|--:|\n| 1 | 2.5 |\n| 2 | -3 |\n| 3 | 5 |",
        "```\nx | y\n--- | ---\n1 | 2.5\n2 | -3\n3 | 5\n```",
        "   x    y\n0  1  2.5\n1  2 -3.0\n2  3  5.0\n\n[3 rows x 2 columns]",
        "      x    y\nname\na     1  2.5\nb     2 -3.0\nc     3  5.0",
        "          x    y\nMazda RX4 1  2.5\nDatsun    2 -3.0\nValiant   3  5.0",
        "              x    y\nDatsun 710    1  2.5\nMerc 240 D    2 -3.0\nValiant       3  5.0",
        "> d\n  x    y\n1 1  2.5\n2 2 -3.0\n3 3  5.0",
        "# A tibble: 3 × 2\n      x     y\n  <dbl> <dbl>\n1     1   2.5\n2     2  -3  \n3     3   5  ",
        "x 1 2 3\ny 2.5 -3 5",
        "(1,2.5),(2,-3),(3,5)",
        "（1，2.5）、（2，−3）、（3，5）",
        "(1, 2.5)\n(2, -3)\n(3, 5)",
        "(x, y)\n(1, 2.5)\n(2, -3)\n(3, 5)",
        "{(1,2.5), (2,-3), (3,5)}",
        "[1 2.5; 2 -3; +3 5]",
        "A = [1, 2.5\n 2, -3\n 3, 5];",
        "[1 2 3; 2.5 -3 5]'",
        "[[1,2.5],[2,-3],[3,5]]",
        "[[ 1.   2.5]\n [ 2.  -3. ]\n [ 3.   5. ]]",
        "array([[ 1. ,  2.5],\n       [ 2. , -3. ],\n       [ 3. ,  5. ]], dtype=float32)",
        "x = [1, 2, 3]\ny = [2.5, -3, 5]",
        "x = 1, 2, 3\ny = 2.5, -3, 5",
        "x：1 2 3\ny：2.5 -3 5",
        "n = 3; x = [1 2 3]'; y = [2.5; -3; 5];",
        "import numpy as np\nx = np.array([1, 2, 3]).reshape(-1, 1)  # cm\ny = np.array([2.5,\n -3, 5])",
        "x <- c(1, 2, 3)\ny <- c(2.5,\n -3, 5)",
        "x <- 1:3\ny <- c(2.5, -3, 5)",
        "d <- data.frame(x = c(1, 2, 3), y = c(2.5, -3, 5))",
        "matrix(c(1, 2, 3, 2.5, -3, 5), ncol = 2)",
        '{"x": [1, 2, 3], "y": [2.5, -3, 5]}',
        '[{"x": 1, "y": 2.5}, {"y": -3, "x": 2}, {"x": 3, "y": 5}]',
        "x=1, y=2.5\nx=2, y=-3\nx=3, y=5",
        "Exercise 6.5: fit a line to (1, 2.5), (2, -3) and (3, 5).",
        "取 n=3 组数据 (xi,yi)=(1,2.5),(2,-3),(3,5)。",
        "(x1, y1) = (1, 2.5), (x2, y2) = (2, -3), (x3, y3) = (3, 5)",
        "A = (1, 2.5)\nB = (2, -3)\nC = (3, 5)",
        "1. P1(1; 2,5)\n2. P2(2; -3)\n3. P3(3; 5)",
        "x = (1, 2, 3)^T, y = (2.5, -3, 5)ᵀ",
        "Let x = [1; 2; 3] and y = [2.5; -3; 5]. Find the line.",
        "x: 1 2 3\ny: 2,5 -3 5",
        "x 1, 2, 3\ny 2.5, -3, 5",
        "x\n1\n2\n3\ny\n2.5\n-3\n5",
        "x = 1:1:3;\ny = [5/2 -3 5];",
        "x <- c(1, 2, 3)\ny <- c(2.5, -3, 5)\nsummary(lm(y ~ x))",
        "Table 2.1\nx 1 2 3\ny 2.5 -3 5\nSource: made up",
        "| x | 1 | 2 | 3 |\n|---|---|---|---|\n| y | 2.5 | -3 | 5 |",
        r"\left(1,2.5\right),\left(2,-3\right),\left(3,5\right)",
        r"\begin{tabular}{c|c} $x$ & $y$ \\ \hline 1 & 2.5 \\ 2 & $-3$ \\ 3 & 5 \end{tabular}",
        r"\left[\begin{array}{rr} 1 & \frac{5}{2} \\ 2 & -3 \\ 3 & 5 \end{array}\right]",
        "<table><tr><th>x</th><th>y</th></tr><tr><td>1</td><td>2.5</td></tr>\n"
        "<tr><td>2</td><td>&minus;3</td></tr><tr><td>3</td><td><b>5</b></td></tr></table>",
        "##   x   y\n## 1 1 2.5\n## 2 2  -3\n## 3 3   5",
        "input x y\n1 2.5\n2 -3\n3 5\nend",
        '{"x": {"0": 1, "1": 2, "2": 3}, "y": {"0": 2.5, "1": -3, "2": 5}}',
        "x,y\n全国,全国\n年,年\n元,元\n1,2.5\n2,-3\n3,5",
        "i x y\n1 1 2.5\n2 2 -3\n3 3 5",
    ],
)
def test_every_form_gives_the_clean_table(text):
    assert read(text) == XY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("X = [1 4; 1 5; 1 7]\ny = [2 3 9]", {"x1": [1, 1, 1], "x2": [4, 5, 7], "y": [2, 3, 9]}),
        ("(1,2)", {"x": [1], "y": [2]}),
        ("x = [1, 2]\ny = [3, 5]", {"x": [1, 2], "y": [3, 5]}),
        ("[[1, 2], [3, 5]]", {"x": [1, 3], "y": [2, 5]}),
        (
            "Mass (g) = [1, 2, 4]\nTime taken = [3, 5, 6]",
            {"Mass (g)": [1, 2, 4], "Time taken": [3, 5, 6]},
        ),
        ("u = (1, 2, 4), v = (3, 5, 6)", {"u": [1, 2, 4], "v": [3, 5, 6]}),
        ("n,c,2000,2010\nA,a,1,2\nB,b,3,5", {"2000": [1, 3], "2010": [2, 5]}),
        ("2019 2020\na 1 2\nb 3 5\nc 4 4", {"2019": [1, 3, 4], "2020": [2, 5, 4]}),
        ("n,x,y\na,1950,2010\nb,1,2\nc,3,5", {"x": [1950, 1, 3], "y": [2010, 2, 5]}),
        ("指标,2023年,2022年\na,1,2\nb,3,5", {"指标": [2023, 2022], "a": [1, 2], "b": [3, 5]}),
        ("g,y\nGood,1\nAverage,2\nPoor,3\nAverage,4", {"y": [1, 2, 3, 4]}),
        ("t,v\n08:30,850K\n09:15,1.2M", {"t": [8.5, 9.25], "v": [850e3, 1.2e6]}),
        ("t,q\nDec-22,2023年第一季度\nJan-23,2023年第二季度", {"t": [0, 31], "q": [0, 90]}),
        ("y\n1\n2\n4", {"y": [1, 2, 4]}),
        ("x,x,\n1,2,3\n4,5,7", {"x": [1, 4], "x_2": [2, 5], "column3": [3, 7]}),
        (",y\n10,1\n20,3", {"column1": [10, 20], "y": [1, 3]}),
        ("land,2019,2020\nA,1,2\nB,3,5", {"2019": [1, 3], "2020": [2, 5]}),
        ("x,2020\n1,2\n3,5", {"x": [1, 3], "2020": [2, 5]}),
        ("body mass  height\n1.5  2\n3  4", {"body mass": [1.5, 3], "height": [2, 4]}),
        ("mass (kg) height (cm)\n1 2\n3 4", {"mass (kg)": [1, 3], "height (cm)": [2, 4]}),
        ("x,y\n,2\n2,NA\n3,5\n4,\n5,7", {"x": [None, 2, 3, 4, 5], "y": [2, None, 5, None, 7]}),
        ("x,y\n1,2\n3,4\nNA,NA", {"x": [1, 3, None], "y": [2, 4, None]}),
        ("g,x\nb,\na,1\nc,2\nd,", {"x": [None, 1, 2, None]}),
        ("(1.5),2\n3,(4)", {"x": [-1.5, 3], "y": [2, -4]}),
        ("x,y\n12 kg,2018年\n15 kg,2019年", {"x": [12, 15], "y": [2018, 2019]}),
        ("x\ty\n1,234\t1.5\n950\t2", {"x": [1234, 950], "y": [1.5, 2]}),
        ("x;y\n1.234;1,5\n950;2", {"x": [1234, 950], "y": [1.5, 2]}),
        ("t,y\n2024-02-28,1\n2024-03-01 12:00,2", {"t": [0, 2.5], "y": [1, 2]}),
        ("t,y\n1/2/2024,1\n13/2/2024,2", {"t": [0, 12], "y": [1, 2]}),
        ("t,y\n2/1/2024,1\n2/13/2024,2", {"t": [0, 12], "y": [1, 2]}),
        ('t,y\n2024年1月5日,1\n"Jan 7, 2024",2\n9-Jan-24,3', {"t": [0, 2, 4], "y": [1, 2, 3]}),
    ],
)
def test_layouts_and_cells(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("1.2%", 0.012), ("$1,234.50", 1234.5), ("-$5", -5), ("5 €", 5), ("￥１２", 12)],
        *[("1 234.5", 1234.5), ("1'234", 1234), ("1,23,456.5", 123456.5), ("–3", -3), (".5", 0.5)],
        *[("1.5D+03", 1500), ("1.5×10⁻³", 0.0015), ("5-", -5), ("缺失", None), ("#DIV/0!", None)],
    ],
)
def test_a_cell(cell, value):
    assert read(f"x\ty\n1\t{cell}\n2\t0\n3\t0.0")["y"][0] == value


@pytest.mark.parametrize(
    ("text", "code", "where"),
    [
        ("x,y\n1,2\n2,3O\n3,5", "bad_number", {"row": 2, "column": "y", "cell": "3O"}),
        ("x,y\n1,abc\n2,3\n3,5", "bad_number", {"row": 1, "column": "y"}),
        ("x,y\n1,2\n2,3\nthree,5", "bad_number", {"row": 3, "column": "x"}),
        ("1,2x\n2,3\n3,5", "bad_number", {"row": 1, "column": "y"}),
        ("x,y\n1,2\n2,inf\n3,5", "bad_number", {"row": 2}),
        ("x,y\n1,2\n2,1e999\n3,5", "bad_number", {"row": 2}),
        ("x,y\n1,2\n2,5²\n3,5", "bad_number", {"row": 2}),
        ("x,y\n1,2%\n2,3\n3,5%", "bad_number", {"row": 2}),
        ("(1,2),(2,b),(3,4)", "bad_number", {"row": 2}),
        ("t,y\n2024-01-01,1\n2024-02-31,2\n2024-03-01,3", "bad_date", {"row": 2}),
        ("x\ty\n1,234\t5\n2,345\t6", "decimal_mark", {"cell": "1,234"}),
        ("t,y\n01/02/2024,1\n03/02/2024,2", "date_order", {"row": 1}),
        ("0,1,2\n0.5,1.5,2.1\n0.7,1.1,2.9", "header_or_data", {}),
        ("x,y\n1,2\n2,1,200\n3,5", "uneven_row", {"row": 2, "count": 3}),
        ("x,y\n1,2,5\n4,3,5\n2,5,5", "uneven_row", {"row": 1}),
        ("a b y\n1 2 3\n4 5\n6 7 8", "uneven_row", {"row": 2}),
        ("body mass height\n1.5 2\n3 4", "uneven_header", {}),
        ("[1 2; 3]", "uneven_row", {"row": 2}),
        ("x = [1, 2, 3]\ny = [1, 2]", "uneven_lists", {"b": "y"}),
        ("[[1, 2], [3, 4]", "brackets", {}),
        ("[1 - 2; 3 4]", "not_evaluated", {}),
        ("x = [1, 2]\ny = __import__('os')", "not_evaluated", {}),
        ("x <- seq(1, 5)\ny <- c(1, 2, 3, 4, 5)", "not_evaluated", {}),
        ('x,y\n1,"2\n3,4\n5,6', "open_quote", {}),
        ("    x   y\n0   1   2\n..  ..  ..\n99  3   4", "truncated", {}),
        ("(1,2) (2,3) (3,5) (4,4", "brackets", {}),
        ("1,2 2,3 3,5 4,4", "one_row", {}),
        ("x\ny\n1\n2\n3\n5", "one_column", {}),
        ("x 1 2 3 4 5\ny 2 3 5 4", "uneven_lists", {}),
        (" \n", "empty", {}),
        ("x,y", "no_rows", {}),
    ],
)
def test_what_cannot_be_read_is_named(text, code, where):
    with pytest.raises(Problem) as caught:
        read(text)
    assert caught.value.code == code
    assert caught.value.values.items() >= where.items()


def test_a_question_can_be_answered_either_way():
    text = "x\ty\n1,234\t5\n2,345\t6"
    assert read(text, decimal="point")["x"] == [1234, 2345]
    assert read(text, decimal="comma")["x"] == [1.234, 2.345]
    text = "t,y\n01/02/2024,1\n03/02/2024,2"
    assert read(text, dates="dmy")["t"] == [0, 2]
    assert read(text, dates="mdy")["t"] == [0, 60]
    text = "x,y\n1,2\n2,3O\n3,5"
    assert read(text, typos="missing")["y"] == [2, None, 5]
    assert "y" not in read(text, typos="text")
    assert read("1,2\n3,4\n5,7", header=True) == {"1": [3, 5], "2": [4, 7]}


def test_a_with_b_is_taken_as_given():
    table = read_table("b = [1; 2; 4]\nA = [1 0; 0 1; 1 1]", Reading())
    assert (table.intercept, table.find("y").name) == (False, "b")
    assert read_table("X = [1 0; 0 1; 1 1]\ny = [1; 2; 4]", Reading()).intercept


def test_an_empty_response_is_not_called_text(client):
    reply = client.post("/api/fit", data={"data": "x,y\n1,\n2,\n3,"})
    assert reply.json["error"]["code"] == "no_complete_row"


def test_the_indices_of_a_vector_that_r_has_printed_are_not_values(fit):
    printed = "> x\n[1] 1 2 3\n[4] 4 5\n> y\n [1] 2 3 5 4\n [5] 6"
    assert fit(data=printed)["beta"] == pytest.approx([1.3, 0.9])
