import math
import re

import numpy as np
import pytest
from pytest import approx

from tests.samples import AWKWARD, lab_for
from tests.views.printed import TABLES, gives, value
from webapp.views.squares import VIEW


def areas(marks):
    """Of the three squares as drawn, by the shoelace formula, as shares of the first."""
    named = {mark.get("name"): mark for mark in marks}
    corners = [np.array(named[name]["p"]).T for name in ("tss", "ess", "rss")]
    sizes = np.array([abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) for x, y in corners])
    return sizes / sizes[0], "right-angle" in named


def test_the_worked_example_is_drawn_to_scale():
    panel = VIEW.still(lab_for())
    assert areas(panel.figures["squares"].marks) == (approx([1, 0.81, 0.19]), True)
    assert (panel.values["best"].angle, panel.values["r"]) == approx((25.84, 0.9), abs=0.005)


def test_without_an_intercept_the_right_angle_goes():
    panel = VIEW.still(lab_for(intercept=0))
    assert areas(panel.figures["squares"].marks) == (approx([1, 88.1 / 55, 18.9 / 55]), False)
    assert panel.values["sum_e"] == approx(13 / 11)


def test_r2_is_not_called_a_squared_correlation_when_it_is_none():
    shown = VIEW.still(lab_for(data="a,b,y\n1,2,-3\n2,1,1\n3,5,0\n5,4,2", intercept=0)).values
    assert (shown["best"].cross, shown["r"]) == (0, None)


def test_the_learners_squares_close_at_the_best_fit():
    def drawn(beta):
        return areas(VIEW.live(lab_for(squares_mine=1, beta=beta)).marks["squares"])

    assert drawn("0,1") == (approx([1, 1.5, 0.7]), False)
    assert drawn("1.3,0.9") == (approx([1, 0.81, 0.19]), True)


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("about", ["mean", "zero"])
def test_every_option_renders_on_awkward_tables(client, case, about):
    p = lab_for(**AWKWARD[case]).study.design.p
    betas = [{"beta": ",".join([value] * p)} for value in ("0", "1e40")]
    for more in ({"squares_show": "rows"}, *betas, *({"squares_mine": 1, **b} for b in betas)):
        form = {**AWKWARD[case], "view": "squares", "squares_about": about, **more}
        assert client.post("/lab", data=form).status_code == 200


@pytest.mark.parametrize("case", TABLES)
def test_the_printed_sums_add_up_and_give_r_squared(client, case):
    for more in ({"intercept": 0, "all_digits": 1}, {"squares_mine": 1}, {}):
        text = VIEW.live(lab_for(**TABLES[case], **more)).text
        tss, ess, rss, cross = (value(text[f"squares.{k}"]) for k in ("tss", "ess", "rss", "cross"))
        total = ess + rss + (cross if text["squares.sign"] == "+" else -cross)
        # Through the origin, a y of 10⁵ that hardly varies cancels in all of a float's digits.
        if text["squares.equals"] == "=" or not (
            case.startswith("pressures") and "intercept" in more
        ):
            assert text["squares.equals"] == "="
            assert gives(total, text["squares.tss"])
    page = client.post("/lab", data={**TABLES[case], "view": "squares"}).text
    angle, r2 = re.search(r"([\d.]+)° = ([^<]+)", page).groups()
    r = re.search(r"= (−?[\d.]+), and", page)[1]
    assert gives([ess / tss, math.cos(math.radians(float(angle))) ** 2, value(r) ** 2], [r2] * 3)
