"""Homework from the teacher's link to the CSV, and a step's result in the page around it."""

import csv
import io

from playwright.sync_api import expect

from tests.course.keys import right_form
from tests.course.test_course import STEPS
from tests.course.test_homework import table_of


def start(lab, link, student):
    lab.page.goto(link)
    lab.page.fill("#student", student)
    lab.page.keyboard.press("Enter")
    return arrive(lab, "line/slope")


def arrive(lab, place):
    expect(lab.page.locator("#step")).to_have_attribute("data-step", place)
    lab.until("!document.body.matches('.is-opening')")
    return lab.settle().page


def fill(page, selector, texts):
    for field, text in zip(page.locator(selector).all(), texts, strict=True):
        field.fill(text)


def hand_in(page):
    page.locator("[data-hand-in]").click()
    return page.input_value("#hand-in-code")


def test_homework_goes_from_link_to_csv(new_lab):
    teacher = new_lab().open("/homework").page
    teacher.check("[name=lessons][value=line]")
    link = teacher.input_value("#homework-link")

    student = "王小明"
    sums, line = (
        right_form(place, STEPS[place], table_of(student, place))
        for place in ("line/slope", "line/means")
    )
    page = start(lab := new_lab(), link, student)
    fill(page, "[name=answer]", sums["answer"])
    page.reload()
    expect(arrive(lab, "line/slope").locator("[name=answer]").last).to_have_value(sums["answer"][1])
    page.click("#check")
    expect(page.locator(".pips .done")).to_have_count(1)
    page.click("[rel=next]")
    beta = line["beta"].split(",")
    arrive(lab, "line/means").fill("[data-exact='1']", beta[1])
    lab.settle().page.fill("[data-exact='0']", beta[0])
    lab.settle().page.click("[rel=next]")
    arrive(lab, "line/plane").check("[name=answer][value='1']")
    page.click("#other-language")
    expect(page.locator("#check")).to_have_text("检查")
    expect(page.locator("[name=answer][value='1']")).to_be_checked()

    start(lab, link, student).click("[rel=next]")  # A later visit finds every answer.
    arrive(lab, "line/means").click("#check")
    expect(page.locator("[data-passed]")).to_be_visible()
    right = hand_in(page)

    fill(start(lab, link, "=copier"), "[name=answer]", sums["answer"])
    page.click("#check")
    expect(page.locator(".verdict.wrong")).to_be_visible()
    expect(page.locator("#give-up")).to_have_count(0)
    wrong = hand_in(page)

    teacher.fill("#codes", "\n".join([right, wrong, right[:-12], wrong]))
    teacher.reload()
    teacher.click("#mark-codes")
    expect(teacher.locator(".marks tbody td:first-of-type")).to_have_text(["3/3", "0/3"])
    expect(teacher.locator("[data-status=damaged]")).to_contain_text(f"Line 3 · {student}")
    expect(teacher.locator("[data-status=repeated]")).to_contain_text("line 2")
    with teacher.expect_download() as download:
        teacher.click("#marks-csv")
    rows = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [row[:7] for row in rows] == [
        ["student", "status", "score", "out_of", "line/slope", "line/means", "line/plane"],
        [student, "ok", "3", "3", "1", "1", "1"],
        ["'=copier", "ok", "0", "3", "0", "", ""],
        [student, "damaged", "", "", "", "", ""],
        ["'=copier", "repeated", "", "", "", "", ""],
    ]


def test_an_embedded_step_posts_its_result_and_works_without_storage(lab, tmp_path):
    (host := tmp_path / "index.html").write_text(
        "<script>results = []; onmessage = e => e.data.subject && results.push(e.data)</script>"
        f'<iframe src="{lab.url}/homework/hat/trace?student=s7&embed=1" width="1200" height="640"'
        ' sandbox="allow-scripts"></iframe>'
    )
    lab.page.goto(host.as_uri())
    frame = lab.page.frame_locator("iframe")
    expect(frame.locator("#not-kept")).to_be_visible()
    for count, answers in enumerate((["2", "4"], ["2", "3"]), 1):
        fill(frame, "[name=answer]", answers)
        frame.locator("#check").click()
        lab.until(f"results.length === {count}")
    common = {"subject": "ols-lab.result", "version": 1, "step": "hat/trace", "student": "s7"}
    assert lab.page.evaluate("results") == [
        {**common, "passed": False, "gave_up": False, "answers": ["2", "4"]},
        {**common, "passed": True, "gave_up": False, "answers": ["2", "3"]},
    ]
    frame.locator("[data-hand-in]").click()
    expect(frame.locator("#dialog")).to_contain_text("1 of 3")
