from playwright.sync_api import expect


def test_anscombe_is_one_click_away_and_rows_are_linked(lab):
    page = lab.open(view=["scatter", "diagnostics"], dataset="anscombe-1").page
    page.get_by_role("button", name="III", exact=True).click()
    expect(page.locator("#diagnostics-why")).to_contain_text("from 0.4997 to 0.3454")
    assert lab.settle().overlapping_labels() == []

    page.hover(".diagnostics-rows [data-row='6']")
    expect(page.locator("[data-figure] circle[data-mark=lit]")).to_have_count(4)
    ring = page.locator("#diagnostics-residuals [data-mark=lit]").bounding_box()
    page.mouse.click(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    expect(page.locator("#diagnostics-why")).to_contain_text("Row 6.")

    page.fill("#type-diagnostics_row", "１０")
    page.keyboard.press("Enter")
    expect(page.locator("#diagnostics-row-10")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#diagnostics-row-10")).to_be_in_viewport()
