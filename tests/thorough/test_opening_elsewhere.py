"""The opening in a course page's frame, and for a screen reader."""

from playwright.sync_api import expect

from tests.browser.test_everyone import findings


def test_in_a_sandboxed_frame_it_waits_until_it_is_scrolled_to(lab, tmp_path):
    address = f"{lab.url}/opening?embed=1&step=five&play=1"
    (host := tmp_path / "course.html").write_text(
        f'<p style="height: 200vh"></p><iframe sandbox="allow-scripts" src="{address}"'
        ' width="760" height="480"></iframe>'
    )
    lab.page.clock.install()
    lab.page.goto(host.as_uri())
    opening = lab.page.frame_locator("iframe").locator(".opening")
    expect(opening).to_have_attribute("data-step", "five")
    lab.page.clock.run_for(5000)
    assert opening.get_attribute("data-step") == "five"
    lab.page.locator("iframe").scroll_into_view_if_needed()
    expect(opening).to_have_attribute("data-step", "sixty", timeout=30_000)


def test_axe_finds_nothing_in_either_theme(new_lab):
    lab = new_lab(reduced_motion="reduce", viewport={"width": 320, "height": 560})
    assert findings(lab.open("/opening", step="nearest")) == []
    assert findings(lab.open("/opening", step="end", theme="dark", lang="zh")) == []
