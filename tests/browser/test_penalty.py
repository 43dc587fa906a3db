import pytest


def test_lambda_is_live_and_can_carry_the_sliders(lab):
    page = lab.open(view=["scatter", "penalty"], standardize=0).page
    cursor = page.get_attribute("[data-mark=lambda]", "transform")
    page.check("#set-penalty_follow")
    page.fill("#set-ridge", "1")
    lab.settle()
    assert page.get_attribute("[data-mark=lambda]", "transform") != cursor
    assert lab.beta == pytest.approx([2.65, 0.45])
    page.click("[data-view=penalty] button:text-is('Lasso')")
    lab.settle().drag("#set-lasso", (0.5, 0.5), (1, 0.5))
    assert lab.beta == [4, 0]


def test_following_starts_from_the_beta_of_a_link_if_it_has_one(lab):
    link = {"view": "penalty", "standardize": 0, "ridge": 10, "penalty_follow": 1}
    assert lab.open(**link).beta == pytest.approx([2.65, 0.45])
    assert lab.open(**link, beta="5,1").slide(0, 0.5).beta[1] == 1


def test_the_best_lambda_is_one_click_away(lab):
    page = lab.open(view="penalty", dataset="wide", lasso=0.1, penalty_tab="validation").page
    height = float(page.get_attribute("[data-mark=penalised]", "cy"))
    page.click("text=Use the best")
    lab.settle()
    assert float(page.get_attribute("[data-mark=penalised]", "cy")) > height + 100
    assert lab.overlapping_labels() == []


def test_lambda_can_be_typed_and_the_lasso_outlives_its_table(lab):
    page = lab.open(view="penalty", lasso=5, standardize=0, penalty_follow=1).page
    page.fill("#type-lasso", "４")
    page.keyboard.press("Enter")
    assert lab.settle().beta == pytest.approx([1.9, 0.7])
    page.select_option("select[name=dataset]", "stack-loss")
    assert lab.settle().page.get_attribute("#penalty-dial", "data-kind") == "lasso"
