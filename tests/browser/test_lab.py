"""The main path: bring a table, drag, and see the right numbers, whatever the network does."""

import math
import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import TWO_FRAMES, Server
from tests.samples import HOSTILE, random_table
from tests.workbooks import xlsx

TABLE = "height\tweight\n150\t52\n160\t57\n170\t68\n180\t71\n190\t86"
X = np.column_stack([np.ones(5), [150, 160, 170, 180, 190]])
Y = np.array([52, 57, 68, 71, 86])
SLIDER = "input[type=range][data-beta]"


def rss_at(beta):
    return pytest.approx(np.sum((Y - X @ beta) ** 2), rel=1e-10)


def upload(lab, raw, name="table.csv"):
    lab.page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": raw})
    return lab.settle()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_first_screen_needs_no_scrolling_and_no_other_host(lab, lang):
    asked = []
    lab.page.on("request", lambda request: asked.append(request.url))
    lab.open(lang=lang).solid()
    for part in ("#paste", "#examples", SLIDER, "#rss", "#reveal", "#cloud", "#scene", ".caption"):
        expect(lab.page.locator(part).last).to_be_in_viewport(ratio=1)
    assert all(url.startswith((lab.url, "data:")) for url in asked)
    assert lab.page.locator(".modebar").count() == 0


@pytest.mark.parametrize("latency", [0, 150])
def test_after_a_drag_the_rss_and_the_scene_are_those_of_the_sliders(lab, fit, latency):
    lab.open().paste(TABLE).solid()
    lab.slow_down(latency).slide(1, 0.7).slide(0, 0.4)
    sliders = lab.page.eval_on_selector_all(SLIDER, "all => all.map(s => s.valueAsNumber)")
    assert lab.beta == pytest.approx(sliders, rel=1e-9)
    assert lab.rss == rss_at(lab.beta)
    place = fit(data=TABLE, beta=",".join(map(repr, lab.beta)))["scene"]["trial"]
    mark = lab.page.locator("#scene [data-mark=trial]")
    drawn = [float(mark.get_attribute(name)) for name in ("cx", "cy")]
    assert math.dist(drawn, lab.figure("scene", f"figure.pen.toScreen({place})")) < 0.01


def test_a_late_reply_does_not_replace_a_newer_one(lab):
    held = []
    lab.open().paste(TABLE)
    lab.page.route("**/tick", lambda route: route.continue_() if held else held.append(route))
    lab.page.fill("[data-exact='1']", "0.3")
    lab.until("document.querySelector('.htmx-request')")
    lab.page.fill("[data-exact='1']", "0.9")
    lab.until("rss.dataset.beta.endsWith('0.9')")
    held[0].continue_()
    assert lab.settle().beta[1] == 0.9


def test_ticks_stop_overlapping_while_the_server_is_crowded(lab):
    held = []
    lab.open(data=TABLE).page.route("**/tick", lambda route: held.append(route))
    lab.page.locator("input[type=range]").first.focus()

    def at_once_after(headers):
        """How many ticks overlap once five have been answered with these headers."""
        for _ in range(5):
            lab.page.keyboard.press("ArrowRight")
            answer_all(headers)
        for _ in range(7):
            lab.page.keyboard.press("ArrowLeft")
            lab.page.evaluate(TWO_FRAMES)
        count = len(held)
        answer_all(headers)
        return count

    def answer_all(headers):
        while lab.page.evaluate(TWO_FRAMES) or held:
            reply = (route := held.pop(0)).fetch()
            route.fulfill(response=reply, headers=reply.headers | headers)

    assert at_once_after({"lab-crowded": "1"}) == 1
    assert at_once_after({}) == 5
    assert lab.settle().rss == rss_at(lab.beta) and not lab.is_stale


def test_the_best_fit_is_hidden_and_then_reached_exactly(lab, fit):
    lab.open(details=1).paste(TABLE)
    assert lab.page.locator("#cloud [data-mark=best]").count() == 0
    lab.page.click("#reveal")
    best = fit(data=TABLE)
    lab.until(f"rss.dataset.value == {best['rss']}")
    assert lab.settle().beta == best["beta"]
    assert lab.page.locator(".pull").all_inner_texts() == ["0", "0"]


def test_the_best_fit_stays_through_a_change_of_model_and_hides_for_a_new_table(lab, fit):
    lab.open(reveal=1).page.fill("#formula", "y ~ x - 1")
    lab.page.keyboard.press("Enter")
    assert lab.settle().beta == fit(intercept=0)["beta"]
    assert lab.paste(TABLE).page.locator("#cloud [data-mark=best]").count() == 0


def test_show_hides_every_part_that_it_does_not_name(lab):
    lab.open("/embed", show="readout")
    shown = [lab.page.is_visible(part) for part in ("#data", "#sliders", "#reveal", "#rss")]
    assert shown == [False, False, False, True]


@pytest.mark.parametrize("dataset", ["five-points", "simulated-1000x5"])
def test_katex_is_fetched_only_for_a_view_with_formulas(lab, dataset):
    fetched = []
    lab.page.on("request", lambda request: fetched.append(request.url))
    lab.open(dataset=dataset, reveal=1).solid()
    assert not [url for url in fetched if "katex" in url]
    lab.page.select_option("[data-slot='0']", "equations")
    lab.until("document.querySelector('[data-view=equations] .katex')")


def test_a_library_that_could_not_be_fetched_is_asked_for_again(lab):
    libraries = re.compile("/vendor/(katex|plotly)/")
    lab.page.route(libraries, lambda route: route.abort())
    with lab.page.expect_event("requestfailed", lambda request: "plotly" in request.url):
        lab.page.goto(f"{lab.url}/?view=equations&view=projection")
    lab.page.unroute(libraries)
    lab.settle().solid()
    assert "KaTeX" in lab.page.locator(".katex").first.evaluate("e => getComputedStyle(e).font")


def test_long_numbers_stay_within_the_readout(lab):
    lab.open(dataset="penguins", reveal=1, beta="-1600,36,-25")
    assert lab.page.evaluate("readout.scrollWidth - readout.clientWidth") == 0


def test_the_gauge_of_a_column_far_from_zero_shows_a_wrong_slope(lab):
    lab.open(data="year,y\n2001,1\n2002,3\n2003,2\n2004,6", beta="3,0", details=1)
    gauges = "all => all.map(gauge => +gauge.style.getPropertyValue('--value'))"
    correlation = np.corrcoef([1, 2, 3, 4], [1, 3, 2, 6])[0, 1]
    assert lab.page.eval_on_selector_all(".gauge", gauges) == pytest.approx([0, correlation], 1e-3)


def test_a_pivoting_slope_keeps_the_height_at_the_mean(lab):
    before = lab.open().paste(TABLE).beta
    after = lab.slide(1, 0.8).beta
    assert after[1] != before[1]
    assert X.mean(axis=0) @ after == pytest.approx(X.mean(axis=0) @ before)


def test_bad_input_keeps_its_text_and_the_picture_in_either_language(lab):
    rss, bad = lab.open().paste(TABLE).rss, TABLE.replace("68", "6o")
    expect(lab.paste(bad).page.locator("[role=alert]")).to_contain_text("6o")
    lab.page.click("#language")
    expect(lab.page.locator("[role=alert]")).to_contain_text("行")
    assert (lab.settle().page.input_value("#paste"), lab.rss) == (bad, rss)
    lab.page.click("[data-answer*=missing]")
    expect(lab.page.locator("[role=alert]")).to_have_count(0)
    expect(lab.page.locator("#notes")).to_contain_text("3")


def test_switching_language_loses_nothing(lab):
    beta = lab.open().paste(TABLE).slide(1, 0.8).beta
    lab.page.click("#language")
    expect(lab.page.locator("html")).to_have_attribute("lang", "zh")
    assert (lab.settle().beta, lab.page.input_value("#paste")) == (beta, TABLE)


def test_numbers_go_stale_without_the_server_and_recover_after_its_restart(new_lab):
    with Server() as server:
        lab = new_lab(server.url).open().paste(TABLE)
        server.stop()
        lab.page.fill("[data-exact='1']", "0.75")
        expect(lab.page.locator(".status.stale")).to_be_visible()
        server.start()
        lab.until("rss.dataset.beta.endsWith(',0.75')")
        expect(lab.page.locator(".status.stale")).to_be_hidden()
        assert lab.rss == rss_at(lab.beta)


def test_an_upload_in_gbk_and_another_encoding_for_it(lab):
    upload(lab.open(), "身高,体重\n150,52\n160,57\n170,68".encode("gbk"))
    assert lab.page.input_value("#formula") == "体重 ~ 身高"
    upload(lab, "身長,体重\n150,52\n160,57\n170,68".encode("shift_jis"))
    lab.page.select_option("select[name=encoding] >> visible=true", "shift_jis")
    expect(lab.page.locator("#formula")).to_have_value("体重 ~ 身長")


def test_a_workbook_and_its_other_sheet(lab):
    rows = [[1, 2], [2, 3], [3, 5], [4, 4]]
    upload(lab.open(), xlsx(one=[["a", "b"], *rows], two=[["c", "d"], *rows]), "book.xlsx")
    assert lab.page.input_value("#formula") == "b ~ a"
    lab.page.select_option("select[name=sheet]", "two")
    expect(lab.page.locator("#formula")).to_have_value("d ~ c")


def test_a_dropped_file(lab):
    lab.open().page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "a.tsv"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        TABLE,
    )
    expect(lab.page.locator("#paste")).to_have_value(TABLE)
    assert lab.settle().rss == rss_at(lab.beta)


def test_a_large_table_is_fitted_and_one_past_the_limit_is_refused(lab):
    upload(lab.open(), random_table(10_000, 9).encode())
    assert len(lab.slide(1, 0.8).beta) == 10
    upload(lab, b"1,2\n" * 3_000_000)
    expect(lab.page.locator("[role=alert]")).to_contain_text("10 MB")
    assert len(lab.beta) == 10


def test_the_pickers_build_the_model(lab):
    page = lab.open(dataset="penguins").page
    page.click("#predictors")
    page.check("#terms input[value=species]")
    page.uncheck("#terms input[value=bill_length_mm]")
    page.click("#term-add")
    page.uncheck("#set-intercept")
    page.keyboard.press("Escape")
    names = lab.settle().page.eval_on_selector_all(".term .name", "all => all.map(e => e.title)")
    levels = [f"species={name}" for name in ("Adelie", "Chinstrap", "Gentoo")]
    assert names == ["flipper_length_mm", *levels, "flipper_length_mm^2"]


def test_the_grid_edits_adds_deletes_and_undoes(lab):
    page = lab.open().paste(TABLE).page
    page.click("#open-grid")
    page.fill("#whole-grid [data-cell='2'][data-column=weight]", "60")
    page.keyboard.press("Enter")
    lab.settle().page.click("#add-row")
    for column, value in (("height", "200"), ("weight", "90")):
        lab.settle().page.fill(f"#whole-grid [data-cell='6'][data-column={column}]", value)
        page.keyboard.press("Tab")
    lab.settle().page.click("[data-delete-row='1']")
    rows = lab.settle().page.input_value("#paste").replace("\t", ",").split()
    assert rows == ["height,weight", "160,60", "170,68", "180,71", "190,86", "200,90"]
    for _ in range(5):
        lab.settle().page.click("#whole-grid [data-undo]")
    assert lab.settle().page.input_value("#paste") == TABLE
    assert lab.rss == rss_at(lab.beta)


def test_typing_a_table_slowly_loses_no_character(lab):
    lab.open().page.fill("#paste", "")
    for line in TABLE.replace("\t", ",").splitlines():
        lab.page.locator("#paste").press_sequentially(line + "\n", delay=10)
        time.sleep(0.13)
    lab.until("document.querySelector('#open-grid').textContent.includes('5')")
    assert lab.settle().page.input_value("#paste").split() == TABLE.replace("\t", ",").split()
    assert lab.rss == rss_at(lab.beta)


def test_a_hostile_name_stays_text(lab):
    lab.open(view=["scatter", "equations"]).paste(f"{HOSTILE}\tb\n1\t2\n2\t3\n3\t5")
    assert lab.page.locator(".term .name").last.get_attribute("title") == HOSTILE
    assert lab.page.locator("#lab img, .katex-error").count() == 0
