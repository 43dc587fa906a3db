"""Whatever goes wrong, the user's table stays, and no number passes for one that it is not."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import PASTE, Server

P8 = "x,y\n1,2.3\n2,2.9\n3,4.8\n4.5,5.1\n5,7.2\n6.5,7.4\n8,10.3\n9,10.1"
TYPO = P8.replace("4.8", "4.8o")


def rss_of(text, beta):
    x, y = np.array([line.split(",") for line in text.split()[1:]], float).T
    return pytest.approx(np.sum((y - beta[0] - beta[1] * x) ** 2))


def shows(lab, text):
    """The box holds `text`, and RSS is that of the text and is not marked as old."""
    expect(lab.page.locator("#paste")).to_have_value(text)
    assert not lab.settle().is_stale
    assert lab.rss == rss_of(text, lab.beta)
    return lab


def test_a_typo_marks_the_numbers_outlives_a_reload_and_is_mended_in_the_grid(lab):
    page = lab.open().paste(TYPO).page
    page.click("[data-dismiss]")
    assert lab.is_stale
    expect(page.locator(".status.old")).to_be_visible()
    page.reload()
    assert (lab.settle().text, lab.is_stale) == (TYPO, True)
    lab.open_grid()
    expect(page.locator("[aria-invalid]")).to_have_value("4.8o")
    shows(lab.set_cell(3, "y", "4.8"), P8)
    expect(page.locator("[role=alert]")).to_have_count(0)


def test_undo_and_redo_go_by_steps_that_a_person_made(lab):
    page = lab.open().paste(P8).page
    page.locator("#paste").press("Control+End")
    page.keyboard.type("ooo")
    assert lab.settle().is_stale
    page.click("[data-undo]")
    shows(lab, P8).page.click("[data-redo]")
    assert lab.settle().text == P8 + "ooo"
    page.press("#paste", "Control+z")
    shows(lab, P8).open_grid().set_cell(2, "y", "7")
    lab.settle().page.keyboard.press("Control+z")
    shows(lab, P8)
    expect(page.locator("[data-cell='2'][data-column=y]")).to_have_value("2.9")
    assert lab.paste("").is_stale


def test_changes_made_while_the_server_is_down_outlive_a_reload(new_lab):
    with Server() as server:
        lab = new_lab(server.url).open().paste(P8).open_grid()
        server.stop()
        lab.set_cell(1, "y", "1.5").set_cell(8, "x", "12")
        lab.page.locator("#paste").press("Control+End")
        lab.page.keyboard.type("\n10,11")
        expect(lab.page.locator(".status.stale")).to_be_visible()
        lab.page.click("#open-share")
        expect(lab.page.locator("[role=alert]")).to_contain_text("did not answer")
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            lab.page.reload()
        server.start()
        lab.page.reload()
        shows(lab, P8.replace("2.3", "1.5").replace("9,10.1", "12,10.1\n10,11"))


def test_a_table_typed_over_another_takes_none_of_its_choices(lab):
    lab.open(data=P8, header=1, x="x^2").drag_point([3, 4.8], [3, 8])
    lab.page.locator("#paste").press("Control+a")
    lab.page.keyboard.type("1,2\n2,3\n3,5\n4,4\n5,9", delay=40)
    assert lab.settle().payload["sliders"]["best"] == pytest.approx([0.1, 1.5])


def test_a_question_about_an_edited_cell_or_a_new_predictor_can_be_answered(lab):
    lab.open().paste(P8).open_grid().set_cell(3, "y", "4.8o")
    lab.page.click("[data-answer*=missing]")
    assert (lab.settle().text, lab.is_stale) == (TYPO, False)
    assert lab.rss == rss_of(P8.replace("3,4.8\n", ""), lab.beta)


def test_a_double_click_deletes_one_row_and_tab_stays_in_a_new_one(lab):
    page = lab.open().paste(P8).open_grid().page
    page.dblclick("[data-delete-row='1']", delay=60)
    shows(lab, rest := P8.replace("1,2.3\n", "")).page.click("#add-row")
    expect(page.locator("[data-cell='8'][data-column=x]")).to_be_focused()
    page.keyboard.type("10")
    page.keyboard.press("Tab")
    page.keyboard.type("12\n")
    shows(lab, rest + "\n10,12")


def test_the_model_is_undone_from_its_box_and_follows_a_renamed_column(lab):
    best = lab.open(data=P8, x=["x", "x^2"]).payload["sliders"]["best"]
    for formula in ("y ~ log(x)", "y ~ nothing"):
        lab.page.fill("#formula", formula)
        lab.page.keyboard.press("Enter")
        lab.settle()
    lab.page.click("[data-undo]")
    expect(lab.page.locator("#formula")).not_to_have_value("y ~ nothing")
    lab.page.fill("#formula", "y ~ x")
    lab.page.keyboard.press("Enter")
    lab.settle().page.keyboard.press("Control+z")
    assert lab.settle().payload["sliders"]["best"] == best
    lab.open_grid().set_cell(0, "x", "time").settle()
    assert lab.payload["model"]["x"] == ["time", "time^2"]
    lab.set_cell(0, "time", "y").settle()
    assert lab.payload["sliders"]["best"] == best


def test_the_lab_is_found_again_after_the_course_in_its_theme(lab):
    beta = lab.open().paste(P8).slide(1, 0.8).beta
    lab.page.click("#theme")
    lab.page.click("#course")
    expect(lab.page.locator("html")).to_have_attribute("data-theme", "dark")
    lab.page.click(".bar .brand")
    assert shows(lab, P8).beta == beta


def test_a_page_of_an_older_build_loads_again_with_its_table(lab):
    lab.open().paste(P8).page.evaluate("app.dataset.build = 'older'")
    with lab.page.expect_event("load"):
        lab.page.select_option("[data-slot='0']", "sampling")
    assert lab.page.get_attribute("#app", "data-build") != "older"
    shows(lab, P8).page.click("#sampling-step")
    shows(lab, P8)


def test_a_file_past_the_limit_is_refused_unsent_and_a_slow_one_can_be_cancelled(lab, tmp_path):
    page, sent = lab.open().paste(P8).page, []
    page.on("request", lambda request: sent.append(request.method))
    (huge := tmp_path / "huge.csv").write_bytes(b"1,2\n" * 5_000_000)
    page.set_input_files("#file", huge)
    expect(page.locator("[role=alert]")).to_contain_text("10 MB")
    assert "POST" not in sent
    (large := tmp_path / "large.csv").write_bytes(b"1.234567,2.345678\n" * 40_000)
    lab.slow_down(upload=100_000).page.set_input_files("#file", large)
    lab.until("sending.value > 0.05")
    expect(page.locator("#sending")).to_be_visible()
    page.click("#cancel-upload")
    shows(lab, P8)


def test_a_late_reply_leaves_what_is_being_typed_in_its_own_box_and_row(lab):
    page, held = lab.open().paste(P8).page, []

    def while_held(begin, meanwhile):
        """Type something between a refresh and its reply."""
        page.route("**/lab*", lambda route: held.append(route), times=1)
        begin()
        while not held:
            page.wait_for_timeout(10)
        meanwhile()
        held.pop().continue_()
        lab.settle()

    def type_over(selector, text):
        page.locator(selector).select_text()
        page.keyboard.type(text)

    page.fill("[data-exact='0']", "1")
    while_held(lambda: page.keyboard.press("Tab"), lambda: type_over("[data-exact='1']", "-"))
    page.keyboard.type("0.5\n")
    assert lab.settle().beta == [1, -0.5]

    lab.open_grid()
    cell = "[data-cell='5'][data-column=y]"
    while_held(lambda: page.click("[data-delete-row='1']"), lambda: type_over(cell, "7"))
    page.keyboard.type("7\n9")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    shows(lab, P8.replace("1,2.3\n", "").replace("5,7.2", "5,77"))

    def drag_the_old_point():
        page.mouse.move(*lab.place([3, 4.8]))
        page.mouse.down()
        page.mouse.move(*lab.place([3, 40]), steps=2)
        page.mouse.up()

    while_held(lambda: page.locator("#paste").evaluate(PASTE, P8), drag_the_old_point)
    shows(lab, P8)


def test_a_table_that_was_deleted_comes_back_by_undo_after_a_reload(lab):
    page = lab.open().paste(P8).paste("").page
    page.reload()
    lab.settle().page.click("[data-undo]")
    shows(lab, P8)
