"""What holds for every view, on every example and every awkward table."""

import re

import pytest

from tests.samples import AWKWARD, lab_for
from tests.views.tabs import TABS
from webapp.content.datasets import CATALOGUE
from webapp.drawing.readout import to_json
from webapp.views import CORE, PARAMS, VIEWS

CASES = {**{name: {"dataset": name} for name in CATALOGUE}, **AWKWARD}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("case", CASES)
def test_it_renders_and_ticks(client, view, case):
    for more in ({"lang": "en"}, {"lang": "zh", "reveal": 1, "centred": 1}):
        form = {**CASES[case], "view": view, **more}
        page, tick = client.post("/lab", data=form), client.post("/tick", data=form)
        assert (page.status_code, tick.status_code) == (200, 200)
        assert f'data-view="{view}"' in page.text
        assert "<img src=x" not in page.text + tick.text
        assert ">nan<" not in page.text


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("dataset", ["five-points", "stack-loss", "factors"])
def test_it_applies_to_ordinary_data(view, dataset):
    """`still` would raise Inapplicable, which the test above accepts."""
    panel = VIEWS[view].still(lab_for(view=view, dataset=dataset))
    assert panel.figures or panel.values


def tab_id(tab):
    return " ".join(tab.values())


@pytest.mark.parametrize("tab", TABS, ids=tab_id)
def test_the_other_notation_labels_every_tab(client, tab):
    page = client.post("/lab", data={**tab, "notation": "sst", "dataset": "stack-loss"}).text
    old = r"(?<![A-Za-z])[TER]SS(?![A-Za-z])|β̂?₀|beta_\{?0|β̂?<sub>0"
    assert re.findall(f".{{0,30}}(?:{old}).{{0,30}}", page) == []


@pytest.mark.parametrize("tab", TABS, ids=tab_id)
def test_a_row_left_out_is_as_if_it_were_not_there(client, tab):
    rows = "a,b,y\n1,4,2.3\n2,1,2.9\n3,5,4.8\n4.5,2,5.1\n5,7,7.2\n6.5,3,7.4\n8,8,10.3"
    view = VIEWS[tab["view"]]

    def shown(**params):
        lab = lab_for(**tab, **params, x=["a", "b"])
        figures, live = view.still(lab).figures, view.live and view.live(lab)
        page = client.post("/lab", data={**tab, **params, "x": ["a", "b"]}).text
        tables = re.findall("<table.*?</table>", page.partition('id="body-')[2], re.DOTALL)
        return to_json([figures, live]), [re.sub("<.*?>", "", table) for table in tables]

    if view.name == "scatter":  # It still draws the row, and the fit with it.
        assert shown(data=rows + "\n9,1,40", exclude=8) != shown(data=rows + "\n9,1,40")
    else:
        assert shown(data=rows + "\n9,1,40", exclude=8) == shown(data=rows)


def test_chinese_sentences_follow_without_a_space_and_names_keep_theirs(client):
    page = client.post("/lab", data={"lang": "zh", "data": "甲。 乙,y\n1,2\n2,3\n3,5"}).text
    assert "之和就是 RSS。<span" in page
    assert 'data-x="甲。 乙"' in page


def test_a_parameter_is_declared_once():
    declared = {*CORE, *(param for view in VIEWS.values() for param in view.params)}
    assert len(declared) == len(PARAMS)


@pytest.mark.parametrize("tab", TABS, ids=tab_id)
@pytest.mark.parametrize("terms", [["a"], ["a", "a^2"]])
def test_a_point_in_mid_drag_is_as_if_it_were_in_the_table(client, tab, terms):
    rows = "a,b,y\n1,4,2.3\n2,1,2.9\n{},5,{}\n4.5,2,5.1\n5,7,7.2\n6.5,3,7.4\n8,8,10.3"
    form = {**tab, "x": terms, "point": '{"row": 3, "cells": {"a": 3.5, "y": 9.25}}'}
    moved, written = (
        client.post("/tick", data={**form, "data": rows.format(*cells)})
        for cells in ((3, 4.8), (3.5, 9.25))
    )
    assert moved.status_code == 200
    assert moved.text.splitlines() == written.text.splitlines()
