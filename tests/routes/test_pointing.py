"""The dialog for pointing at a table, as the server renders it."""

import html
import json
import re

import pytest

TEXT = "Lab 3,,\nname,x,y\na,1,2\nb,2,3\nc,3,5\nd,4,4\ne,5,6\nall,15,20"


def dialog(client, **form):
    reply = client.post("/reading", data={"data": TEXT, **form})
    assert reply.status_code == 200
    found = re.search(r'id="pointing-apply" data-close data-answer="([^"]*)"', reply.text)
    return reply.text, found and json.loads(html.unescape(found[1]))


def test_it_opens_on_the_likeliest_table_and_applies_it(client):
    page, answer = dialog(client)
    assert [page.count(f'<td class="{role}"') for role in ("name", "data", "skipped")] == [3, 15, 6]
    fit = client.post("/api/fit", data={"data": TEXT, **answer}).json
    assert fit["beta"] == pytest.approx([1.3, 0.9])


def test_a_line_is_left_out_and_taken_back(client):
    exact = {"header": "1", "turn": "0"}
    assert dialog(client, cells="2:7", line="3", **exact)[1]["block"] == ["2:3,5:7"]
    assert dialog(client, cells="2:3,5:7", line="3", **exact)[1]["block"] == ["2:7"]


def test_a_model_is_forgotten_only_if_it_no_longer_fits(client):
    assert "y" not in dialog(client, y="x", cells="A2:C7", header="1")[1]
    assert dialog(client, y="x", cells="C2:C7", header="1")[1]["y"] == []


@pytest.mark.parametrize("form", [{"cells": "A0:!"}, {"cells": "90:99"}, {"data": 'x,y\n1,"2'}])
def test_a_reading_that_fails_is_explained_and_cannot_be_applied(client, form):
    page, answer = dialog(client, **form)
    assert answer is None
    assert re.search(r'role="status">\S', page)


def test_cells_stay_text(client):
    assert "<b>" not in dialog(client, data="<b>,y\n<b>,1\n<i>,2")[0]
