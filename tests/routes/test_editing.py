"""Changes to the table that come with a refresh, and drags that come as ticks."""

import json
import re
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.routes.editing import changed_lines
from webapp.routes.tick import quick_answer
from webapp.state import cache


def payload(reply, name="payload"):
    return json.loads(re.search(f'<data id="{name}" hidden>(.*?)</data>', reply.text)[1])


def edit(client, change, **form):
    return client.post("/lab", data={"edit": json.dumps(change), **form})


def point_tick(y, **more):
    point = json.dumps({"row": 4, "cells": {"y": y}})
    return urlencode({"lang": "en", **more, "beta": "1,1", "point": point})


def post_tick(client, form):
    return client.post("/tick", data=form, content_type="application/x-www-form-urlencoded")


def test_a_point_on_its_way_is_fitted_and_leaves_nothing_in_the_cache(client):
    post_tick(client, point_tick(4.5))
    kept = set(cache.list_keys())
    # Raising y₄ by 1 adds 2e₄ + (1 − h₄₄) = −1.8 + 0.7 to an RSS of 1.9.
    moves = payload(post_tick(client, point_tick(5)), "moves")
    assert (moves["text"]["least"], set(moves["figures"])) == ("0.8", {"cloud", "scene"})
    assert set(cache.list_keys()) == kept


@pytest.mark.parametrize("camera", ["auto", "top", "triangle"])
def test_a_moving_point_draws_the_scene_that_its_release_will(client, camera):
    moving = payload(post_tick(client, point_tick(9, camera=camera)), "moves")["figures"]["scene"]
    moved = "x,y\n1,2\n2,3\n3,5\n4,9\n5,6"
    released = payload(client.post("/lab", data={"data": moved, "beta": "1,1"}))["figures"]["scene"]
    assert moving == released | {"cameras": {"auto": released["cameras"][camera]}}


def test_a_moving_point_renews_the_panels_that_print_numbers(client):
    reply = post_tick(client, point_tick(5, view="inference"))
    assert 'hx-target="#body-inference"' in reply.text
    assert quick_answer(point_tick(5, view="inference").encode()) is None


@pytest.mark.parametrize("form", ["lang=zh&view=bowl&beta=1e%2B0%2C2", point_tick(6)])
def test_the_quick_path_gives_what_flask_gives(client, form):
    replies = [post_tick(client, form).text for _ in range(5)]
    assert quick_answer(form.encode()) == replies[0]
    assert quick_answer(form.replace("beta=", "beta=x").encode()) is None
    assert quick_answer(form.encode() + b"&intercept=0") is None


def test_deleting_a_row_keeps_the_same_rows_left_out(client):
    after = payload(edit(client, {"action": "delete", "row": 2}, exclude="1,4"))
    assert (after["params"]["exclude"], after["made"]["data"].count("\n")) == (["1,3"], 5)


def test_an_edit_of_a_known_table_sends_and_returns_only_what_changes(client):
    key = payload(client.post("/lab", data={"data": "# 😀\r\nx,y\r\n1,2\r\n2,3\r\n3,7"}))["table"]
    change = {"action": "set", "row": 2, "cells": {"y": "4.5"}}
    for _ in range(2):  # The page sends an edit again if its reply was lost.
        after = payload(edit(client, change, table=key))
        assert after["made"]["lines"] == {"start": 3, "end": 4, "new": ["2,4.5"]}
        assert after["made"]["data"] is None
        assert after["sliders"]["best"] == pytest.approx([-0.5, 2.5])
    cache.clear()
    assert edit(client, change, table=key).status_code == 409


@given(*[st.text("ab\n", max_size=8)] * 2)
def test_the_changed_lines_turn_any_text_into_any_other(old, new):
    lines, change = old.split("\n"), changed_lines(old, new)
    lines[change.start : change.end] = change.new
    assert "\n".join(lines) == new


def test_an_edit_that_is_refused_still_returns_its_text(client):
    reply = edit(client, {"action": "set", "row": 2, "cells": {"y": "3o"}})
    assert reply.status_code == 422
    assert "2,3o" in payload(reply, "refusal")["made"]["data"]


@pytest.mark.parametrize("sent", ["", "[]", '{"action": "set", "row": 99}', '{"action": 1}'])
def test_a_malformed_edit_is_refused(client, sent):
    assert client.post("/lab", data={"edit": sent}).status_code == 422


def test_one_bad_value_in_a_link_does_not_cost_its_table(client):
    for bad in ({"view": "nothing"}, {"beta": "1,2,3"}):
        reply = client.get("/", query_string={"data": "a,b\n1,1\n2,4\n3,7", **bad})
        assert reply.status_code == 422 and 'role="alert"' in reply.text
        assert payload(reply)["sliders"]["best"] == pytest.approx([-2, 3])


def test_a_lesson_that_cannot_reveal_is_not_sent_the_best_fit(client):
    def sliders(**form):
        reply = client.post("/lab", data={"chrome": "lesson", "view": "scatter", **form})
        return payload(reply)["sliders"]

    hidden = sliders(show="sliders")
    assert hidden["best"] == hidden["start"] != pytest.approx([1.3, 0.9])
    assert sliders(show="sliders", reveal=1)["best"] == pytest.approx([1.3, 0.9])


def test_an_answer_about_a_new_table_holds_and_the_old_tables_reading_does_not(client):
    form = {"data": "1,2\n2,3\n3,5\n4,4\n5,9\n6,7o", "columns": "old", "header": 1}
    reply = client.post("/lab", data={**form, "typos": "missing", "answered": "typos"})
    assert payload(reply)["sliders"]["best"] == pytest.approx([0.1, 1.5])


def test_a_fit_that_is_nearly_exact_does_not_read_as_exact(client):
    reply = client.post("/lab", data={"data": "x,y\n1,1\n2,2\n3,3.01\n4,4.005", "reveal": 1})
    assert payload(reply, "moves")["text"]["r2"] == "0.99999"


@pytest.mark.parametrize(("asked", "shown"), [("longley", ["longley"]), ("nothing", None)])
def test_a_link_to_an_example_with_a_bad_model_leaves_a_lab_that_works(client, asked, shown):
    reply = client.get("/", query_string={"dataset": asked, "x": "nothing"})
    assert reply.status_code == 422 and 'role="alert"' in reply.text
    assert 'id="refusal"' not in reply.text
    assert payload(reply)["params"].get("dataset") == shown
