"""The dialog for y and X, and new rows of any kind."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.samples import AWKWARD, random_table


def ticked(page):
    return re.findall(r'name="x" value="([^"]*)" checked', page)


@pytest.mark.parametrize("case", AWKWARD)
def test_the_pickers_open_on_any_table(client, case):
    reply = client.post("/model", data=AWKWARD[case])
    assert reply.status_code == 200
    assert not re.search(r"\b(nan|inf|None)\b|<img src=x", reply.text)


def test_the_pickers_show_a_formula_and_its_correlations(client):
    data = random_table(12, 3)
    page = client.post("/model", data={"data": data, "formula": "y ~ x1 * x3"}).text
    assert ticked(page) == ["x1", "x3", "x1:x3"]
    x1, _, x3, _ = np.loadtxt(data.splitlines()[1:], delimiter=",").T
    first = re.search(r'<th scope="row">x3</th><td[^>]*>([^<]*)', page)[1]
    assert float(first.replace("−", "-")) == round(np.corrcoef(x1, x3)[0, 1], 2)


@pytest.mark.parametrize("asked", [{"x": "log(x)"}, {"formula": "y ~ log(x"}, {"x": "gone"}])
def test_a_model_that_cannot_be_fitted_is_shown_as_it_was_asked_for(client, asked):
    page = client.post("/model", data={"data": "x,y\n0,1\n1,2\n2,4", **asked}).text
    assert f'value="{asked.get("formula") or "y ~ " + asked["x"]}"' in page


def test_only_the_page_asks_about_a_wide_table(client, fit):
    form = {"data": random_table(30, 11)}
    assert fit(**form)["p"] == 12
    assert 'data-code="choose_model"' in client.post("/lab", data=form).text
    assert ticked(client.post("/model", data=form).text) == []
    assert client.post("/lab", data={"data": random_table(30, 10)}).status_code == 200


CELLS = st.sampled_from(
    ["3", "-1", "0", "1e308", "1e-320", "9e99", "NA", "", "easy", "hard", "2026-01-01", "1,5", '"']
)
ROWS = st.lists(st.lists(CELLS, min_size=1, max_size=3).map("\t".join), max_size=3)


@settings(max_examples=80)
@given(st.sampled_from(["hours\tcourse", "hours", "course\thours", "x"]), ROWS, st.integers(0, 2))
def test_any_new_rows_get_an_answer_or_a_sentence(client, header, rows, k):
    formula = ["score ~ hours^2 * course", "score ~ log(hours)", "score ~ course + hours"][k]
    form = {"dataset": "simpson", "formula": formula, "at": "\n".join([header, *rows])}
    assert client.post("/api/fit", data=form).status_code in (200, 422)
    assert client.post("/lab", data={**form, "view": "inference"}).status_code == 200


@pytest.mark.parametrize("at", ["-2e100", "2e100", "0", "0.5"])
@pytest.mark.parametrize("formula", ["score ~ hours + hours^3", "score ~ course + log(hours)"])
def test_the_bands_are_read_off_anywhere(client, formula, at):
    form = {"dataset": "simpson", "view": "inference", "inference_facet": "bands"}
    assert client.post("/lab", data={**form, "formula": formula, "band_at": at}).status_code == 200


def test_a_json_body_is_refused_rather_than_answered_with_the_default_table(client):
    reply = client.post("/api/fit", json={"data": "x,y\n1,2\n2,4\n3,7"})
    assert (reply.status_code, reply.json["error"]["code"]) == (422, "json_body")
