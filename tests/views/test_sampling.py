"""The sampling view, and its JSON twin."""

import re

import numpy as np
import pytest

from tests.samples import AWKWARD, lab_for, random_table
from webapp.content.numerals import show
from webapp.views.sampling import FACETS, SWITCHES, live, still


@pytest.fixture
def simulate(client):
    return lambda **form: client.post("/api/simulate", data=form)


def scoreboard(**params):
    text = live(lab_for(view="sampling", **params)).text
    return {key.removeprefix("sampling."): value for key, value in text.items()}


def test_the_api_finds_the_theory_of_the_five_points(simulate):
    reply = simulate(truth="1,-2", sigma=3, reps=20_000, seed=4).json
    assert reply["truth"] == [1, -2]
    assert reply["classical_sd"] == pytest.approx(3 * np.sqrt([1.1, 0.1]))
    assert reply["sd"] == pytest.approx(reply["classical_sd"], rel=0.02)
    assert reply["mean"] == pytest.approx([1, -2], abs=0.08)
    assert reply["coverage"] == pytest.approx([0.95, 0.95], abs=0.006)


def test_the_api_defaults_to_the_fit_and_follows_its_seed(simulate):
    reply = simulate().json
    assert [*reply["truth"], reply["sigma"]] == pytest.approx([1.3, 0.9, (1.9 / 3) ** 0.5])
    assert reply == simulate(seed=1).json
    assert reply["mean"] != simulate(seed=2).json["mean"]


def test_the_undefined_is_null(simulate):
    twice = simulate(x=["x", "x"]).json
    assert twice["classical_sd"][1:] == twice["coverage"][1:] == [None, None]
    assert twice["coverage"][0] == pytest.approx(0.95, abs=0.03)
    assert simulate(data="x,y\n1,3\n2,7").json["coverage"] == [None, None]
    assert simulate(reps=1).json["sd"] == [None, None]


@pytest.mark.parametrize(
    ("form", "status", "code"),
    [
        ({"reps": 10**12}, 413, "too_many_reps"),
        ({"reps": 30_001, "dataset": "simulated-1000x5"}, 413, "simulation_too_large"),
        ({"n": 50_000, "data": random_table(30, 20)}, 413, "x_too_large"),
        ({"reps": 0}, 422, "out_of_range"),
        ({"reps": "many"}, 422, "not_a_number"),
        ({"sigma": -1}, 422, "out_of_range"),
        ({"ar": 1}, 422, "out_of_range"),
        ({"errors": "cauchy"}, 422, "not_an_option"),
        ({"truth": "1,2,3"}, 422, "truth_length"),
        ({"truth": "1e200,1e200"}, 422, "beta_too_far"),
    ],
)
def test_the_api_refuses_with_a_reason(simulate, form, status, code):
    reply = simulate(**form)
    assert (reply.status_code, reply.json["error"]["code"]) == (status, code)


def test_the_page_and_the_api_see_the_same_samples(simulate):
    form = {"dataset": "longley", "reps": 777, "seed": 9, "ar": 0.5, "errors": "heavy", "curve": 1}
    reply, shown = simulate(**form).json, scoreboard(**form, sampling_coefficient=3)
    assert shown["bias"] == show(reply["mean"][3] - reply["truth"][3], 2)
    assert shown["spread"] == show(reply["sd"][3], 3)
    assert shown["coverage"] == f"{reply['coverage'][3]:.1%}"


@pytest.mark.parametrize(
    ("switch", "survivors"),
    [
        ({}, "✓✓✓✓"),
        ({"curve": 1}, "✗✓✗✓"),
        ({"omitted": 1}, "✗✓✗✓"),
        ({"shift": 1}, "✓✓✓✓"),
        ({"shift": 1, "x": "centred(year)", "sampling_coefficient": 0}, "✗✓✗✓"),
        ({"unequal": 1}, "✓✗✗✓"),
        ({"ar": 0.8}, "✓✗✗✓"),
        ({"collinear": 0.99}, "✓✓✓✓"),
        ({"errors": "heavy"}, "✓✓✓✓"),
    ],
)
def test_the_scoreboard_says_what_survives(switch, survivors):
    shown = scoreboard(dataset="trend", reps=2000, **switch)
    names = ("bias", "spread", "coverage", "angle")
    assert "".join(shown[f"{name}.verdict"][0] for name in names) == survivors


@pytest.mark.parametrize(
    ("params", "words", "verdict"),
    [
        ({"dataset": "trend"}, "lends its effect", "✗ too high"),
        ({"dataset": "five-points", "intercept": 0}, "lends its effect", "✗ too high"),
        ({"dataset": "trend", "intercept": 0}, "need not cause a bias", "✓ none seen"),
        ({"dataset": "trend", "omitted": 0.001}, "less than a tenth", "✓ none seen"),
        ({"dataset": "trend", "omitted": 0}, "does no harm", "✓ none seen"),
    ],
)
def test_the_cause_caption_agrees_with_the_bias(client, params, words, verdict):
    page = client.post("/lab", data={"view": "sampling", "sampling": "cause", **params}).text
    assert words in page
    assert ("lends its effect" in page) == (verdict == "✗ too high")
    assert scoreboard(sampling="cause", **params)["bias.verdict"] == verdict


def test_a_predictor_with_no_effect_looks_significant_only_while_z_acts():
    def significant(**more):
        return float(scoreboard(dataset="trend", sampling="cause", **more)["significant"][:-1])

    assert significant() > 99
    assert significant(omitted=0) == pytest.approx(5, abs=2.5)


@pytest.mark.parametrize("facet", FACETS)
def test_a_long_run_costs_a_tick_no_marks_and_a_short_one_keeps_its_frame(facet):
    assert not live(lab_for(sampling=facet)).marks
    first, last = (still(lab_for(sampling=facet, reps=k)).figures for k in (1, 100))
    assert repr(first) == repr(last)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("case", AWKWARD)
def test_every_facet_and_the_api_bear_awkward_tables(client, case):
    for more in ({"reps": 1}, {"reps": 150, "errors": "skewed", "lang": "zh", **SWITCHES}):
        form = {**AWKWARD[case], **more, "view": "sampling", "sampling_setup": 1}
        assert client.post("/api/simulate", data=form).status_code == 200
        for facet in FACETS:
            page = client.post("/lab", data={**form, "sampling": facet})
            assert page.status_code == 200
            assert ">nan" not in page.text
            assert "<img src=x" not in page.text


def test_with_one_column_every_shadow_lies_on_the_line_that_is_the_floor():
    drawn = still(lab_for(x="")).figures["sampling-cloud"].marks
    (shadows,) = (mark["p"] for mark in drawn if mark.get("name") == "shadows")
    assert shadows[:, 0].any()
    assert not shadows[:, 1:].any()


@pytest.mark.parametrize("terms", [["x", "x^2"], ["x^2", "x"]])
def test_a_bend_that_the_model_can_follow_is_no_bias(simulate, terms):
    board = scoreboard(x=terms, curve=1)
    assert [board[f"{name}.verdict"][0] for name in ("bias", "coverage")] == ["✓", "✓"]
    reply = simulate(x=terms, curve=1, truth="0,0,0", sigma=2, reps=4000).json
    # The bend is 4σu² with u = (x − 1)/4.
    truth = dict(zip(reply["terms"], reply["truth"], strict=True))
    assert truth == pytest.approx({"intercept": 0.5, "x": -1, "x^2": 0.5})
    assert reply["coverage"] == pytest.approx([0.95] * 3, abs=0.015)
    assert scoreboard(curve=1)["bias.verdict"][0] == "✗"


def true_line(**params):
    drawn = still(lab_for(sampling="lines", **params)).figures["sampling-fan"].marks
    return np.array(next(mark["p"] for mark in drawn if mark.get("label") == "true Xβ")).T


def test_the_true_line_rebuilds_powers_and_indicators():
    model = {"dataset": "stack-loss", "x": ["air_flow", "air_flow^2", "water_temp"]}
    assert np.interp(75, *true_line(**model)) == pytest.approx(27.64, abs=0.01)
    _, means = true_line(dataset="penguins", y="body_mass_g", x="species")
    assert means == pytest.approx([3700.66, 3733.09, 5076.02], abs=0.01)


def test_a_predictor_with_no_effect_has_none_through_its_products_either():
    lab = lab_for(
        dataset="stack-loss", formula="stack_loss ~ air_flow*water_temp", sampling="cause"
    )
    assert [bool(b) for b in still(lab).values["settings"].truth] == [True, False, True, False]


def test_the_errors_angle_shows_an_omitted_variable_whatever_the_origin_of_x():
    def angles(**more):
        shown = scoreboard(dataset="trend", **more)["angle.beside"]
        return [int(angle) for angle in re.findall(r"\d+", shown)]

    assert max(angles(omitted=1)) < 60
    assert angles(omitted=1) == angles(omitted=1, x="centred(year)")
    assert len(angles(reps=1)) == 1
