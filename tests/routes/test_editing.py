"""Changes to the table that come with a refresh."""

import json

from webapp.state import cache


def test_a_point_on_its_way_leaves_nothing_in_the_cache(client):
    def drag(y):
        edit = json.dumps({"action": "set", "row": 4, "cells": {"y": y}})
        return client.post("/lab", data={"edit": edit, "dragging": 1}).text

    drag(4.5)
    kept = {key for key, *_ in cache.entries(object)}
    # Raising y₄ by 1 adds 2e₄ + (1 − h₄₄) = −1.8 + 0.7 to an RSS of 1.9.
    assert '<b class="number">0.8</b>' in drag(5)
    assert {key for key, *_ in cache.entries(object)} == kept
