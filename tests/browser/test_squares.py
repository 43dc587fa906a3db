from playwright.sync_api import expect


def test_the_identity_fails_without_an_intercept_and_follows_the_sliders(lab):
    page = lab.open(view="squares").page
    corner = page.locator("#squares [data-mark=right-angle]")
    expect(corner).to_have_count(1)
    page.get_by_role("button", name="No intercept").click()
    expect(page.locator("[data-live='squares.cross']")).to_have_text("9.455")
    expect(corner).to_have_count(0)
    assert lab.overlapping_labels() == []

    page.get_by_label("Use my β").check()
    square = page.locator("#squares .moving [data-mark=rss]")
    before = square.get_attribute("d")
    lab.slide(0, 0.8)
    assert square.get_attribute("d") != before
    expect(page.locator("[data-live='squares.rss']")).to_have_text(f"{lab.rss:.4g}")
