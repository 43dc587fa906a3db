"""A printed lesson holds what its tasks need."""

import html
import json
import re

import pytest

from tests.course.test_marking import YEARS
from tests.samples import lab_for
from webapp.course.paper import _models


def printed(client, slug, **query):
    page = client.get(f"/handouts/{slug}", query_string=query).text
    return page, " ".join(html.unescape(re.sub("<[^>]+>", " ", page.split("<data ")[0])).split())


@pytest.mark.parametrize(
    ("slug", "needed"),
    [
        ("squares", "+ acid_conc 0.9136 0.8983 114.6 119.8"),  # from R's summary, AIC and BIC
        ("squares", "TSS ESS RSS 10 8.1 1.9"),
        ("inference", "acid_conc −0.1521 0.1563 −0.9733 0.344"),
        ("hat", "5 −0.2 0 0.2 0.4 0.6"),
        ("question", "X is 60 × 5"),
    ],
)
def test_a_handout_has_the_table_that_a_task_reads(client, slug, needed):
    assert needed in printed(client, slug)[1]


def test_a_step_with_two_pictures_prints_both(client):
    page, _ = printed(client, "projection")
    pictures = json.loads(re.search('<data id="pictures" hidden>(.*?)</data>', page)[1])
    assert [picture["spec"]["kind"] == "space" for picture in pictures[:2]] == [False, True]
    assert len(pictures) == page.count(" data-picture ")


def test_the_learners_own_table_is_printed_and_solved(client):
    _, text = printed(client, "exercise", data=YEARS)
    assert text.count("x 2018 2019 2020 2021 2022 2023 y 12 15 14 19 23 22") == 4
    assert "= 24494539" in text
    rows = "\n".join(f"{k},{k * k}" for k in range(1, 31))
    assert "y 441 484" in printed(client, "exercise", data="x,y\n" + rows)[1]
    assert "is about a line" in printed(client, "exercise", dataset="stack-loss")[1]


def test_a_handouts_models_are_scored_on_the_rows_that_all_can_use():
    rows = "a,b,y\n1,2,1\n2,1,3\n3,5,2\n4,3,5\n5,4,4\n"
    with_gap, without = (_models(lab_for(data=data)).rows for data in (rows + "9,,0", rows))
    assert with_gap == without and without[0][:2] == ["+ a", "0.64"]
