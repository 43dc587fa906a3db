import re

import numpy as np
import pytest

from tests.samples import AWKWARD, lab_for, random_table
from webapp.views.singular import FACETS, VIEW
from webapp.views.singular.ways import way_back, ways_in


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("tab", FACETS)
def test_every_facet_takes_every_table(client, case, tab):
    for angle in ("", 0, 1e-9, 90):
        form = {**AWKWARD[case], "singular_tab": tab, "singular_angle": angle, "view": "singular"}
        reply = client.post("/lab", data={**form, "singular_kappa": angle and min(angle, 16)})
        assert reply.status_code == 200
        assert "<img src=x" not in reply.text


@pytest.mark.parametrize(
    ("model", "sentence"),
    [
        ({"dataset": "kelvin"}, "kelvin = 273.15·1 + celsius"),
        ({"dataset": "kelvin", "x": ["kelvin", "celsius"]}, "celsius = −273.15·1 + kelvin"),
        ({"x": ["x", "x"]}, "x (again) = x"),
        ({"dataset": "penguins", "x": "all(sex)"}, "sex=male = 1 − sex=female"),
        (AWKWARD["zero column"], "a = 0"),
    ],
)
def test_the_dependency_is_named(client, model, sentence):
    page = client.post("/lab", data={**model, "view": "singular"}).text
    callout = re.search('singular-dependency">(.*?)</p>', page, re.DOTALL)[1]
    assert " ".join(re.sub("<.*?>", "", callout).split()) == sentence


def test_rss_holds_until_the_rank_drops():
    texts = [VIEW.live(lab_for(singular_angle=angle)).text for angle in (90, 30, 0.1, 0)]
    assert [text["singular.rss"] for text in texts] == ["1.9", "1.9", "1.9", "10"]
    assert [text["singular.rank"] for text in texts] == ["2", "2", "2", "1"]
    assert [text["singular.vif"] for text in texts[:2]] == ["1", "4"]


@pytest.mark.parametrize(
    "table",
    [
        {},
        {"intercept": 0},
        {"dataset": "penguins", "x": "sex"},
        {"dataset": "penguins", "x": "bill_length_mm", "intercept": 0},
        {"data": random_table(200, 3)},
    ],
)
def test_each_way_drops_the_rank_and_can_be_undone(fit, table):
    assert way_back(lab_for(**table)) is None
    for name, changes in ways_in(lab_for(**table)).items():
        form = changes if "dataset" in changes else {**table, **changes}
        after = fit(**form)
        assert after["rank"] < after["p"]
        if name == "noise":
            assert (after["p"], after["rss"]) == (after["n"] + 1, 0)
        if "dataset" not in changes:
            further = {**form, **ways_in(lab_for(**form)).get("repeat", {})}
            undone = fit(**{**further, **way_back(lab_for(**further))})
            assert undone["terms"] == fit(**table)["terms"]


def test_two_equations_in_three_unknowns_meet_in_the_line_of_solutions():
    lab = lab_for(dataset="two-by-three")
    X, y = lab.study.design.X, lab.study.design.y
    drawn = VIEW.still(lab).figures["singular-line"].marks
    named = {mark.get("name"): np.array(mark["p"]) for mark in drawn if "name" in mark}
    assert named["solutions"] @ X.T == pytest.approx(np.array([y, y]))
    assert named["shortest"][0] == pytest.approx(np.linalg.pinv(X) @ y)
    planes = [mark["p"] for mark in drawn if mark["kind"] == "area"][-2:]
    for corners, x, value in zip(planes, X, y, strict=True):
        assert np.array(corners) @ x == pytest.approx([value] * 4)


@pytest.mark.parametrize("power", range(2, 16))
def test_bold_digits_are_the_exact_values_own(power):
    lab = lab_for(dataset="stack-loss", singular_tab="digits", singular_kappa=power)
    text = VIEW.live(lab).text
    for method in ("inverse", "cholesky", "qr", "svd"):
        assert text["singular.exact"].startswith(text[f"singular.{method}.right"])
    assert len(text["singular.qr.right"]) >= 11 - power


def test_longley_keeps_more_digits_by_qr():
    text = VIEW.live(lab_for(dataset="longley", singular_tab="digits")).text
    assert text["singular.exact"].startswith("1829.15146461355")  # NIST's certified value
    assert text["singular.qr.right"].startswith("1829.15146")
    assert len(text["singular.qr.right"]) > len(text["singular.inverse.right"])
    assert float(text["singular.qr.digits"]) > float(text["singular.inverse.digits"]) + 2
