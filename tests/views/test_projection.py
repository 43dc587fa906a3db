"""The projection's server side: what is shown, what a drag asks for, and the printed numbers."""

import json
from fractions import Fraction

import numpy as np
import pytest

from ols_lab.problems import Problem
from tests.samples import as_csv
from webapp.content.language import Translator
from webapp.drawing.panel import open_lab
from webapp.drawing.readout import to_json
from webapp.state.state import State
from webapp.views import PARAMS
from webapp.views.projection import VIEW
from webapp.views.projection.numbers import live_cells, sheet_of, written

TABLES = ["five-points", "three-points", "stack-loss", "trend", "longley", "kelvin", "factors"]


def lab_of(**params):
    fields = {name: [str(value)] for name, value in params.items()}
    return open_lab(State.parse(fields, PARAMS), Translator("en"))


def at_beta(beta, **params):
    return lab_of(beta=",".join(map(repr, beta.tolist())), **params)


def tip(lab):
    return next(m["p"][0] for m in VIEW.live(lab).marks["scene"] if m.get("name") == "trial")


def drawn(lab):
    every = [*VIEW.still(lab).figures["scene"].marks, *VIEW.live(lab).marks["scene"]]
    return {mark.get("name") or mark.get("point") for mark in every} - {None}


def test_objects_choose_what_is_drawn():
    question = {"floor", "origin", "y", "trial"}
    assert drawn(lab_of(objects="floor,y,guess,miss")) == question
    assert drawn(lab_of()) == question | {"y_hat", "e", "right-angle", "triangle"}
    assert drawn(lab_of(objects="none")) == {"origin"}
    assert drawn(lab_of(objects="floor,y,guess", reveal=1)) >= {"y_hat", "e", "moment"}
    with pytest.raises(Problem):
        lab_of(objects="floor,roof")


@pytest.mark.parametrize("dataset", TABLES)
def test_a_hidden_answer_is_not_given_away(dataset):
    params = {"dataset": dataset, "objects": "floor,y,guess,miss"}
    lab = lab_of(**params)
    scene = json.loads(to_json(VIEW.still(lab).figures["scene"]))
    y = np.array(next(mark["p"][0] for mark in scene["marks"] if mark.get("point") == "y"))
    for floor in (np.array(mark["p"]) for mark in scene["marks"] if mark["kind"] == "slab"):
        assert np.linalg.norm(floor.mean(axis=0) - y * (1, 1, 0)) > 0.2 * y[2]
        edge = floor[1] - floor[0]
        assert abs(edge[1]) > 0.15 * abs(edge[0]), "the grid runs along ŷ"
    assert not drawn(at_beta(lab.study.fit.beta, **params)) & {"moment", "ripple", "y_hat"}


@pytest.mark.parametrize("more", [{}, {"centred": 1}, {"intercept": 0}])
@pytest.mark.parametrize("dataset", TABLES)
def test_a_drag_puts_the_guess_where_it_was_asked(dataset, more):
    params = {"dataset": dataset, **more}
    lab, rng = lab_of(**params), np.random.default_rng(0)
    fit = lab.study.fit
    foot, e = np.array(tip(at_beta(fit.beta, **params))), np.sqrt(fit.rss)
    for _ in range(4):
        step = rng.normal(size=3) * e * (1, fit.qr.rank > 1, 0)
        side = -1 if tip(lab)[1] < 0 else 1
        before = lab.trial.offset
        lab = at_beta(VIEW.grab(lab, [*(foot + step), side]), behind=int(step[1] < 0), **params)
        assert np.array(tip(lab)) - foot == pytest.approx(step, abs=1e-6 * e)
        assert lab.trial.rss == pytest.approx(fit.rss + step @ step, rel=1e-6)
        if not more:
            spanning = np.array([fit.coordinates * e / foot[0], before, lab.trial.offset])
            assert np.linalg.matrix_rank(spanning, tol=1e-5 * e) <= 2, "it left the slice"
    best = VIEW.grab(lab, foot.tolist())
    assert fit.qr.shortest(best) == pytest.approx(fit.beta, rel=1e-9)


def test_a_drag_on_the_literal_axes_is_in_the_rows_own_coordinates():
    lab = lab_of(dataset="three-points", literal=1)
    assert VIEW.grab(lab, (lab.study.design.X @ [1, 2]).tolist()) == pytest.approx([1, 2])


@pytest.mark.parametrize("numbers", [[], [1, 2], [1, 2, 3, 4, 5], [1e300, 0, 0]])
def test_a_place_that_is_none_is_refused(numbers):
    with pytest.raises(Problem):
        VIEW.grab(lab_of(), numbers)


def number(text):
    mantissa, _, power = text.removeprefix("≈ ").replace("−", "-").partition("×10")
    power = power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return Fraction(mantissa) * Fraction(10) ** int(power or 0)


@pytest.mark.parametrize("seed", range(24))
def test_the_printed_numbers_can_be_checked_by_hand(seed):
    rng = np.random.default_rng(seed)
    n, unit = rng.integers(3, 14), 10.0 ** rng.choice([-9, -2, 0, 0, 3, 12])
    x = rng.normal(size=(n, 1)).round(2) + rng.choice([0, 2000])
    data = as_csv(x, unit * (rng.normal(size=n) + rng.choice([0, 1e5])))
    for reveal in (0, 1):
        lab = lab_of(data=data, reveal=reveal)
        sheet, cells = sheet_of(lab.study), live_cells(lab)
        count, lines = len(sheet.rows), len(sheet.rows) + bool(sheet.others)
        for i, (y, x_i) in enumerate(zip(written(sheet.y), written(sheet.x[1]), strict=True)):
            fit, miss, product = (cells[f"projection.{k}.{i}"] for k in ("fit", "miss", "product1"))
            assert number(y) - number(fit) == number(miss)
            error = abs(number(x_i) * number(miss) - number(product))
            assert error <= Fraction(10) ** -sheet.product_places[1] / 2
        assert count == (n if n <= 8 else 5)
        for j, name in enumerate(("miss", "product1")):
            *column, total = (cells[f"projection.{name}.{i}"] for i in range(lines + 1))
            assert (sum(map(number, column)) == number(total)) != total.startswith("≈")
            largest = max(abs(float(number(entry))) for entry in column)
            true = lab.trial.xt_residual[j]
            assert float(number(total)) == pytest.approx(true, abs=0.02 * largest)
            assert not reveal or number(total) == 0


@pytest.mark.parametrize("dataset", ["stack-loss", "longley"])
def test_every_predictors_products_are_summed_and_cancel_at_the_best_fit(dataset):
    lab = lab_of(dataset=dataset)
    design, cells = lab.study.design, live_cells(lab)
    sums = design.X.T @ (design.y - design.X @ lab.trial.beta)
    best = live_cells(lab_of(dataset=dataset, reveal=1))
    assert design.p > 3
    for j in range(2, design.p):
        assert float(number(cells[f"projection.sum{j}.0"])) == pytest.approx(sums[j], rel=1e-3)
        assert best[f"projection.sum{j}.0"] == "0"
