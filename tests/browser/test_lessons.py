import html
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.course.keys import right_form
from tests.course.test_course import STEPS
from tests.samples import as_csv


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the Tab key never reaches {selector}")


def answer(keys, first, second):
    keys.type(first)
    keys.press("Tab")
    keys.type(second)
    keys.press("Enter")


def enter(lab, selector):
    tab_to(lab.page, selector)
    lab.page.keyboard.press("Enter")
    lab.settle()


def test_a_lesson_is_finished_by_keyboard_and_remembered(lab):
    page, keys = lab.open("/lessons/line").page, lab.page.keyboard
    passed = page.locator("[data-passed]")
    tab_to(page, "[name=answer]")
    answer(keys, "10", "18/2")
    expect(passed).to_be_visible()

    enter(lab, "[rel=next]")
    expect(page.locator("#step")).to_have_attribute("data-step", "line/means")
    enter(lab.settle(), "#check")
    expect(page.locator("#verdict")).not_to_be_empty()
    expect(passed).to_have_count(0)
    best = right_form("line/means", STEPS["line/means"])["beta"].split(",")
    for j, value in enumerate(best):
        tab_to(page, f"[data-exact='{j}']")
        keys.type(value)
    enter(lab, "#check")
    expect(passed).to_be_visible()

    enter(lab, "[rel=next]")
    expect(page.locator("#step")).to_have_attribute("data-step", "line/plane")
    tab_to(page, "[name=answer]")
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(passed).to_be_visible()
    expect(lab.open("/lessons").page.locator(".done")).to_have_count(3)


def test_progress_saved_in_format_1_is_shown(lab):
    saved = '["line/means","line/plane"]'
    lab.page.add_init_script(f"localStorage.setItem('ols-lab:progress:1', '{saved}')")
    expect(lab.open("/lessons").page.locator(".done")).to_have_count(2)


def test_own_points_last_through_the_exercise_a_reload_and_a_change_of_language(lab):
    points, page = "x,y\n0,1\n1,1\n2,4", lab.page
    lab.open("/lessons/exercise").paste(points).page.click("[rel=next]")
    expect(page.locator("#step")).to_have_attribute("data-step", "exercise/b")
    lab.settle().page.reload()
    lab.settle().page.click("#other-language")
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    assert lab.settle().page.input_value("#paste") == points
    page.focus("[name=answer]")
    answer(page.keyboard, "3/2", "1/2")
    expect(page.locator("[data-passed]")).to_be_visible()


@pytest.mark.parametrize("rows", [5, 300, 6000], ids=["query", "packed", "held"])
def test_an_own_table_of_any_size_keeps_its_model_wherever_the_learner_goes(lab, new_lab, rows):
    numbers, page = np.random.default_rng(rows).normal(size=(rows, 3)), lab.page
    expected = pytest.approx(np.polyfit(numbers[:, 1], numbers[:, 2], 1)[::-1])

    def best(lab):
        lab.until("!document.body.matches('.is-opening')")
        return lab.settle().page.evaluate("JSON.parse(payload.textContent).sliders.best")

    lab.open("/lessons/exercise/c").paste(as_csv(numbers[:, :2], numbers[:, 2]))
    page.click("#predictors")
    page.locator("#terms [name=x]").first.uncheck()
    page.keyboard.press("Escape")
    lab.settle().page.click("[rel=next]")
    expect(page.locator("#step")).to_have_attribute("data-step", "exercise/d")
    assert best(lab) == expected
    page.click("#theme")
    lab.settle().page.reload()
    assert best(lab.settle()) == expected
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.click("#other-language")
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    assert best(lab.settle()) == expected
    lab.until("location.search.includes('lang=zh')")  # The embed code is written with the address.
    code = page.input_value("#step-embed")
    assert bool(code) == (rows < 6000)
    if code:
        (other := new_lab()).page.goto(html.unescape(re.search('src="(.*?)"', code)[1]))
        assert best(other.settle()) == expected
    page.click("[rel=next]")
    expect(page.locator("#step")).to_have_attribute("data-step", "exercise/practice")
    lab.settle().page.go_back()
    expect(page.locator("#step")).to_have_attribute("data-step", "exercise/d")
    assert best(lab) == expected


def test_own_points_outlast_practice_going_back_and_an_undone_reset(lab):
    points, page = "x,y\n0,1\n1,1\n2,4", lab.page

    def arrive(step):
        expect(page.locator("#step")).to_have_attribute("data-step", f"exercise/{step}")
        return lab.settle().page.input_value("#paste")

    lab.open("/lessons/exercise/c").page.click("[rel=next]")
    arrive("d")
    lab.paste(points).page.go_back()
    assert arrive("c") == points
    page.click("[data-progress='exercise/practice']")
    assert arrive("practice") != points
    page.click("[rel=prev]")
    assert arrive("d") == points
    page.click("#check")
    expect(page.locator("#verdict")).not_to_be_empty()
    page.click("#reset-lab")
    assert arrive("d") != points
    expect(page.locator("#verdict")).to_be_empty()
    page.click("#data [data-undo]")
    assert arrive("d") == points


def test_a_table_that_could_not_travel_is_missed_aloud_and_back_keeps_one_language(lab, new_lab):
    numbers, page = np.random.default_rng(3).normal(size=(6000, 3)), lab.page
    lab.open("/lessons/exercise").paste(as_csv(numbers[:, :2], numbers[:, 2]))
    lab.until("location.hash === '#held'")
    for address in (page.url, page.get_attribute("#full-lab", "href")):
        (other := new_lab()).page.goto(address)
        expect(other.page.locator("#alert")).to_contain_text("too large to travel")
    page.click("[rel=next]")
    expect(page.locator("#step")).to_have_attribute("data-step", "exercise/b")
    page.click("#other-language")
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    lab.settle().page.go_back()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("#open-grid")).to_contain_text("6000")
    rss = lab.settle().slide(1, 0.7).rss
    page.click("#full-lab")
    expect(page.locator("#step")).to_have_count(0)
    expect(page.locator("#open-grid")).to_contain_text("6000")
    assert lab.settle().rss == pytest.approx(rss)
    page.reload()
    expect(page.locator("#open-grid")).to_contain_text("6000")


def test_a_reload_keeps_the_theme_and_an_example_chosen_in_the_exercise(lab):
    page = lab.open("/lessons/exercise").page
    page.select_option("#examples", "anscombe-1")
    lab.settle().page.click("[rel=next]")
    expect(page.locator("#step")).to_have_attribute("data-step", "exercise/b")
    lab.settle().page.click("#theme")
    lab.settle().page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#examples")).to_have_value("anscombe-1")


def test_new_numbers_have_their_own_address(lab):
    first = lab.open("/lessons/exercise/practice").page.input_value("#paste")
    lab.page.click("#new-numbers")
    expect(lab.page.locator("#paste")).not_to_have_value(first)
    second = lab.settle().page.input_value("#paste")
    lab.page.reload()
    assert lab.settle().page.input_value("#paste") == second
    lab.page.go_back()
    expect(lab.page.locator("#paste")).to_have_value(first)


def test_own_points_and_the_theme_outlast_the_course_page_a_reload_on_practice_and_print(lab):
    points, page = "x,y\n10,1\n11,1\n12,4", lab.page
    lab.open("/lessons/exercise/d").paste(points).page.click("#theme")
    lab.settle().page.click("#course-bar a[href*='/lessons?']")
    expect(page.locator("#carry-on")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.click("[data-progress='exercise/practice']")
    expect(page.locator("#new-numbers")).to_be_visible()
    page.reload()
    lab.until("document.querySelector('#sliders') && !document.body.matches('.is-opening')")
    lab.settle().page.click("[rel=prev]")
    expect(page.locator("#paste")).to_have_value(points)
    page.click("#handout")
    expect(page.locator(".printed").first).to_contain_text(re.compile(r"x\s*10\s*11\s*12"))


def test_a_change_of_language_keeps_the_sliders_and_what_was_typed(lab):
    page = lab.open("/lessons/exercise/b").page
    page.locator("[name=answer]").last.fill("13/10")
    page.fill("[data-exact='1']", "0.75")
    lab.settle().page.click("#other-language")
    expect(page.locator("#check")).to_have_text("检查")
    expect(page.locator("[name=answer]").last).to_have_value("13/10")
    assert lab.settle().beta[1] == 0.75


def test_the_nearest_point_is_hidden_until_the_task_is_done(lab):
    page = lab.open("/lessons/projection/nearest").page
    expect(page.locator("#scene [data-point=y]")).to_have_count(1)
    expect(page.locator("#paste")).to_be_hidden()
    page.click("#check")
    expect(page.locator("#give-up")).to_be_visible()
    expect(page.locator("#scene [data-point=y_hat]")).to_have_count(0)
    page.click("#give-up")
    expect(page.locator("#scene [data-point=y_hat]")).to_have_count(1)
    assert lab.settle().rss == pytest.approx(3.5)
