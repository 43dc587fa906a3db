"""A whole lecture on SQLite across a restart, and a talk as one file."""

from tests.browser.classroom import lecture, shows
from tests.browser.driver import ROOT, Server


def test_a_presenter_and_three_phones_go_through_every_question_across_a_restart(new_lab):
    with Server() as server:
        lecture(new_lab, [server])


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
