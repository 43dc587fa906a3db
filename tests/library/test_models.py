"""`ols_lab.fit` and /api/fit against statsmodels, on models that mix every kind of term."""

import datetime
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import ols_lab

RIGHT_SIDES = [
    "a + I(a**2) + g",
    "a * g + np.log(b)",
    "g + a:g + C(k)",
    "g * h + a:b",
    "0 + g + a + I(a - b)",
    "a + b:C(k) + center(b):a",
    "(a + b + h)**2",
    "g:h:a + g * h - 1",
]
ENDS = {"fit": "mean", "mean_low": "mean_ci_lower", "mean_high": "mean_ci_upper"}
ENDS |= {"new_low": "obs_ci_lower", "new_high": "obs_ci_upper"}


def frame(random, n):
    a, b = random.normal(3, 2, n), random.uniform(1, 9, n)
    g, h = random.choice(["north", "east", "south"], n), random.choice(["f", "m"], n)
    y = np.exp(0.1 * a + 0.3 * (g == "east") + random.normal(size=n) * b / 20)
    return pd.DataFrame({"a": a, "b": b, "g": g, "h": h, "k": random.integers(1, 4, n), "y": y})


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize(("seed", "right"), list(enumerate(RIGHT_SIDES)))
def test_beta_errors_and_predictions_agree_with_statsmodels(fit, seed, right, robust):
    random, formula = np.random.default_rng(seed), f"np.log(y) ~ {right}"
    data, new = frame(random, 80), frame(random, 5).drop(columns="y")
    new.loc[0, "a"] = 30
    exclude = random.choice(80, 6, replace=False) + 1
    theirs = smf.ols(formula, data.drop(index=exclude - 1))
    theirs = theirs.fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    expected = theirs.get_prediction(new).summary_frame(alpha=0.1)

    ours = ols_lab.fit(data, formula, exclude=exclude, robust=robust, at=new, confidence=0.9)
    form = {"formula": formula, "exclude": ",".join(map(str, exclude)), "robust": +robust}
    sent = fit(data=data.to_csv(index=False), at=new.to_csv(index=False), confidence=0.9, **form)
    for result in (ours.figures() | {"predictions": ours.predictions}, sent):
        # The two programs order their columns differently.
        order, their_order = np.argsort(result["beta"]), np.argsort(theirs.params.to_numpy())
        for key, values in (
            ("beta", theirs.params),
            ("se", theirs.bse),
            ("p_values", theirs.pvalues),
        ):
            assert_allclose(np.array(result[key])[order], values.iloc[their_order], rtol=1e-7)
        for key, column in ENDS.items():
            assert_allclose(result["predictions"][key], expected[column], rtol=1e-8)
        assert result["predictions"]["outside"][0]
        assert not set(result["rows"]) & set(exclude)


def test_hc3_reaches_the_api(fit):
    assert fit(dataset="stack-loss", robust=1)["se"][1] == pytest.approx(0.2134212)


def test_a_dict_a_path_and_the_api_give_the_same_names(fit, tmp_path):
    (path := tmp_path / "five.csv").write_text("x,y\n1,2\n2,3\n3,5\n4,4\n5,6\n")
    sent = fit(dataset="five-points")
    for data in (path, str(path), {"x": range(1, 6), "y": np.array([2, 3, 5, 4, 6])}):
        ours = pickle.loads(pickle.dumps(ols_lab.fit(data, "y ~ x")))
        for name, value in sent.items():
            assert np.array_equal(getattr(ours, name), value), name
    lines = str(ours).splitlines()
    assert lines[4].split() == ["x", "0.9", "0.2517", "3.576", "0.0374", "0.0991019", "1.7009"]
    at_six = ours.predict({"x": 6})
    assert_allclose([at_six.fit, at_six.new_low, at_six.new_high], [[6.7], [3.03], [10.37]], 1e-3)


def test_a_frame_keeps_its_types():
    data = pd.DataFrame(
        {
            "day": pd.to_datetime(["2026-01-01", "2026-01-03", None, "2026-01-08", "2026-01-09"]),
            "size": pd.Categorical(["small", "large"] * 2 + ["small"], ["small", "large"]),
            "y": pd.array([1, 15, 3, 25, 17], dtype="Int64"),
        }
    )
    result = ols_lab.fit(data, "y ~ day + size")
    assert (result.terms, list(result.rows)) == (("intercept", "day", "size=large"), [1, 2, 4, 5])
    assert "missing value in day (1): 3." in str(result)
    later = result.predict({"day": datetime.date(2026, 1, 11), "size": "small"})
    assert (later.fit, later.outside) == (pytest.approx([21]), [True])


def test_an_error_is_a_sentence():
    with pytest.raises(ols_lab.Problem, match=r"“hieght”, at character 5.*Did you mean height"):
        ols_lab.fit({"height": [1, 2, 3], "y": [2, 4, 5]}, "y ~ hieght")


def test_the_library_needs_no_web_framework_and_no_frame_library():
    code = """import sys, ols_lab
ols_lab.fit({"x": [1, 2, 3], "y": [2, 4, 5]}, "y ~ x")
assert not {"flask", "webapp", "pandas", "polars"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("at", "code"),
    [
        ("hours\n3", "at_lacks"),
        ("hours,course\n3,brutal", "at_unknown_level"),
        ("hours,course\nmany,easy", "at_not_number"),
        ("hours,course\n3,easy\n4,easy\n5o,easy", "at_not_number"),
    ],
)
def test_new_rows_that_cannot_be_used_are_refused(client, at, code):
    reply = client.post("/api/fit", data={"dataset": "simpson", "at": at})
    assert (reply.status_code, reply.json["error"]["code"]) == (422, code)


def test_a_prediction_says_when_it_is_outside_or_undefined(fit):
    reply = fit(dataset="simpson", at="course\thours\nEasy\t3\neasy\t11\nhard\t40\nhard\tNA")
    assert reply["predictions"]["outside"] == [False, True, True, False]
    assert reply["predictions"]["fit"][3] is None
    codes = [note["code"] for note in reply["notes"]]
    assert codes == ["beyond_range", "beyond_cloud", "not_predicted"]


def test_simpsons_paradox_reverses_the_slope(fit):
    assert fit(dataset="simpson")["beta"][1] > 3
    assert fit(dataset="simpson", x="hours")["beta"][1] < -2


@pytest.mark.parametrize("exclude", ["0", "6", "1,2,3,4,5", "1.5", "x"])
def test_rows_that_cannot_be_left_out_are_refused(client, exclude):
    assert client.post("/api/fit", data={"exclude": exclude}).status_code == 422


@pytest.mark.parametrize(
    ("data", "at", "expected"),
    [
        ("x,y\n1,2\n2,4\n3,6", "\nX\r\n10\r\n-999\r\n\r\n", [20, -1998]),
        ("x,y\n1,2\n2,4\n3,6", "note  x  y\na  1  NA\nTotal  1  NA", [2, 2]),
        ("x;y\n1,5;3\n2,5;5\n3;6", "x\n4,5", [9]),
        ("x,y\n10%,1\n20%,2\n30%,3", "x\n50%", [5]),
        ("x,y\n13/1/2026,0\n14/1/2026,1\n16/1/2026,3", "x\n1/2/2026", [19]),
        ("x,y\n2026Q1,0\n2026Q2,90\n2026Q3,181", "x\n2027Q1", [365]),
    ],
)
def test_new_rows_are_read_as_the_table_is(fit, data, at, expected):
    assert fit(data=data, at=at)["predictions"]["fit"] == pytest.approx(expected)


DAYS, LINE = [1, 2, None, 4, 7], [5, 8, 0, 14, 23]


@pytest.mark.parametrize(
    "data",
    [
        pl.DataFrame({"x": DAYS, "y": LINE}),
        pl.DataFrame({"x": [d and datetime.timedelta(d) for d in DAYS], "y": LINE}),
        pd.DataFrame({"x": pd.to_timedelta(DAYS, "D"), "y": LINE}),
        pd.DataFrame({"x": DAYS, "y": LINE}).to_dict(),
        {"x": np.ma.masked_equal([1, 2, -9, 4, 7], -9), "y": LINE},
    ],
)
def test_each_kind_of_column_gives_the_same_line(data):
    fit = ols_lab.fit(data, "y ~ x")
    assert fit.n == 4
    assert_allclose(fit.beta, [2, 3])


def test_a_polars_frame_fits_and_predicts_with_dates_and_categories():
    data = pl.DataFrame(
        {
            "day": [datetime.date(2026, 1, d) for d in (1, 2, 4, 7)],
            "size": pl.Series(["small", "large"] * 2, dtype=pl.Enum(["small", "large"])),
            "y": [1, 13, 7, 23],
        }
    )
    fit = ols_lab.fit(data, "y ~ day + size")
    assert_allclose(fit.beta, [1, 2, 10])
    assert_allclose(fit.predict(data.tail(2)).fit, [7, 23])


def test_series_whose_labels_disagree_are_not_paired_by_position():
    data = {"x": pd.Series([1, 2, 4]), "y": pd.Series([14, 8, 5], index=[2, 1, 0])}
    with pytest.raises(ols_lab.Problem) as caught:
        ols_lab.fit(data, "y ~ x")
    assert caught.value.code == "row_labels_differ"
