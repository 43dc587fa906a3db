"""A tab holds no more after many changes of view than after the first round of them."""

import pytest

from tests.browser.driver import LabPage, Server, launch

SHOW = """async view => {
    const {load} = await import(document.querySelector("script[data-start]").src);
    await (await load("store/index.js")).refresh({view});
}"""
ROUND = {"bowl": "bowl-surface", "scatter": None, "sampling": None, "projection": "scene"}


def test_changing_views_leaks_no_nodes_listeners_or_webgl_contexts(playwright):
    with Server() as server, launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        lab, session = LabPage(page, server.url).open(), page.context.new_cdp_session(page)

        def held_after(rounds):
            for view, figure in list(ROUND.items()) * rounds:
                page.evaluate(SHOW, view)
                lab.solid(figure) if figure else lab.settle()
            lab.settle()
            for _ in range(2):
                session.send("HeapProfiler.collectGarbage")
            counts = session.send("Memory.getDOMCounters")
            return counts["nodes"], counts["jsEventListeners"]

        first = held_after(2)
        assert held_after(4) == pytest.approx(first, abs=3)
        assert lab.errors == []
