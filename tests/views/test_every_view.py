"""What holds for every view, on every example and every awkward table."""

import pytest

from tests.samples import AWKWARD
from webapp.content.datasets import CATALOGUE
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


def test_chinese_sentences_follow_without_a_space_and_names_keep_theirs(client):
    page = client.post("/lab", data={"lang": "zh", "data": "甲。 乙,y\n1,2\n2,3\n3,5"}).text
    assert "之和就是 RSS。<span" in page
    assert 'data-x="甲。 乙"' in page


def test_a_parameter_is_declared_once():
    declared = {*CORE, *(param for view in VIEWS.values() for param in view.params)}
    assert len(declared) == len(PARAMS)
