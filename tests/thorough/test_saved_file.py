"""A lab that is saved as one file, opened with no server."""

import html

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server
from tests.samples import HOSTILE

YEARS = np.arange(2001, 2013)
Y = np.array([3.1, 2.8, 4.4, 4.0, 5.9, 5.2, 6.8, 7.9, 7.1, 9.0, 8.6, 10.4])
TABLE = "\n".join([f"{HOSTILE}\ty", *(f"{x}\t{y}" for x, y in zip(YEARS, Y, strict=True))])


def check(frame):
    """RSS is that of the sliders. Gives their β."""
    rss = frame.locator("output#rss")
    expect(frame.locator("output#rss:not([data-stale])")).to_be_visible()
    told = rss.evaluate("rss => ({...rss.dataset})")
    beta = np.array(told["beta"].split(","), float)
    misses = Y - beta[0] - beta[1] * YEARS
    assert float(told["value"]) == pytest.approx(misses @ misses, rel=1e-8)
    sliders = frame.locator("[type=range][data-beta]")
    places = sliders.evaluate_all("all => all.map(s => [s.valueAsNumber, +s.step])")
    assert all(abs(value - b) <= step for (value, step), b in zip(places, beta, strict=True))
    return beta.tolist()


def try_out(frame):
    seen = [check(frame)]
    for j, key in [(1, "ArrowRight"), (1, "ArrowRight"), (0, "ArrowLeft"), (1, "Home"), (0, "End")]:
        frame.locator(f"[type=range][data-beta='{j}']").press(key)
        seen.append(check(frame))
    assert len(set(map(tuple, seen))) == len(seen)
    frame.locator("#reveal").click()
    least = np.polyfit(YEARS, Y, 1, full=True)[1][0]
    expect(frame.locator("output#rss")).to_have_text(f"{least:.6g}")
    assert check(frame) == pytest.approx(np.polyfit(YEARS, Y, 1)[::-1])


def test_it_is_saved_from_the_dialog_and_works_from_disk_and_in_a_sandbox(new_lab, tmp_path):
    with Server() as server:
        page = new_lab(server.url).open().paste(TABLE).page
        page.click("#open-share")
        page.click("[data-share-page=file]")
        expect(page.locator("#share-file")).to_contain_text("holds the table")
        with page.expect_download() as waiting:
            page.click("#save-one-file")
        waiting.value.save_as(saved := tmp_path / "lab.html")
        page.close()

    lab, asked = new_lab(), []
    lab.page.on("request", lambda request: asked.append(request.url))
    lab.page.goto(saved.as_uri())
    lab.settle().solid()
    assert lab.page.locator(".term .name").last.get_attribute("title") == HOSTILE
    assert lab.page.locator("#lab img, #paste, [data-sends=refresh], [data-slot]").count() == 0
    before = check(lab.page)
    tip = lab.page.locator("#scene [data-mark=trial]")
    box = tip.bounding_box()
    tip.hover(force=True)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] - 40, box["y"] + 25, steps=5)
    lab.page.mouse.up()
    assert check(lab.settle().page) != before
    place = lab.page.locator("#scene [data-point=y]").bounding_box()
    lab.drag("#scene", (0.1, 0.1), (0.3, 0.1))
    assert lab.page.locator("#scene [data-point=y]").bounding_box() != place
    try_out(lab.page)
    assert [url for url in asked if not url.startswith("data:")] == [saved.as_uri()]

    phone = new_lab(viewport={"width": 375, "height": 700})
    framed = html.escape(saved.read_text("utf-8"))
    phone.page.set_content(
        f'<iframe sandbox="allow-scripts" width=355 height=640 srcdoc="{framed}">'
    )
    try_out(phone.page.frame_locator("iframe"))


def test_a_setting_stays_as_text_and_the_hat_matrix_can_be_read(lab, client, tmp_path):
    form = {"view": ["hat", "penalty"], "lasso": 5}
    (saved := tmp_path / "lab.html").write_bytes(client.post("/api/export/html", data=form).data)
    lab.page.goto(saved.as_uri())
    expect(lab.settle().page.locator("#penalty-dial .setting")).to_have_text("λ 5")
    lab.page.hover("#hat-map")
    expect(lab.page.locator("#hat-entry")).to_contain_text("0.2")
