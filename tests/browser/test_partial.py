from playwright.sync_api import expect


def test_the_signals_slope_becomes_its_coefficient(lab):
    page = lab.open(view="partial", dataset="factors").page
    expect(page.locator("[name=partial_column]")).to_have_value("signal")
    slope = page.inner_text("[data-fact=slope]")
    rss = page.locator("[data-live='partial.rss']")
    without = float(rss.inner_text())
    lab.drag("#set-partial_tilt", (0.5, 0.5), (0.6, 0.5))
    assert float(rss.inner_text()) < without

    page.get_by_role("button", name="Add it to the model").click()
    expect(page.locator("input[type=range][data-beta]")).to_have_count(6)
    page.get_by_role("button", name="Show the best fit").click()
    expect(page.locator("[data-live='partial.slope']")).to_have_text(f"{float(slope):.4g}")
    for step, label in (("2 Wider floor", "the other columns"), ("1 Own part", "shadow of x")):
        page.get_by_role("button", name=step).click()
        assert lab.settle().overlapping_labels() == []
        expect(page.locator("#partial")).to_contain_text(label)
