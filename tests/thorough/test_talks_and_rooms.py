"""A phone on a bad network, a room that moves to another table, and a talk as one file."""

from tests.browser.classroom import PHONE, drag_line, shows, teach
from tests.browser.driver import ROOT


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


def test_a_talk_saved_as_one_file_plays_from_disk_with_no_network(lab, new_lab, tmp_path):
    lab.page.goto(lab.url + (ROOT / "tests/fixtures/talk-link-1.txt").read_text().strip())
    lab.page.click("#share-talk")
    with lab.page.expect_download(timeout=90_000) as saved:
        lab.page.click("#export-talk")
    saved.value.save_as(path := tmp_path / "talk.html")
    assert "Let them guess" not in path.read_text("utf-8")
    disk = new_lab(offline=True)
    disk.page.goto(path.as_uri())
    first, second = "Which line fits? <b>100%</b> & more", "y 的投影"
    for key, caption, rss in [
        ("Shift", first, 22.75),
        ("PageDown", first, 6.7),
        ("ArrowRight", second, 3.5),
        ("PageUp", first, 6.7),
        ("PageUp", first, 22.75),
    ]:
        disk.page.keyboard.press(key)
        shows(disk, "#slide-caption", caption)
        disk.until(f"Math.abs(document.querySelector('output#rss').dataset.value - {rss}) < 1e-9")
