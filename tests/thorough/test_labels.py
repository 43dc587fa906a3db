"""No label that carries meaning is dropped, on any tab of any view, at any width."""

import pytest

from tests.browser.driver import TWO_FRAMES, LabPage, Server, launch
from tests.views.tabs import TABS

WIDTHS = (320, 390, 600, 768, 1024, 1280, 1920)
TABLES = ({"dataset": "anscombe-1"}, {"dataset": "stack-loss", "lang": "zh"})
EXTRA = [
    {"view": "sampling", "sampling": "rivals", "dataset": "anscombe-1"},
    {"view": "sampling", "sampling": "rivals", "dataset": "trend", "ar": "0.8"},
    {"view": "singular", "dataset": "two-by-three"},
    {"view": "singular", "dataset": "kelvin"},
]
DROPPED = """[...figure.spec.marks, ...figure.live].filter(mark => {
    if (!mark.label || mark.minor || !figure.host.clientWidth) return false;
    if (mark.only && mark.only !== figure.host.dataset.detail) return false;
    const [low, high] = figure.pen.frame;
    const within = (point) => figure.pen.toScreen(point).slice(0, 2)
        .every((px, k) => px > low[k] - 2 && px < high[k] + 2);
    const inView = typeof mark.p[0] === "string" || mark.p.some(within);
    const written = [...figure.host.querySelectorAll("svg text")].map(text => text.textContent);
    return inView && !written.some(text => text.includes(mark.label));
}).map(mark => mark.label)"""
CASES = [{**TABLES[k % 2], **tab} for k, tab in enumerate(TABS)] + EXTRA


@pytest.fixture(scope="module")
def lab(playwright):
    """Labels are SVG, so WebGL is switched off: without a graphics card it would take most of the time."""
    with Server() as server, launch(playwright, "--disable-3d-apis") as browser:
        lab = LabPage(browser.new_page(), server.url)
        yield lab
    assert lab.errors == []


def dropped(lab):
    names = lab.page.locator("[data-figure]").evaluate_all("hosts => hosts.map(host => host.id)")
    return [label for name in names for label in lab.figure(name, DROPPED)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case.values()))
def test_every_label_is_written(lab, case):
    page = lab.open(**case).page
    for width in WIDTHS if page.locator("[data-figure]").count() else ():
        page.set_viewport_size({"width": width, "height": 720})
        page.evaluate(TWO_FRAMES)
        assert dropped(lab) == [], width


@pytest.mark.parametrize(("case", "label"), [(EXTRA[0], "End points"), (EXTRA[2], "Shortest")])
def test_a_missing_label_would_be_noticed(lab, case, label):
    lab.open(**case).page.locator("svg text", has_text=label).evaluate("text => text.remove()")
    assert [text[: len(label)] for text in dropped(lab)] == [label]
