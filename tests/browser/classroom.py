"""A presenter and three phones go through all three questions, on one server or on several."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.classroom.rules import TABLE, VOTE, X, Y

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
PATIENT = {"timeout": 30_000}


def teach(lab, button):
    """Press one of the buttons in the header's Teach menu."""
    lab.page.locator("details", has=lab.page.locator(button)).locator("summary").click()
    lab.page.click(button)


def drag_line(phone, left, right):
    """Raise each end of the line by so many px."""
    expect(phone.page.locator("[data-mark=handle]")).to_have_count(2, **PATIENT)
    box = phone.page.locator("#own").bounding_box()
    bottom = box["y"] + box["height"] - 30
    session = phone.page.context.new_cdp_session(phone.page)
    for share, rise in ((0.2, left), (0.85, right)):
        x = box["x"] + share * box["width"]
        for kind, ys in (("Start", [0]), ("Move", [rise / 2]), ("Move", [rise]), ("End", [])):
            points = [{"x": x, "y": bottom - y} for y in ys]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )


def shows(lab, selector, text):
    expect(lab.page.locator(selector)).to_contain_text(text, **PATIENT)


def rss_on(phone):
    """The RSS of the line that the phone's form holds, worked out here."""
    handles = phone.page.locator(".height input").evaluate_all(
        "inputs => inputs.map(input => [Number(input.dataset.x), input.valueAsNumber])"
    )
    return ((Y - np.polyval(np.polyfit(*np.transpose(handles), 1), X)) ** 2).sum()


def lecture(new_lab, servers):
    """The presenter uses the first server, and the phones take turns. The last is restarted."""
    presenter = new_lab(servers[0].url).open(data=TABLE)
    screen = presenter.page
    screen.on("dialog", lambda question: question.accept())
    teach(presenter, "#open-room")
    shows(presenter, "#will-store", "stores your table")
    screen.click("#new-room")
    code = screen.inner_text("#code")
    key = screen.evaluate("JSON.parse(localStorage['ols-lab.rooms'])[0].key")
    phones = [new_lab(servers[k % len(servers)].url, **PHONE) for k in range(1, 4)]
    for phone in phones:
        phone.page.goto(f"{phone.url}/r/{code}")

    # Guess the line. The third phone answers while its server is down, and cannot be told so.
    drag_line(phones[0], 40, 280)
    drag_line(phones[1], 150, 150)
    shows(presenter, "#count", "2")
    expect(phones[2].page.locator("[data-mark=handle]")).to_have_count(2, **PATIENT)
    servers[-1].stop()
    drag_line(phones[2], 250, 60)
    expect(phones[2].page.locator("#offline")).to_be_visible(**PATIENT)
    shows(phones[2], "#receipt", "Sending")
    servers[-1].start()
    shows(presenter, "#count", "3")
    expected = [rss_on(phone) for phone in phones]
    phones[0].page.reload()
    shows(phones[0], "#receipt", "Sent")
    assert rss_on(phones[0]) == pytest.approx(expected[0])
    expect(screen.locator("[data-mark=guess]")).to_have_count(3)
    expect(screen.locator("[data-mark=best]")).to_have_count(0)
    presenter.drag("#class-floor", (0.5, 0.8), (0.6, 0.8), steps=2)
    screen.keyboard.press("PageDown")
    shows(presenter, "#moral", "nearer to it than every guess")
    for place, (phone, rss) in enumerate(zip(phones, expected, strict=True), 1):
        shows(phone, "h1", f"number {place} of 3")
        assert float(phone.page.get_attribute("[data-rss]", "data-rss")) == pytest.approx(rss)

    # Be the sample. The projector is reloaded in the middle of it.
    screen.click("#ask-sample")
    for phone in phones:
        phone.page.click("#draw")
    assert len({p.page.get_attribute("[data-estimate]", "data-estimate") for p in phones}) == 3
    screen.reload()
    shows(presenter, "#count", "3")
    screen.dblclick("#reveal-answer", delay=300)
    hits = sum("holds" in phone.page.inner_text("#verdict") for phone in phones)
    shows(presenter, "#moral", f"{hits} of 3 intervals")

    # Vote. The first phone changes its mind, and the clicker works while the lab has the focus.
    screen.select_option("#ask-vote", f"vote:{VOTE}")
    for phone, choice in zip([*phones, phones[0]], (1, 2, 0, 2), strict=True):
        phone.page.locator(".choices label").nth(choice).click()
    expect(screen.locator(".votes")).to_have_text(["1", "0", "2"], **PATIENT)
    screen.frame_locator("#vote iframe").locator("[data-figure]").first.click()
    screen.keyboard.press("PageDown")
    for phone, verdict in zip(phones, ("Right", "Right", "Not that one"), strict=True):
        shows(phone, "#verdict", verdict)

    assert key not in screen.url + screen.content()
    screen.click("#close-room")
    for page in (presenter, *phones):
        shows(page, "#closed", "closed")
