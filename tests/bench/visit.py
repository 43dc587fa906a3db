"""One visitor in Chromium: the first visit, each kind of drag, and a key press."""

import contextlib
import statistics
import time

from playwright.sync_api import sync_playwright

from tests.bench.common import print_table, report, rested
from tests.browser.driver import LabPage, Server, launch

SLIDER = "input[type=range][data-beta]"
# From the moment that a slider is on the page, it is moved until RSS follows.
IMPATIENT = f"""{{
    let first, moves = 0;
    const timer = setInterval(() => {{
        const [slider, rss] = ["{SLIDER}", "output#rss"].map(s => document.querySelector(s));
        if (!slider || !rss) return;
        first ??= rss.dataset.value;
        if (rss.dataset.value !== first) return clearInterval(timer), window.answered = performance.now();
        slider.value = +slider.min + (0.7 + moves++ % 2 / 10) * (slider.max - slider.min);
        slider.dispatchEvent(new Event("input", {{bubbles: true}}));
    }}, 10);
}}"""
PLOTLY_DRAWN = """{
    const timer = setInterval(() => {
        if (document.querySelector("#scene .js-plotly-plot")?.style.opacity !== "1") return;
        clearInterval(timer);
        requestAnimationFrame(() => setTimeout(() => window.drawn = performance.now()));
    }, 10);
}"""
# Counts the frames in which RSS is new. The scene is drawn from the same reply.
COUNT_UPDATES = """seconds => { window.counted = (async () => {
    const began = performance.now(), rss = () => document.querySelector("output#rss").dataset.value;
    let [updates, last] = [0, rss()];
    while (performance.now() - began < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        updates += last !== (last = rss());
    }
    return updates / seconds;
})() }"""
TIME_KEY = """() => { window.timed = new Promise(resolve => addEventListener("keydown", event => {
    const mark = () => document.querySelector("#scene [data-mark=trial]").outerHTML, before = mark();
    const look = () => mark() === before ? requestAnimationFrame(look)
        : setTimeout(() => resolve(performance.now() - event.timeStamp));
    requestAnimationFrame(look);
}, {capture: true, once: true})) }"""


@contextlib.contextmanager
def new_browser(playwright, server):
    with contextlib.closing(launch(playwright)) as browser:
        yield LabPage(browser.new_page(viewport={"width": 1280, "height": 720}), server.url)


def throttle(lab, round_trip_ms, megabits=None):
    session = lab.page.context.new_cdp_session(lab.page)
    session.send("Network.enable")
    speed = megabits * 125_000 if megabits else -1
    conditions = {"latency": round_trip_ms, "downloadThroughput": speed, "uploadThroughput": speed}
    session.send("Network.emulateNetworkConditions", {"offline": False, **conditions})
    return session


def first(runs=3):
    def on_loopback(lab):
        sizes = []
        throttle(lab, 0).on(
            "Network.loadingFinished", lambda e: sizes.append(e["encodedDataLength"])
        )
        lab.page.add_init_script(PLOTLY_DRAWN)
        lab.open().until("window.drawn")
        return len(sizes), sum(sizes) / 1000, lab.page.evaluate("drawn")

    def on_a_slow_network(lab):
        lab.page.wait_for_timeout(1000)  # The browser has only just started.
        throttle(lab, 200, 4)
        lab.page.add_init_script(IMPATIENT)
        lab.page.goto(lab.url, wait_until="commit")
        lab.until("window.answered")
        return (lab.page.evaluate("answered"),)

    medians = []
    with Server() as server, sync_playwright() as playwright:
        for visit in (on_loopback, on_a_slow_network):
            results = []
            for _ in range(runs):
                with new_browser(playwright, rested(server)) as lab:
                    results.append(visit(lab))
            medians += map(statistics.median, zip(*results, strict=True))
    names = (
        "Requests",
        "kB",
        "To Plotly's scene, ms",
        "First slider answered at 200 ms, 4 Mbit/s, ms",
    )
    report("A first visit", dict(zip(names, medians, strict=True)))


def drag_rate(lab, place, towards, seconds=2):
    """Scene updates a second while the mouse goes to and fro between two places."""
    mouse, (x, y), (dx, dy) = lab.page.mouse, place, towards
    mouse.move(x, y)
    mouse.down()
    began, counting = time.monotonic(), False
    while (passed := time.monotonic() - began) < seconds + 0.6:
        share = 0.15 + abs(passed % 2 - 1)
        mouse.move(x + share * dx, y + share * dy)
        if passed > 0.5 and not counting:  # By now the first replies have come.
            lab.page.evaluate(COUNT_UPDATES, seconds)
            counting = True
    mouse.up()
    return lab.page.evaluate("counted")


def middle_of(lab, selector):
    box = lab.page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drags():
    handles = {
        "A slider": lambda lab: middle_of(lab, SLIDER),
        "Xβ": lambda lab: middle_of(lab, "#scene [data-mark=trial]"),
        "The line": lambda lab: lab.place((3.5, lab.beta[0] + 3.5 * lab.beta[1])),
        "A point": lambda lab: lab.place(lab.points()[1]),
    }

    def rates(lab, round_trip_ms):
        session, found = throttle(lab, round_trip_ms), {}
        for name, place in handles.items():
            before = lab.open(dataset="five-points").solid().rss
            found[name] = drag_rate(lab, place(lab), (60, 0) if name == "A slider" else (40, -40))
            assert lab.settle().rss != before, f"{name} was not dragged"
        session.detach()
        return found

    def key_press(lab):
        lab.page.evaluate(TIME_KEY)
        lab.page.keyboard.press("ArrowRight")
        taken = lab.page.evaluate("timed")
        lab.page.wait_for_timeout(120)
        return taken

    with Server() as server, sync_playwright() as p, new_browser(p, rested(server)) as lab:
        lab.open().solid().page.locator(SLIDER).first.focus()
        key = statistics.median(key_press(lab) for _ in range(15))
        results = [rates(lab, round_trip_ms) for round_trip_ms in (0, 50, 200)]
    rows = {name: [result[name] for result in results] for name in results[0]}
    print_table("Scene updates a second", ["Loopback", "50 ms", "200 ms"], rows)
    report("A key press", {"To the scene, ms": key})
