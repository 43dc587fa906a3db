import math

import numpy as np
import pytest

from tests.samples import AWKWARD, lab_for
from webapp.views.penalty import FACETS, VIEW


def marks_of(live):
    return {mark.get("name"): mark for drawn in live.marks.values() for mark in drawn}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("tab", FACETS)
def test_every_facet_takes_every_table(client, case, tab):
    for more in ({"lasso": 0}, {"ridge": 1e300}, {"penalty_kind": "lasso"}, {"lang": "zh"}):
        for standardize in (0, 1):
            form = {**AWKWARD[case], **more, "standardize": standardize, "penalty_tab": tab}
            reply = client.post("/lab", data={**form, "view": "penalty"})
            assert reply.status_code == 200
            assert "<img src=x" not in reply.text


def test_the_api_gives_the_five_points_by_hand(fit):
    """The slope is Lxy / (Lxx + λ) for ridge, and (Lxy − λ/2) / Lxx for the lasso."""
    ridge = fit(ridge=5, standardize=0)["penalized"]
    assert ridge["beta"] == pytest.approx([2.2, 0.6])
    assert (ridge["rss"], ridge["df"]) == pytest.approx((2.8, 1 + 10 / 15))
    assert fit(ridge=2.5)["penalized"]["beta"] == pytest.approx([2.2, 0.6])
    assert fit(lasso=8, standardize=0)["penalized"]["beta"] == pytest.approx([2.5, 0.5])
    assert fit(lasso=18.1, standardize=0)["penalized"]["beta"] == [4, 0]
    assert "penalized" not in fit()


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("kind", ["ridge", "lasso"])
def test_no_penalty_gives_the_least_rss(fit, case, kind):
    reply = fit(**AWKWARD[case], **{kind: 0})
    assert reply["penalized"]["rss"] == reply["rss"]
    assert None not in reply["penalized"]["beta"]


def test_two_penalties_are_refused(client):
    reply = client.post("/api/fit", data={"ridge": 1, "lasso": 1})
    assert (reply.status_code, reply.json["error"]["code"]) == (422, "two_penalties")


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
def test_a_penalty_predicts_the_wide_example_far_better(kind):
    lab = lab_for(dataset="wide", penalty_kind=kind, penalty_tab="validation")
    values = VIEW.still(lab).values
    assert lab.study.design.p > lab.study.design.n
    assert values["least"] < values["unpenalised"] / 2


def test_no_penalty_is_best_where_the_fit_is_exact():
    lab = lab_for(**AWKWARD["exact fit"], penalty_tab="validation")
    assert VIEW.still(lab).values["best"] == "0"


@pytest.mark.parametrize(("kind", "order"), [("ridge", 2), ("lasso", 1)])
@pytest.mark.parametrize("dataset", ["factors", "wide"])
def test_the_contour_touches_the_ball_without_entering_it(kind, order, dataset):
    drawn = marks_of(VIEW.live(lab_for(dataset=dataset, penalty_tab="contours", **{kind: 9})))
    radius = np.linalg.norm(drawn["penalised"]["p"][0], order)
    assert np.linalg.norm(drawn["ball"]["p"], order, axis=1) == pytest.approx(radius, 1e-3)
    nearest = np.linalg.norm(drawn["contour"]["paths"][0], order, axis=1).min()
    assert nearest == pytest.approx(radius, 1e-3)


def test_the_scene_keeps_the_true_distances(fit):
    lab = lab_for(dataset="factors", penalty_tab="scene", ridge=30)
    tip = marks_of(VIEW.live(lab))["penalised"]["p"][0]
    (scene,) = VIEW.still(lab).figures.values()
    y = next(mark["p"][1] for mark in scene.marks if mark.get("name") == "y")
    design = lab.study.design
    fitted = design.X @ fit(dataset="factors", ridge=30)["penalized"]["beta"]
    assert math.dist(y, tip) == pytest.approx(np.linalg.norm(design.y - fitted))
    assert np.linalg.norm(tip) == pytest.approx(np.linalg.norm(fitted - design.y.mean()))


def test_an_exact_fit_has_no_held_out_error_without_a_penalty():
    lab = lab_for(data="x,y\n1,3\n2,5\n3,7\n4,9", penalty_tab="validation", ridge=0)
    shown = VIEW.still(lab).values
    assert (shown["least"], shown["unpenalised"]) == (0, 0)
    assert marks_of(VIEW.live(lab))["penalised"]["label"] == "0"
