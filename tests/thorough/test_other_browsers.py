"""The main job in Debian's WebKit and Firefox: type a table, drag a slider, read RSS, see the scene."""

import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from marionette_driver.marionette import Marionette
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from tests.browser.driver import Server, free_port

POINTS = np.array([(1, 2.3), (2, 2.9), (3, 4.8), (4.5, 5.1), (5, 7.2), (6.5, 7.4), (8, 10.3)])
TEXT = "x,y\n" + "\n".join(f"{x:g},{y:g}" for x, y in POINTS)
BOX, SLIDER = "textarea[name=data]", "input[type=range][data-beta='1']"
WATCH = """(window.errors = [],
    addEventListener("error", (event) => errors.push(event.message)),
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason))), 0)"""


class WebKit:
    """Through WebDriver, since Playwright drives only its own build of WebKit."""

    def __init__(self):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        self.driver = webdriver.WebKitGTK(options, service)
        self.driver.set_window_size(1280, 800)
        self.open, self.close = self.driver.get, self.driver.quit
        self.screenshot = self.driver.get_screenshot_as_png

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def type(self, text):
        webdriver.ActionChains(self.driver).send_keys(text.replace("\n", Keys.RETURN)).perform()

    def drag(self, places):
        actions = webdriver.ActionChains(self.driver, duration=30).w3c_actions
        actions.pointer_action.move_to_location(*places[0]).pointer_down()
        for place in places[1:]:
            actions.pointer_action.move_to_location(*place)
        actions.pointer_action.pointer_up()
        actions.perform()


class Firefox:
    """Through Marionette, which Firefox speaks itself; Debian has no geckodriver."""

    def __init__(self):
        # "-" is standard output. Marionette deletes whatever is at any other path, even a device.
        self.driver = Marionette(port=free_port(), bin=shutil.which("firefox-esr"), gecko_log="-")
        self.driver.start_session()
        self.driver.set_window_rect(width=1280, height=860)
        self.open = self.driver.navigate

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def type(self, text):
        self.driver.get_active_element().send_keys(text)

    def drag(self, places):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*places[0]).pointer_down()
        for place in places[1:]:
            mouse.pointer_move(*place, duration=30)
        mouse.pointer_up().perform()

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)

    def close(self):
        self.driver.quit(clean=True, in_app=False)


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.fixture(params=[WebKit, Firefox])
def browser(request, monkeypatch):
    """On a virtual screen, where Mesa gives both of them WebGL."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            opened = request.param()
            yield opened
            opened.close()
        finally:
            screen.terminate()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "the page never got there"
        time.sleep(0.05)


def test_the_main_job(browser, server, tmp_path):
    def of(selector, expression):
        return browser.run(f'document.querySelector("{selector}")?.{expression}')

    def across(selector, start, end):
        box = of(selector, "getBoundingClientRect().toJSON()")
        xs = box["x"] + box["width"] * np.linspace(start, end, 8)
        return [(round(x), round(box["y"] + box["height"] / 2)) for x in xs]

    def rss_is_right():
        shown = browser.run("({...document.querySelector('output#rss').dataset})")
        b0, b1 = map(float, shown["beta"].split(","))
        true = np.sum((POINTS[:, 1] - b0 - b1 * POINTS[:, 0]) ** 2)
        on_slider = b1 == pytest.approx(float(of(SLIDER, "value")))
        return on_slider and float(shown["value"]) == pytest.approx(true, rel=1e-9)

    browser.open(server.url + "/?lang=en&dataset=five-points")
    browser.run(WATCH)
    until(lambda: of("#scene .js-plotly-plot", "style.opacity") == "1")
    assert not of("#too-old", "offsetHeight")

    of(BOX, "focus()")
    of(BOX, "select()")
    browser.type(TEXT)
    until(rss_is_right)
    assert of(BOX, "value") == TEXT

    before = of(SLIDER, "value"), of("#scene [data-mark=trial]", "outerHTML")
    browser.drag(across(SLIDER, 0.5, 0.85))
    until(lambda: of(SLIDER, "value") != before[0] and rss_is_right())
    until(lambda: of("#scene [data-mark=trial]", "outerHTML") != before[1])

    browser.drag(across("#scene", 0.9, -0.3))
    assert browser.run("getSelection().toString()") in ("", TEXT)

    browser.run("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 500))")
    (tmp_path / "page.png").write_bytes(browser.screenshot())
    box = of("#scene", "getBoundingClientRect().toJSON()")
    scene = Image.open(tmp_path / "page.png").convert("RGB")
    pixels = np.array(scene.crop([box[side] for side in ("left", "top", "right", "bottom")]), int)
    assert pixels.mean() > 180, "the scene is dark"
    assert (np.ptp(pixels, axis=2) > 60).sum() > 300, "the scene has no coloured vectors"
    assert browser.run("errors") == []


STRANDED = """[...document.querySelectorAll("p > .formula:not(.display)")].flatMap((formula) => {
    const [next, paragraph] = [formula.nextSibling, formula.parentNode];
    const text = next?.firstChild ?? next;
    if (!/^[，。；：、）]/.test(text?.data) || !formula.offsetWidth) return [];
    const sign = document.createRange();
    sign.setStart(text, 0);
    sign.setEnd(text, 1);
    const widths = Array.from({length: 90}, (_, k) => 150 + 3 * k).filter((width) => {
        paragraph.style.width = `${width}px`;
        const last = formula.querySelector(".katex-base:last-child").lastElementChild;
        const box = [...sign.getClientRects()].find(({width}) => width > 2);
        return box.left < last.getBoundingClientRect().right - 8;
    });
    return [[formula.dataset.tex, widths]];
})"""


def test_punctuation_after_a_formula_never_starts_a_line(browser, server):
    for page in ("/?view=equations&lang=zh", "/lessons/exercise/b?lang=zh"):
        browser.open(server.url + page)
        until(lambda: browser.run("!document.querySelector('[data-tex]:empty')"))
        browser.run("document.querySelectorAll('#step details').forEach((d) => d.open = true)")
        found = browser.run(STRANDED)
        assert found
        assert [tex for tex, widths in found if widths] == []
