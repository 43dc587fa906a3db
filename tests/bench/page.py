"""What a user waits for in the page, at every size, in Chromium at 1280 × 720."""

import contextlib

from playwright.sync_api import sync_playwright

from tests.bench.common import SIZES, fresh_table, print_sizes, rested
from tests.bench.visit import drag_rate
from tests.browser.driver import LabPage, Server, launch
from tests.workbooks import as_rows, xlsx
from webapp.views import VIEWS

# From the user's event to the end of the first frame after `until` holds.
STOPWATCH = """until => {
    window.lap = new Promise(resolve => {
        let began;
        for (const type of ["change", "click", "paste"])
            addEventListener(type, () => began ??= performance.now(), {capture: true, once: true});
        const stop = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
        if (until.startsWith("lab:")) return document.addEventListener(until, stop, {once: true});
        const timer = setInterval(() => document.querySelector(until) && stop(clearInterval(timer)), 2);
    });
}"""
# Moves a slider once a frame, and counts the frames that show a new reply.
RATE = """async ([selector, seconds]) => {
    const slider = document.querySelector(selector), began = performance.now();
    let [frames, updates, fresh] = [0, 0, 0];
    document.addEventListener("lab:live", () => { fresh = 1; });
    while (performance.now() - began < 1000 * seconds) {
        const share = 0.35 + Math.abs(frames++ % 60 - 30) / 100;
        slider.value = +slider.min + share * (slider.max - slider.min);
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        await new Promise(requestAnimationFrame);
        [updates, fresh] = [updates + fresh, 0];
    }
    return updates / seconds;
}"""
BETA = "input[type=range][data-beta]"


@contextlib.contextmanager
def open_lab():
    with Server() as server, sync_playwright() as playwright:
        rested(server)
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 720})
        yield LabPage(page, server.url)


def rest(lab):
    """Wait until Plotly has drawn each 3D figure, so that it is not timed with the next thing."""
    lab.settle().until("!document.querySelector('.space > div[style*=\"opacity: 0\"]')")
    lab.page.wait_for_timeout(300)
    return lab


def rate(lab, slider=BETA, seconds=2):
    return rest(lab).page.evaluate(RATE, [slider, seconds])


def point_rate(lab):
    first_point = """[figure.spec.marks, figure.live].flat().filter(mark => mark.name === "points")
        .map(({p}) => p[0].map ? p[0] : p.map(name => figure.pen.series[name][0]))[0]"""
    return drag_rate(lab, lab.place(rest(lab).figure("cloud", first_point)), (0, 40))


def time_size(lab, rows, columns):
    page = lab.open().page

    def ms(action, until="lab:live"):
        rest(lab).page.evaluate(STOPWATCH, until)
        action()
        return page.evaluate("lap")

    def upload(raw):
        file = {"name": "table", "mimeType": "text/plain", "buffer": raw}
        return ms(lambda: page.set_input_files("#file", file))

    pasted = fresh_table(rows, columns)
    times = {
        "Upload xlsx": upload(xlsx(a=as_rows(fresh_table(rows, columns)))),
        "Upload CSV": upload(fresh_table(rows, columns).encode()),
        "Paste": ms(lambda: lab.paste(pasted)),
    }
    rates = {"β slider": rate(lab), "A point": point_rate(lab)}
    for view in [name for name in VIEWS if name != "projection"][::-1]:
        times[f"Open `{view}`"] = ms(lambda view=view: page.select_option("[data-slot='0']", view))
        if view == "penalty":
            rates["λ slider"] = rate(lab, "#set-ridge")
    times["Share dialog"] = ms(lambda: page.click("#open-share"), "#dialog[open] #share")
    lab.open("/lessons/exercise/b")
    times["Paste in a lesson"] = ms(lambda: lab.paste(pasted))
    times["Check an answer"] = ms(lambda: page.click("#check"), "#verdict > *")
    times["Next step"] = ms(lambda: page.click("[rel=next]"))
    return times, rates


def main():
    with open_lab() as lab:
        times, rates = zip(*(time_size(lab, *size) for size in SIZES), strict=True)
    print_sizes("Page, ms", times)
    print_sizes("Updates a second", rates)
