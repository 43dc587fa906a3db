"""Advice about β, over a grid of states, and what happens when a point is moved."""

import io
import itertools
import re

import numpy as np
import pandas as pd
import pytest

from tests.course.keys import FACTORS, GOALS, Fit, right_form
from tests.course.test_course import STEPS, check
from webapp.content import datasets
from webapp.content.language import Translator
from webapp.course.attempt import open_step
from webapp.course.judge import judge

ENGLISH = Translator("en")
OFFSETS = [-30, -1, -0.2, -0.09, -0.03, 0, 0.03, 0.09, 0.2, 1, 30]


def fit_of(place, x=None):
    return Fit(pd.read_csv(io.StringIO(datasets.find(GOALS[place][0]).text)), x)


def advice(place, beta):
    attempt = open_step(STEPS[place], ENGLISH)
    state = attempt.changed("beta=" + ",".join(f"{b:.12f}" for b in beta)).state
    verdict = judge(open_step(STEPS[place], ENGLISH, now=state), [])
    return None if verdict.passed else str(verdict.feedback[0])


@pytest.mark.parametrize(
    "place", ["minimum/by-hand", "minimum/gradient", "projection/nearest", "line/means"]
)
def test_advice_on_a_line_names_a_direction_in_which_it_is_off(place):
    fit, seen = fit_of(place), set()
    units = np.sqrt(fit.rss / np.array([len(fit.y), fit.sums[0]]))
    for height, tilt in itertools.product(OFFSETS, OFFSETS):
        rise, turn = units * (height, tilt)
        beta = fit.beta + np.array([rise - turn * fit.x.mean(), turn])
        if (said := advice(place, beta)) is None:
            assert fit.rss_at(beta) <= 1.02 * fit.rss
            continue
        verb, j = re.search(r"(Raise|Lower) <span[^>]*beta_(\d)", said).groups()
        seen.add((verb, j))
        assert np.sign((height, tilt)[int(j)]) == {"Raise": -1, "Lower": 1}[verb]
        if "near enough" in said:  # Then putting the other one right must be enough to pass.
            height_alone, tilt_alone = (rise, 0), (-turn * fit.x.mean(), turn)
            assert advice(place, fit.beta + (tilt_alone, height_alone)[int(j)]) is None
    assert len(seen) == 4


def test_advice_on_the_factors_names_a_slider_that_is_off_that_way():
    fit, draw = fit_of("question/returns", FACTORS), np.random.default_rng(1)
    for beta in fit.beta + draw.normal(size=(40, 5)):
        found = re.search(r"Slider (\d).*(Raise|Lower)", advice("question/returns", beta))
        j = int(found[1]) - 1
        assert (beta[j] < fit.beta[j]) == (found[2] == "Raise")


@pytest.mark.parametrize(
    "place",
    [place for place, step in STEPS.items() if "dataset" not in step.lab and not step.choices],
)
def test_a_step_follows_a_moved_point_or_says_that_it_has_moved(client, place):
    step, moved = STEPS[place], "x,y\n1,2\n2,3\n3,5\n4,4\n6,11"
    start = open_step(step, ENGLISH).start
    old = check(client, place, start, data=moved, **right_form(place, step))
    new = check(client, place, start, data=moved, **right_form(place, step, moved))
    if step.own_table:
        assert "data-passed" in new
    else:
        assert "changed" in new
    assert "data-passed" not in old
