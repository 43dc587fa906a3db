import csv
import io
import runpy

import numpy as np
import pytest

from tests.routes.exported import CASES, assert_agrees
from tests.samples import HOSTILE


@pytest.mark.parametrize("name", CASES)
def test_the_python_script_finds_what_the_lab_finds(client, fit, tmp_path, name):
    script = tmp_path / "fit.py"
    script.write_bytes(client.post("/api/export/python", data=CASES[name]).data)
    theirs, ours = runpy.run_path(str(script)), fit(**CASES[name])
    assert theirs["terms"] == ours["terms"]
    assert_agrees(theirs, ours)
    rss = theirs["residuals"] @ theirs["residuals"]
    assert rss == pytest.approx(ours["rss"], rel=1e-5, abs=1e-24 * (theirs["y"] @ theirs["y"]))


def read_csv(client, **form):
    text = client.post("/api/export/csv", data=form).data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def test_the_csv_keeps_unused_cells_as_typed_and_spells_out_used_ones(client):
    lines = ["02139;110101199003071234;-1,50;10%;2,5", "00501;110101199003071235;2,0;20%;3"]
    data = "\n".join(["zip;id;other;x;y", *lines, "10001;110101199003071236;-;40%;5"])
    rows = read_csv(client, data=data, x="x", y="y")
    assert rows[1][:5] == ["02139", "110101199003071234", "-1,50", "0.1", "2.5"]
    assert rows[3][:5] == ["10001", "110101199003071236", "-", "0.4", "5"]


def test_the_csv_leaves_excluded_rows_unfitted_and_names_a_penalised_fit(client, fit):
    form = {"exclude": "2", "view": "penalty", "penalty_follow": 1, "standardize": 0}
    header, *rows = read_csv(client, **form, ridge=10)
    assert header[2:] == ["fitted", "residual", "fitted (Ridge)", "residual (Ridge)"]
    assert rows[1] == ["2", "3", "", "", "", ""]
    assert float(rows[0][4]) == pytest.approx(np.sum(fit(**form, ridge=10)["penalized"]["beta"]))
    assert read_csv(client, **form)[0] == header
    assert len(read_csv(client, **{**form, "view": "scatter"})[0]) == 4


@pytest.mark.parametrize("more", [{}, {"y": "air_flow"}, {"lang": "zh"}, {"lasso": 3}])
def test_the_labs_own_csv_reopens_with_the_same_model(client, fit, more):
    form = {"dataset": "stack-loss", **more}
    saved = client.post("/api/export/csv", data=form).data
    before, after = fit(**form), fit(file=(io.BytesIO(saved), "ols-lab.csv"))
    assert (after["response"], after["beta"]) == (before["response"], before["beta"])


def test_the_r_code_keeps_a_name_inside_its_string(client):
    data = 'a"); quit() #\\\tb\n1\t2\n2\t3\n3\t5'
    code = client.post("/api/export/r", data={"data": data}).text
    assert 'colnames(X) <- c("intercept", "a\\U{22}); quit() #\\U{5c}")' in code


def test_the_csv_opens_in_excel_and_holds_no_formula(client):
    data = f"=名称\t+身高\t{HOSTILE}\n=1+1\t-1\t2\n@a\t2\t3\n＝2\t3\t5\n-b\t\t4"
    reply = client.post("/api/export/csv", data={"data": data, "lang": "zh"})
    assert reply.data.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(reply.data.decode("utf-8-sig")))
    assert header == ["'=名称", "'+身高", HOSTILE, "拟合值", "残差"]
    assert [row[0] for row in rows] == ["'=1+1", "'@a", "'＝2", "'-b"]
    assert [float(row[3]) + float(row[4]) for row in rows[:3]] == pytest.approx([2, 3, 5])
    assert float(rows[0][1]) == -1
    assert rows[3][3:] == ["", ""]
