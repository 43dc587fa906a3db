"""The opening's numbers are true, and its address takes what the docs say."""

import json
import re

import numpy as np
import pytest

from webapp.content import datasets
from webapp.opening.storyboard import STEP_NAMES

X = np.array([[1, 0], [1, 1], [1, 3.0]])
Y = np.array([3, 1, 4.0])


def payload(client, query=""):
    html = client.get(f"/opening?{query}").text
    return json.loads(re.search('application/json">(.*?)</script>', html, re.DOTALL)[1])


def test_it_starts_from_the_example_of_three_points(client):
    first = payload(client)["tables"][0]
    table = np.loadtxt(datasets.find("three-points").text.splitlines()[1:], delimiter=",")
    assert [first["x"], first["y"]] == table.T.tolist()


def test_every_recorded_rss_is_the_squared_distance_in_the_picture(client):
    data = payload(client)
    lines, rss = data["lines"], np.array(data["lines"]["rss"])
    levels, slopes = np.meshgrid(*(np.linspace(0, 1, n) for n in rss.shape), indexing="ij")
    weights = np.stack([1 - levels - slopes, levels, slopes], axis=-1)
    beta, heights, place = (weights @ lines[key] for key in ("beta", "heights", "place"))
    assert heights == pytest.approx(beta @ X.T)
    assert place == pytest.approx(heights @ data["axes"])
    assert rss == pytest.approx(((Y - heights) ** 2).sum(axis=-1), abs=0.00501)
    assert rss == pytest.approx(((data["tables"][0]["tip"] - place) ** 2).sum(-1), abs=0.00501)
    assert beta[tuple(lines["best"])] == pytest.approx([2, 0.5])


def test_each_triangle_has_the_true_shape(client):
    tables = payload(client)["tables"]
    assert [len(table["x"]) for table in tables] == [3, 5, 60]
    for table in tables:
        x, y, tip = (np.array(table[key]) for key in ("x", "y", "tip"))
        beta = np.polyfit(x, y, 1)
        e, zoom = y - np.polyval(beta, x), 3 / len(x)
        assert table["beta"] == pytest.approx(beta[::-1])
        assert table["rss"] == f"{e @ e:.2f}"
        assert [tip @ tip, tip[2] ** 2] == pytest.approx([zoom * y @ y, zoom * e @ e])


def test_it_lasts_about_a_minute(client):
    steps = payload(client)["steps"]
    assert 55 < steps[-1]["frames"][-1]["time"] + sum(step["rest"] for step in steps) < 75


@pytest.mark.parametrize(
    ("query", "step", "play"),
    [
        ("", None, True),
        ("play=0", None, False),
        ("step=floor", 6, False),
        ("step=axes&play=1", 1, True),
    ],
)
def test_a_link_chooses_the_step_and_whether_to_play(client, query, step, play):
    data = payload(client, query)
    assert (data["step"], data["play"]) == (step, play)


def test_an_unknown_step_is_refused_with_the_known_ones(client):
    reply = client.get("/opening?step=nowhere")
    assert reply.status_code == 422
    assert STEP_NAMES[1] in reply.text


def test_it_follows_the_chosen_notation(client):
    assert payload(client, "notation=sst")["labels"]["rss"] == "SSE"
