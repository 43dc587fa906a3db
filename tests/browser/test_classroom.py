"""A room with a phone on a bad network, and a talk from its first slide to its link."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import PATIENT, PHONE, drag_line, shows, teach
from tests.classroom.rules import TABLE


def test_one_click_opens_a_room_and_an_unsent_line_survives_a_reload(lab, new_lab):
    teach(lab.open(), "#open-room")
    code = lab.page.inner_text("#code")
    phone = new_lab(**PHONE)
    phone.page.route("**/answers*", lambda route: route.abort())
    phone.page.goto(f"{phone.url}/r?code={code.lower()}")
    drag_line(phone, 60, 200)
    held = phone.page.input_value("[name=height1]")
    phone.page.reload()
    shows(phone, "#receipt", "Sending")
    assert phone.page.input_value("[name=height1]") == held
    phone.page.unroute("**/answers*")
    shows(lab, "#count", "1")

    # The presenter takes the same room to another table, and the phone follows.
    teach(lab.open(dataset="three-points"), "#open-room")
    lab.page.click("#move-room")
    shows(lab, "#code", code)
    shows(lab, "#count", "0")
    shows(phone, "#receipt", "when you let go")


def add_slide(lab, caption):
    teach(lab, "#add-to-talk")
    shows(lab, "#talk-adding h2", "Added")
    lab.page.fill("#new-caption", caption)
    lab.page.keyboard.press("Escape")


def test_a_talk_is_made_edited_presented_and_shared(lab, new_lab):
    page, captions = lab.page, lab.page.locator(".choose span")
    add_slide(lab.open(dataset="three-points", view="scatter", reveal=1), "Three points")
    add_slide(lab.open(data=TABLE, view="scatter", beta="2,0.5"), "<b>Guess</b>")
    guess = lab.rss
    lab.open("/talk")
    captions.nth(1).click()
    page.click("[data-slide=up]")
    page.fill("[name=notes]", "Ask the room")
    captions.nth(1).click()
    page.click("[data-slide=up]")
    page.dblclick("[data-slide=delete]")
    expect(captions).to_have_text(["<b>Guess</b>"])
    page.click("#undo-talk")
    page.click("#undo-talk")
    lab.settle().paste("x,y\n1,7\n2,9\n3,8")
    page.reload()
    expect(captions).to_have_text(["<b>Guess</b>", "Three points"], **PATIENT)
    expect(page.locator("textarea[name=data]")).to_have_value("x,y\n1,7\n2,9\n3,8", **PATIENT)

    page.click("#share-talk")
    with page.expect_download() as saved:
        page.click("#save-talk")
    talk = json.loads(saved.value.path().read_text())
    assert (talk["tables"], talk["slides"][0]["notes"]) == ([TABLE], "Ask the room")

    other = new_lab()
    other.page.goto(page.input_value("#talk-link"))
    other.until("document.querySelector('output#rss').dataset.beta === '2.0,0.5'")
    assert other.rss == pytest.approx(guess)
    other.page.click("#present")
    expect(other.page.locator("#outline")).to_be_hidden()
    assert other.page.evaluate("Boolean(document.fullscreenElement)")
    best = other.page.locator("[data-mark=best]")
    for key, caption, revealed in [
        ("PageDown", "<b>Guess</b>", 1),
        ("PageDown", "Three points", 1),
        ("F5", "Three points", 1),
        ("PageUp", "<b>Guess</b>", 1),
        ("PageUp", "<b>Guess</b>", 0),
    ]:
        other.page.reload() if key == "F5" else other.page.keyboard.press(key)
        shows(other, "#slide-caption", caption)
        expect(best).to_have_count(revealed, **PATIENT)
    assert other.settle().rss == pytest.approx(guess)

    # Editing a demonstration, or opening a file, leaves one's own talk as it was.
    lab.open("/talks/right-angle")
    page.fill(".editor [name=caption]", "Mine now")
    page.click("#list-talks")
    page.set_input_files("#talk-file", saved.value.path())
    expect(captions).to_have_count(2)
    page.click("#list-talks")
    expect(page.locator("[data-talk=open]")).to_have_text(
        ["Untitled talk (2)", "Fifteen minutes: the right angle (4)", "Untitled talk (2)"]
    )
