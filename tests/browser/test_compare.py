from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect


def test_models_tried_gather_in_the_address(lab):
    page = lab.open(view="compare", dataset="factors").page
    rows = page.locator(".compare-table tbody tr")
    page.get_by_role("button", name="Add a column of noise").focus()
    for count in (6, 7):
        page.keyboard.press("Enter")
        expect(rows).to_have_count(count)
    page.locator(".compare-terms").get_by_label("value").uncheck()
    expect(rows.last).to_contain_text("− value")
    page.click("#predictors")
    page.check("#terms input[value=signal]")
    expect(rows).to_have_count(9)
    page.keyboard.press("Escape")
    lab.until(
        "location.search.includes('tried=.%2Csignal') || location.search.includes('.,signal')"
    )
    assert len(parse_qs(urlsplit(page.url).query, keep_blank_values=True)["tried"]) == 9

    listed = rows.all_inner_texts()
    page.reload()
    assert lab.settle().overlapping_labels() == []
    assert rows.all_inner_texts() == listed
    rows.nth(4).get_by_role("button").click()
    expect(rows.nth(4)).to_have_attribute("aria-current", "true")
    assert len(lab.beta) == 5
    page.get_by_role("button", name="Start again").click()
    expect(rows).to_have_count(5)
