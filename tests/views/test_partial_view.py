import numpy as np
import pytest
from pytest import approx

from tests.samples import AWKWARD, lab_for
from webapp.content import datasets
from webapp.content.numerals import show
from webapp.drawing.panel import Inapplicable
from webapp.views.partial import VIEW
from webapp.views.partial.subject import subject_of


@pytest.mark.parametrize(
    ("params", "name", "inside"),
    [
        ({"dataset": "factors"}, "signal", False),
        ({"dataset": "factors", "partial_column": "value"}, "value", True),
        ({"dataset": "factors", "partial_column": "gone"}, "signal", False),
        ({"dataset": "penguins"}, "bill_depth_mm", False),
        ({"dataset": "penguins", "x": "species"}, "bill_length_mm", False),
        ({"dataset": "penguins", "x": "sex", "partial_column": "sex"}, "sex=male", True),
        ({"partial_column": "x^2"}, "x^2", False),
        ({"partial_column": "intercept"}, "1", True),
        ({}, "x", True),
        ({"x": "centred(x)"}, "centred(x)", True),
    ],
)
def test_the_chosen_columns_slope_is_its_coefficient(params, name, inside):
    subject = subject_of(lab_for(**params))
    assert (subject.name, subject.inside) == (name, inside)
    assert subject.partial.slope == approx(subject.coefficient)


def test_a_candidate_with_gaps_matches_the_model_that_has_it(fit):
    subject = subject_of(lab_for(dataset="penguins", x="bill_depth_mm", partial_column="sex"))
    full = fit(dataset="penguins", x=["bill_depth_mm", "sex"])
    assert len(subject.rows) == full["n"] == 333
    assert (subject.partial.slope, subject.t) == approx((full["beta"][-1], full["t"][-1]))


def test_a_candidate_is_judged_in_the_whole_model(fit):
    params = {"dataset": "stack-loss", "exclude": "1,21", "robust": 1}
    subject = subject_of(lab_for(**params, x="air_flow", partial_column="water_temp"))
    full = fit(**params, x=["air_flow", "water_temp"])
    assert len(subject.rows) == 19
    assert (subject.partial.slope, subject.t) == approx((full["beta"][-1], full["t"][-1]))


@pytest.mark.parametrize("column", ["signal", "value"])
def test_the_scene_has_the_true_angle_between_the_column_and_the_residual(column):
    lab = lab_for(dataset="factors", partial_column=column, partial_show="residual")
    drawn = {mark.get("name"): mark for mark in VIEW.still(lab).figures["partial"].marks}
    x, before, floor = (np.diff(drawn[name]["p"], axis=0)[0] for name in ("x", "before", "others"))
    table = np.genfromtxt(datasets.find("factors").text.splitlines(), delimiter=",", names=True)
    true_cosine = np.corrcoef(table[column], subject_of(lab).partial.y_rest)[0, 1]
    assert x @ before / np.linalg.norm(x) / np.linalg.norm(before) == approx(true_cosine)
    assert floor @ before == 0


@pytest.mark.parametrize("tab", ["column", "residual", "plot"])
def test_a_lesson_can_hide_the_answer(client, tab):
    form = {"dataset": "factors", "view": "partial", "partial_show": tab}
    shown, hidden = (client.post("/lab", data={**form, "partial_answer": k}).text for k in (1, 0))
    assert "data-fact" in shown
    assert not any(text in hidden for text in ("data-fact", "data-verdict", '"name":"slope"'))


def test_the_five_points_give_lxy_over_lxx():
    partial = subject_of(lab_for()).partial
    assert partial.x_rest == approx([-2, -1, 0, 1, 2])
    assert (partial.slope, partial.r2) == approx((0.9, 0.81))
    assert VIEW.live(lab_for(beta="0,0")).text["partial.rss"] == "10"


def test_a_term_of_several_columns_offers_to_join_the_model():
    params = {"dataset": "penguins", "partial_column": "species"}
    with pytest.raises(Inapplicable) as caught:
        subject_of(lab_for(**params))
    x = list(caught.value.remedies["partial.add"]["x"])
    assert subject_of(lab_for(**params, x=x)).name == "species=Gentoo"


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("tab", ["column", "residual", "plot"])
def test_every_step_renders_on_awkward_tables(client, case, tab):
    for column in ("", "intercept", "noise(1)", "log(x)"):
        form = {"view": "partial", "partial_show": tab, "partial_column": column}
        reply = client.post("/lab", data={**AWKWARD[case], **form, "partial_tilt": 1.2})
        assert reply.status_code == 200
        assert "<img src=x" not in reply.text


@pytest.mark.parametrize("dataset", ["factors", "stack-loss", "longley"])
def test_the_three_sums_of_squares_subtract_as_printed(dataset):
    values = VIEW.still(lab_for(dataset=dataset, partial_show="residual")).values
    before, taken = map(float, values["sums"])
    assert show(before - taken) == show(values["subject"].partial.rss_with)


def test_a_column_that_leaves_a_residual_is_not_said_to_explain_everything():
    lab = lab_for(data="x,y\n1,100\n2,201\n3,299\n4,400")
    assert VIEW.still(lab).values["percent"] == "99.996"  # R: 1 - 1.8 / 49802
