from playwright.sync_api import expect
from pytest import approx


def test_choosing_a_column_and_nudging_it(lab):
    lab.open(view=["scatter", "hat"])
    assert lab.page.is_checked("#set-leverage")
    assert lab.overlapping_labels() == []
    last = lab.page.locator("#hat-map [data-mark=column]").bounding_box()
    lab.page.mouse.click(last["x"] - 1.5 * last["width"], last["y"] + last["height"] / 2)
    assert lab.settle().page.input_value("#type-hat_row") == "3"
    assert lab.page.locator("#cloud [data-mark=lit]").count() == 2  # the point and its residual
    lab.page.press("#hat-map", "ArrowLeft")
    assert lab.settle().page.input_value("#type-hat_row") == "2"

    moves = lab.page.get_attribute("#hat-effect [data-mark=moves]", "d")
    lab.drag("#set-nudge", (0.5, 0.5), (0.1, 0.5))
    delta = float(lab.page.input_value("#set-nudge"))
    own = float(lab.page.inner_text("[data-live='hat.own']").replace("−", "-"))
    assert delta < 0
    assert own == approx(0.3 * delta, rel=0.01)
    assert lab.page.get_attribute("#hat-effect [data-mark=moves]", "d") != moves

    lab.page.get_by_role("button", name="Identities").click()
    assert lab.settle().page.inner_text("#hat-trace-M") == "3"


def test_any_entry_of_a_large_map_can_be_read(lab):
    lab.open(view="hat", dataset="anscombe-1", hat_row=8)
    column = lab.page.locator("#hat-map [data-mark=column]").bounding_box()
    lab.page.mouse.move(column["x"] + column["width"] / 2, column["y"] + column["height"] / 22)
    assert lab.page.inner_text("#hat-entry") == "H, row 1, column 8: 0.0455"  # 1/11 − 5/110
    lab.page.press("#hat-map", "ArrowDown")
    assert lab.page.inner_text("#hat-entry") == "H, row 2, column 8: 0.136"


def test_h_moves_y_once_and_m_then_leaves_nothing(lab):
    lab.open(view="hat", hat_show="acts")
    for letter, label, moved in [
        ("H", "Hy = ŷ", 1.38),
        ("H", "HHy = ŷ", 0),
        ("M", "MHHy = 0", 9.39),
    ]:
        lab.page.click(f"#apply-{letter}")
        expect(lab.page.locator(".hat-moved").last).to_have_text(f"moved {moved}")
        expect(lab.page.locator("#hat-acts")).to_contain_text(label)
