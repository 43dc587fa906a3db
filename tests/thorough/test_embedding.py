"""The lab in other people's pages."""

import functools
import http.server
import threading

import pytest
from playwright.sync_api import expect

LISTEN = "<script>heights = []; onmessage = e => e.data.length && heights.push(JSON.parse(e.data))</script>"


@pytest.fixture
def host(lab, tmp_path):
    """Show some HTML on another site, or from the disk."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.05]).start()

        def show(html, disk=False):
            (page := tmp_path / "index.html").write_text(f"{LISTEN}{html}<p style='height:200vh'>")
            lab.page.goto(page.as_uri() if disk else f"http://localhost:{site.server_port}/")

        yield show
        site.shutdown()


def iframe(lab, path="/embed", width=1100, more=""):
    return f'<iframe src="{lab.url}{path}" width="{width}" height="560" {more}></iframe>'


def try_out(frame):
    frame.locator("[data-exact='0']").fill("1")
    frame.locator("[data-exact='1']").fill("1")
    expect(frame.locator("#rss")).to_have_text("2", timeout=30_000)
    expect(frame.locator("#scene [data-mark=trial]")).to_be_visible()


@pytest.mark.parametrize(
    ("disk", "width", "more"),
    [
        (False, 1100, ""),
        (True, 1100, ""),
        (False, 1100, 'sandbox="allow-scripts"'),
        (False, 320, ""),
    ],
    ids=["another site", "from disk", "sandboxed", "narrow"],
)
def test_an_iframe_works_and_reports_its_height(lab, host, disk, width, more):
    host(iframe(lab, width=width, more=more), disk)
    frame = lab.page.frame_locator("iframe")
    try_out(frame)
    frame.locator("#paste").fill("1 1\n2 2\n3 4")
    expect(frame.locator("#open-grid")).to_contain_text("3 × 2")
    frame.locator("#reveal").click()
    expect(frame.locator("#rss")).to_have_text("0.166667")
    assert frame.locator("html").evaluate("root => root.scrollWidth <= root.clientWidth")
    (*_, last), cookies = lab.page.evaluate("heights"), lab.page.context.cookies()
    assert last["subject"] == "lti.frameResize" and 400 < last["height"] < 1400
    assert cookies == []


def test_the_wheel_over_the_scene_scrolls_the_page(lab, host):
    host(iframe(lab))
    lab.page.frame_locator("iframe").locator("#scene").hover()
    lab.page.mouse.wheel(0, 200)
    lab.until("scrollY > 0")


def test_ten_on_a_page(lab, host):
    host(iframe(lab) * 10)
    for k in range(10):
        try_out(lab.page.locator("iframe").nth(k).content_frame)


def test_a_lesson_step_works_in_a_sandbox_where_storage_is_blocked(lab, host):
    host(iframe(lab, "/lessons/line/slope?embed=1", more='sandbox="allow-scripts"'))
    frame = lab.page.frame_locator("iframe")
    expect(frame.locator(".katex").first).to_be_visible()
    for box, answer in zip(frame.locator("[name=answer]").all(), ("10", "9"), strict=True):
        box.fill(answer)
    frame.locator("#check").click()
    expect(frame.locator("[data-passed]")).to_be_visible()


def test_the_dialog_gives_code_for_what_it_previews(lab, host):
    page = lab.open().page
    page.click("#open-share")
    page.click("[data-share-page=embed]")
    page.uncheck("[data-embed=view][value=scatter]")
    expect(page.frame_locator("#embed-preview").locator("[data-view]")).to_have_count(1)
    host(page.input_value("#embed-text"))
    frame = page.frame_locator("iframe")
    try_out(frame)
    expect(frame.locator("[data-view]")).to_have_count(1)
    expect(frame.locator("#paste")).to_be_hidden()
