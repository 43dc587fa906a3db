from playwright.sync_api import expect
from pytest import approx

SPOT = "#bowl-contours [data-mark={}]"


def centre(lab, name):
    box = lab.page.locator(SPOT.format(name)).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_dragging_to_the_bottom_moves_every_slider_there(lab):
    lab.open(view="bowl", dataset="factors", bowl_picture="contours")
    start, least = lab.rss, float(lab.page.inner_text(".split-sum .e b"))
    lab.page.mouse.move(*centre(lab, "beta"))
    lab.page.mouse.down()
    lab.page.mouse.move(*centre(lab, "bottom"), steps=8)
    lab.page.mouse.up()
    lab.settle()
    assert start > 1.1 * least
    assert lab.rss == approx(least, rel=1e-3)
    assert centre(lab, "beta") == approx(centre(lab, "bottom"), abs=2)
    assert float(lab.page.input_value("[data-exact='1']")) == approx(lab.beta[1])
    assert lab.page.locator(SPOT.format("trail")).count() == 1
    lab.page.click("#bowl-clear")
    assert lab.page.locator(SPOT.format("trail")).count() == 0


def test_keys_descent_and_centring(lab):
    lab.open(view="bowl").solid("bowl-surface")
    assert lab.overlapping_labels() == []
    intercept, slope = lab.beta
    lab.page.press("#bowl-contours", "ArrowUp")
    assert lab.settle().beta[0] == intercept
    assert lab.beta[1] > slope
    before = lab.rss
    lab.page.click("#bowl-downhill")
    assert lab.settle().rss < before

    def height():
        axis = lab.page.locator(SPOT.format("axis2"))
        return axis.evaluate("line => line.getBoundingClientRect().height")

    assert height() > 20
    lab.page.get_by_role("button", name="Centre x").click()
    lab.settle()
    assert height() == approx(0, abs=0.1)


def test_the_bottom_and_the_floor_of_a_narrow_valley_can_be_pressed(lab):
    years = "year,y\n2018,12\n2019,15\n2020,14\n2021,19\n2022,23\n2023,22"
    lab.open(view="bowl", bowl_picture="contours", data=years)
    (x, y), (u, v) = centre(lab, "bottom"), centre(lab, "beta")
    lab.page.mouse.click((x + u) / 2, (y + v) / 2 + 3)
    assert 13 < lab.settle().rss < 25
    lab.page.mouse.click(x + 3, y - 2)
    assert lab.settle().beta == approx([-4543.0571, 2.2571429])


def test_a_beta_that_leaves_the_pictures_is_framed_again(lab):
    lab.open(view="bowl").page.fill("[data-exact='1']", "40")
    for name in ("bowl-contours", "bowl-surface"):
        lab.until("document.querySelector('#rss').dataset.beta.endsWith('40.0')")
        expect(lab.page.locator(f"#{name} [data-mark=beta]")).to_be_in_viewport()
