import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.samples import AWKWARD, lab_for, random_table
from webapp.views.scatter import VIEW

PENGUINS = {"dataset": "penguins"}


def named(name, **params):
    lab = lab_for(**params)
    every = [*VIEW.still(lab).figures["cloud"].marks, *VIEW.live(lab).marks["cloud"]]
    return [mark for mark in every if mark.get("name") == name and mark["kind"] != "series"]


def slope(mark):
    (x0, y0), (x1, y1) = np.asarray(mark["p"])[[0, -1]]
    return (y1 - y0) / (x1 - x0)


@pytest.mark.parametrize(
    ("params", "kind"),
    [
        ({"formula": "y ~ x + x^2"}, "curve"),
        ({"dataset": "simpson"}, "groups"),
        ({"data": "x,female,y\n1,0,2\n2,1,3\n3,0,5\n4,1,4"}, "groups"),
        ({**PENGUINS, "x": "species"}, "levels"),
        (PENGUINS, "plane"),
        ({"dataset": "factors"}, "fitted"),
        ({"dataset": "factors", "scatter_axis": "row"}, "rows"),
    ],
)
def test_the_picture_suits_the_model(params, kind):
    assert VIEW.still(lab_for(**params)).values["kind"] == kind


def test_each_group_has_the_line_that_it_would_have_alone():
    params = {**PENGUINS, "formula": "body_mass_g ~ flipper_length_mm * species", "reveal": 1}
    clouds, lines = named("points", **params), named("line", **params)
    assert [line["label"] for line in lines] == ["Adelie", "Chinstrap", "Gentoo"]
    for cloud, line in zip(clouds, lines, strict=True):
        assert cloud["colour"] == line["colour"]
        assert slope(line) == pytest.approx(np.polyfit(*cloud["p"].T, 1)[0])
    assert len({line["colour"] for line in lines}) == 3


def test_simpsons_lines_are_parallel_and_the_pooled_one_falls():
    slopes = [slope(line) for line in named("best", dataset="simpson", reveal=1)]
    assert slopes == pytest.approx([slopes[0]] * 3) and slopes[0] > 0
    assert slope(*named("pooled", dataset="simpson", reveal=1)) < 0


def test_a_row_left_out_is_drawn_with_both_fits():
    params = {"dataset": "anscombe-3", "exclude": 3, "reveal": 1, "x": "centred(x)"}
    assert slope(*named("best", **params)) == pytest.approx(0.34539, abs=1e-5)
    assert slope(*named("every", **params)) == pytest.approx(0.49973, abs=1e-5)
    (ring,) = named("left-out", **params)
    assert_allclose(ring["p"], [[13 - 8.6, 12.74]])


def test_squares_give_way_to_stems_above_twenty_rows():
    assert named("squares", data=random_table(20, 1))
    assert not named("squares", data=random_table(21, 1))
    assert named("squares", data=random_table(21, 1), squares=1)


def test_objects_choose_the_lines():
    assert not any(named(name, objects="y", reveal=1) for name in ("line", "best", "residuals"))
    assert named("best", objects="y,y_hat") and not named("line", objects="y,y_hat")


def test_the_normals_conditional_mean_is_the_fit():
    assert slope(*named("mean", ellipse=1)) == pytest.approx(0.9)
    assert VIEW.still(lab_for(ellipse=1)).values["slope"] == "0.9 × 1.581 ÷ 1.581 = 0.9"


def test_the_line_slides_at_the_mean_and_turns_elsewhere():
    lab, s = lab_for(beta="1,1"), np.sqrt(2)
    assert_allclose(VIEW.grab(lab, [0, 3, 0.5]), [1.5, 1])
    change = VIEW.grab(lab, [0, 3 + s, 0.5]) - 1
    assert_allclose([[1, 3 - s], [1, 3 + s]] @ change, [0, 0.5], atol=1e-12)
    assert_allclose(VIEW.grab(lab, [0, 2, -1, 4, 1]), [-2, 2])


@pytest.mark.parametrize("numbers", [[], [0], [5, 1, 1], [0, np.nan, 1], [0, 1, np.inf], [0, 1]])
def test_a_drag_that_makes_no_sense_moves_nothing(numbers):
    assert list(VIEW.grab(lab_for(beta="1,1"), numbers)) == [1, 1]


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_tables_take_every_option(client, case):
    lab = lab_for(**AWKWARD[case])
    assert np.isfinite(VIEW.grab(lab, [0, float(lab.study.design.X[0, -1]), 1e-3])).all()
    some = {"exclude": 1} if lab.study.design.n > 1 else {}
    for more in ({"ellipse": 1}, {"scatter_axis": "row", **some}, {"leverage": 1, **some}):
        reply = client.post("/lab", data={**AWKWARD[case], "view": "scatter", "reveal": 1, **more})
        assert reply.status_code == 200
        assert "<img src=x" not in reply.text


@pytest.mark.parametrize(
    ("rows", "params", "said"),
    [
        (342, {}, "120 of the 342 residuals are drawn"),
        (342, {"scatter_axis": "row"}, "200 of the 342 points are drawn"),
        (2500, {}, "2000 points and 120 residuals are drawn; RSS counts all 2500"),
        (2500, {"objects": "y"}, "2000 of the 2500 points are drawn"),
    ],
)
def test_the_caption_says_only_what_is_sampled(client, rows, params, said):
    data = "x,y\n" + "\n".join(f"{k},{k % 7}" for k in range(rows))
    assert said in client.get("/", query_string={"data": data, "view": "scatter", **params}).text
