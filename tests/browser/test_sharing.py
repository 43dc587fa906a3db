"""Links, lab files, the address, and what can be taken away."""

import json
import time

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.browser.driver import ROOT
from tests.samples import random_table

BETA_0 = "[data-beta='0']"
FIXTURES = ROOT / "tests/fixtures"
STORED = json.loads((FIXTURES / "lab-file-1.json").read_text("utf-8"))["params"]


def seen(lab):
    """All that a link must bring back."""
    views = "all => all.map(panel => panel.dataset.view)"
    return {
        "data": lab.settle().page.input_value("#paste"),
        "beta": lab.beta,
        "rss": lab.rss,
        "views": lab.page.eval_on_selector_all("[data-view]", views),
        "lang": lab.page.get_attribute("html", "lang"),
        "camera": lab.figure(
            "scene", "['azimuth', 'elevation'].map(k => figure.shot[k].toFixed(3))"
        ),
    }


def download(lab, selector):
    with lab.page.expect_download() as waiting:
        lab.page.click(selector)
    return waiting.value.path()


@pytest.mark.parametrize("rows", [6, 600, 9000], ids=["query", "fragment", "lab file"])
def test_reloading_and_sharing_restore_the_whole_state(lab, new_lab, rows):
    page = lab.open().paste(random_table(rows, 1)).page
    page.select_option("[data-slot='0']", "bowl")
    page.click("#language")
    before = seen(lab.settle().slide(1, 0.8).drag("#scene", (0.5, 0.5), (0.7, 0.6)))
    page.wait_for_timeout(800)
    assert len(page.url.partition("#")[0]) < 4000
    assert ("#" in page.url) == (rows > 6)
    page.reload()
    assert seen(lab.settle()) == before

    other = new_lab()
    page.click("#open-share")
    if rows < 9000:
        other.page.goto(page.input_value("#link-text"))
        assert page.locator(".qr").count() == (rows == 6)
        expect(page.locator("[data-note=local]")).to_be_visible()
    else:
        other.open().page.set_input_files("#file", download(lab, "#share-link [data-download]"))
    assert seen(other.settle()) == before


def test_the_address_follows_a_single_step_without_the_pause_that_a_drag_gets(lab):
    lab.open().page.clock.install()
    lab.page.clock.pause_at(time.time() + 60)
    lab.page.press(BETA_0, "Home")
    lab.page.clock.run_for(100)
    assert f"beta={lab.page.input_value(BETA_0)}," in lab.page.evaluate("location.search")


def test_back_and_forward(lab):
    first = seen(lab.open().slide(0, 0.3))
    lab.page.wait_for_timeout(800)
    lab.page.select_option("#examples", "longley")
    lab.until("location.search.includes('longley')")
    second = seen(lab)
    lab.page.go_back()
    assert seen(lab) == first
    lab.page.go_forward()
    assert seen(lab) == second


@pytest.mark.parametrize("stored", [*(FIXTURES / "links-1.txt").read_text().split(), "file"])
def test_what_version_1_stored_opens_whole(lab, stored):
    if stored == "file":
        lab.open().page.set_input_files("#file", FIXTURES / "lab-file-1.json")
    else:
        lab.page.goto(lab.url + stored)
    assert seen(lab.settle()) == {
        "data": STORED["data"][0],
        "beta": [-2018, 1],
        "rss": pytest.approx(0.25 + 0.25 + 4 + 0.25),
        "views": ["bowl", "projection"],
        "lang": "zh",
        "camera": ["0.524", "0.349"],
    }


@pytest.mark.parametrize("dataset", ["five-points", "factors"])
@pytest.mark.parametrize("figure", ["scene", "cloud"])
def test_a_saved_image_has_the_moving_marks(lab, dataset, figure):
    lab.open(dataset=dataset).solid().page.hover(f"#{figure}")
    image = Image.open(download(lab, f"#{figure}-frame [data-tool=save]")).convert("RGB")
    counts = {colour: count for count, colour in image.getcolors(2**24)}
    assert counts[ImageColor.getrgb("#962a9e")] > 1000
    assert image.width == 3 * lab.figure(figure, "figure.size[0]")


def test_the_table_and_the_code_download(lab):
    lab.open().page.click("#open-share")
    lab.page.click("[data-share-page=take]")
    assert "1,2,2.2,-0.2" in download(lab, "[data-download=csv]").read_text("utf-8-sig")
    assert "np.array([2, 3, 5, 4, 6]" in download(lab, "[data-download=python]").read_text()
    assert "c(2, 3, 5, 4, 6)" in download(lab, "[data-download=r]").read_text()
