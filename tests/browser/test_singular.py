import pytest


def test_the_angle_closes_and_the_rank_drops(lab):
    page = lab.open(view="singular").page
    foot = page.get_attribute("[data-mark=foot]", "d")
    page.fill("#set-singular_angle", "0.1")
    lab.settle()
    assert page.get_attribute("[data-mark=foot]", "d") == foot
    page.keyboard.press("Home")
    lab.settle()
    assert page.get_attribute("[data-mark=foot]", "d") != foot
    assert page.inner_text("[data-live='singular.rank']") == "1"


def test_the_walk_moves_the_sliders_and_not_rss(lab):
    page = lab.open(view="singular", singular_tab="walk").page
    page.click("text=Repeat a column")
    beta, rss = lab.settle().beta, lab.rss
    lab.drag("#singular-walk", (0.5, 0.5), (0.9, 0.5))
    assert lab.beta[2] - beta[2] == pytest.approx(beta[1] - lab.beta[1])
    assert lab.beta[2] > beta[2] + 0.5
    assert float(page.input_value("[data-exact='2']")) == pytest.approx(lab.beta[2])
    assert lab.rss == pytest.approx(rss)
    page.click("button:text-is('Shortest solution')")
    assert lab.settle().beta == pytest.approx([1.3, 0.45, 0.45])
    assert float(page.input_value("#singular-walk")) == pytest.approx(0.45, abs=0.02)
    assert lab.overlapping_labels() == []
