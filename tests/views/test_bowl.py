import numpy as np
import pytest
from pytest import approx

from tests.samples import AWKWARD, lab_for
from webapp.drawing.panel import Inapplicable
from webapp.views.bowl import VIEW


def named(marks, name):
    return np.array(next(mark for mark in marks if mark.get("name") == name)["p"])


@pytest.mark.parametrize("dataset", ["five-points", "penguins", "longley"])
def test_the_level_curve_and_the_arrow_belong_to_the_learners_beta(dataset):
    lab = lab_for(dataset=dataset, bowl_others="held")
    X, y, beta = lab.study.design.X, lab.study.design.y, lab.trial.beta
    pair, moving = VIEW.still(lab).values["bowl"].pair, VIEW.live(lab).marks["bowl-contours"]
    for theta in named(moving, "level"):
        if np.isfinite(theta).all():
            e = y - X @ beta - X[:, pair] @ (theta - beta[pair])
            assert e @ e == approx(lab.trial.rss, rel=0.01)
    tail, tip = named(moving, "gradient")
    down = X[:, pair].T @ (y - X @ beta)
    assert (tip - tail) / np.linalg.norm(tip - tail) == approx(down / np.linalg.norm(down))


@pytest.mark.parametrize("dataset", ["five-points", "penguins", "longley", "stack-loss", "factors"])
def test_no_label_of_a_contour_lies_on_an_axis_of_the_hessian(dataset):
    figure = VIEW.still(lab_for(dataset=dataset)).figures["bowl-contours"]
    spans = np.array([axis.high - axis.low for axis in (figure.x, figure.y)])
    frame = np.full(2, spans.max()) if figure.equal else spans
    labels = [mark["p"][0] for mark in figure.marks if mark["kind"] == "label"]
    lines = np.vstack([np.linspace(*named(figure.marks, name), 200) for name in ("axis1", "axis2")])
    assert len(labels) >= 2
    assert min(np.hypot(*((lines - spot) / frame).T).min() for spot in labels) > 0.04


def test_centring_lines_the_axes_up_and_can_be_undone():
    before = VIEW.still(lab_for()).values
    assert (before["shallow"], before["steep"]) == approx(np.linalg.eigvalsh([[10, 30], [30, 110]]))
    after = VIEW.still(lab_for(**before["centring"][1])).values
    assert (before["aligned"], after["aligned"]) == (False, True)
    assert (after["steep"], after["shallow"]) == approx((20, 10))
    assert after["centring"] == ("bowl.uncentre", {"y": "y", "x": ["x"]})


def test_a_repeated_column_makes_a_trough():
    values = VIEW.still(lab_for(x=["x", "x"])).values
    assert (values["bowl"].rank, values["shallow"], values["ratio"]) == (1, 0, None)


@pytest.mark.parametrize(
    ("asked", "pair"),
    [({}, [1, 2]), ({"bowl_x": 2}, [2, 1]), ({"bowl_y": 1}, [2, 1]), ({"bowl_x": 99}, [1, 2])],
)
def test_the_pair_is_always_two_columns(asked, pair):
    assert VIEW.still(lab_for(dataset="penguins", **asked)).values["bowl"].pair == pair


def test_one_coefficient_is_offered_a_second():
    with pytest.raises(Inapplicable) as raised:
        VIEW.still(lab_for(intercept=0))
    assert raised.value.remedies["bowl.add_intercept"] == {"intercept": "1"}


@pytest.mark.parametrize("case", AWKWARD)
def test_every_option_on_awkward_tables(client, case):
    p = lab_for(**AWKWARD[case]).study.design.p
    for others, equal, size in [("best", 1, "0"), ("held", 0, "1e30"), ("held", 1, "-1e-100")]:
        form = {
            "bowl_others": others,
            "bowl_equal": equal,
            "bowl_x": 0,
            "beta": ",".join([size] * p),
        }
        assert (
            client.post("/lab", data={**AWKWARD[case], "view": "bowl", **form}).status_code == 200
        )
