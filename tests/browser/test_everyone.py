"""Phones, projectors, keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT
from webapp.state.page import VIEW_NAMES

AXE = ROOT / "tests/node_modules/axe-core/axe.min.js"
# The pictures of an earlier table are faded and take no pointer while a newer one is refused.
FINDINGS = """async () => (await axe.run({exclude: ".is-refused .panels"},
    {rules: {"target-size": {enabled: true}}})).violations
    .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.target} ${node.failureSummary}`))"""
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
PAIRS = [VIEW_NAMES[k : k + 2] for k in range(0, len(VIEW_NAMES), 2)]
PAGES = [
    *("/?" + "&".join(f"view={name}" for name in pair) for pair in PAIRS),
    *("/?dataset=penguins&grid=1&lang=zh", "/?data=x,y%0A1,2%0A2,3o%0A3,4%0A4,5", "/embed"),
    *("/lessons", "/lessons/line", "/handouts/line", "/glossary", "/teachers"),
]


def findings(lab):
    lab.settle().page.evaluate(AXE.read_text("utf-8") + ";0")
    return lab.page.evaluate(FINDINGS)


@pytest.mark.parametrize("address", PAGES)
def test_axe_finds_nothing_in_either_theme(lab, address):
    lab.page.goto(lab.url + address)
    assert findings(lab) == []
    lab.page.emulate_media(color_scheme="dark")
    assert findings(lab) == []


def test_axe_finds_nothing_on_a_phone_or_in_the_dialogs(new_lab):
    lab = new_lab(**PHONE).open()
    assert findings(lab) == []
    lab.page.click("#open-share")
    for part in ("link", "take"):
        lab.page.click(f"[data-share-page={part}]")
        assert findings(lab) == []


def test_on_a_phone_slider_and_scene_show_together_and_follow_the_fingers(new_lab):
    lab = new_lab(**PHONE).open().solid()
    for part in ("[data-beta='0']", "[data-beta='1']", "#rss", "#scene"):
        expect(lab.page.locator(part)).to_be_in_viewport(ratio=0.99)
    box = lab.page.locator("#scene").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    start = lab.figure("scene", "figure.shot")
    lab.touch([(x, y), (x + 60, y)])
    lab.touch([(x - 20, y), (x - 40, y)], [(x + 20, y), (x + 40, y)])
    turned, rss = lab.figure("scene", "figure.shot"), lab.rss
    assert turned["azimuth"] < start["azimuth"] - 0.3
    assert turned["scale"] == pytest.approx(2 * start["scale"], rel=0.02)
    track = lab.page.locator("[data-beta='1']").bounding_box()
    lab.touch([(track["x"] + share * track["width"], track["y"] + 12) for share in (0.58, 0.9)])
    assert lab.rss != rss
    assert lab.figure("scene", "figure.shot") == turned


def test_a_description_follows_the_picture(lab):
    before = lab.open().page.text_content("#scene-alt")
    lab.page.press("[data-beta='0']", "Home")
    assert lab.settle().page.text_content("#scene-alt") != before


def test_a_clicker_steps_through_the_answer_and_the_cameras(new_lab):
    lab = new_lab(reduced_motion="reduce").open()
    small = lab.page.locator("#rss").bounding_box()["height"]
    lab.page.click("#teach-menu summary")
    lab.page.click("#present")
    assert lab.settle().page.locator("#rss").bounding_box()["height"] > 1.25 * small
    lab.page.keyboard.press("PageDown")
    expect(lab.page.locator("#rss")).to_have_text("1.9")
    for key, camera in (("PageDown", "triangle"), ("c", "edge"), ("PageUp", "triangle")):
        lab.page.keyboard.press(key)
        expect(lab.page.locator("select[name=camera]")).to_have_value(camera)
    lab.page.keyboard.press("t")
    expect(lab.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert lab.settle().overlapping_labels() == []
