"""The projection scene: it reads as 3D on any table, agrees with Plotly's camera, and is steady."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest

from tests.browser.driver import launch
from tests.browser.scene import Seen, colours_at
from tests.samples import as_csv


def seeded(seed):
    """A table whose size, level and noise vary over many orders of magnitude."""
    rng = np.random.default_rng(seed)
    n, p = rng.integers(5, 40), rng.integers(1, 4)
    X = rng.normal(size=(n, p)) + rng.choice([0, 3, 2000])
    noise = 10.0 ** rng.choice([-7, -2, -0.5, 0, 1]) * rng.normal(size=n)
    return {"data": as_csv(X, (X @ rng.normal(size=p) + noise) * 10.0 ** rng.integers(-6, 7))}


EXAMPLES = ("five-points", "three-points", "stack-loss", "factors", "penguins", "longley", "trend")
TABLES = {
    **{name: {"dataset": name} for name in EXAMPLES},
    **{f"seed {seed}": seeded(seed) for seed in range(6)},
    "R² near 0": {"data": "x,y\n1,1\n2,-1\n3,-1\n4,1.2"},
    "rank 1": {"intercept": 0, "theme": "dark", "lang": "zh"},
}


@pytest.fixture(scope="module")
def without_webgl(playwright):
    browser = launch(playwright, "--disable-3d-apis")
    yield browser
    browser.close()


def assert_reads_as_3d(lab):
    seen = Seen(lab)
    assert seen.e >= 56
    assert 65 <= seen.angle <= 115
    assert seen.clearance >= 12
    assert min(seen.mark[2:]) >= 14
    assert seen.holds(seen.y, seen.y_hat, seen.trial)
    assert np.abs(seen.trial - seen.mark[:2]).max() > 8 + max(seen.mark[2:]) / 2
    texts = set(lab.page.locator("#scene text").all_text_contents())
    assert {"y", "ŷ", "e", "Xβ"} <= texts
    assert seen.holds(seen.origin) or texts & {"← origin", "← 原点"}
    assert lab.overlapping_labels() == []


@pytest.mark.parametrize("name", TABLES)
def test_the_picture_reads_as_3d(new_lab, without_webgl, name):
    lab = new_lab(using=without_webgl).open(**TABLES[name])
    for width, height in ((1280, 720), (1920, 1080), (760, 560), (390, 750)):
        lab.page.set_viewport_size({"width": width, "height": height})
        assert_reads_as_3d(lab.settle())


def assert_plotly_draws_e_at_its_hooks(lab):
    seen = Seen(lab.settle().solid().settle())
    assert lab.page.locator("#scene [data-mark=e]").count() == 0
    along = [seen.corner + seen.y_hat + share * (seen.y - seen.y_hat) for share in (0.55, 0.7)]
    for red, green, blue in colours_at(lab, lab.page.screenshot(), along):
        assert red > 1.4 * green and red > 1.4 * blue
    return seen


def test_plotly_and_the_layers_agree_through_turning_zooming_and_resizing(lab):
    page = lab.open(objects="floor,y,y_hat,e,angle", camera="triangle").page
    places = []
    for change in (
        lambda: None,
        lambda: lab.drag("#scene", (0.5, 0.8), (0.6, 0.83)),
        lambda: page.press("#scene", "ArrowLeft"),
        lambda: page.press("#scene", "+"),
        lambda: page.set_viewport_size({"width": 1400, "height": 800}),
    ):
        change()
        places.append(str(assert_plotly_draws_e_at_its_hooks(lab).y.round()))
    assert len(set(places)) == 5


@pytest.mark.parametrize("camera", ["whole", "triangle"])
def test_turning_never_loses_the_triangle(new_lab, without_webgl, camera):
    lab = new_lab(using=without_webgl).open(camera=camera)
    for right, down in np.random.default_rng(0).integers(-90, 90, (25, 2)).tolist():
        lab.figure("scene", f"figure.turnBy({right}, {down})")
        seen = Seen(lab)
        assert seen.holds(seen.y, seen.y_hat)
        assert camera == "triangle" or seen.holds(seen.origin)
        assert seen.y[1] <= seen.y_hat[1]


def test_the_move_from_whole_to_close_is_animated(new_lab, without_webgl):
    lab = new_lab(using=without_webgl).open(dataset="stack-loss", camera="whole")
    lab.page.evaluate("""() => {
        window.heights = new Set();
        const tip = document.querySelector("#scene [data-point=y]");
        new MutationObserver(() => heights.add(tip.getAttribute("cy"))).observe(tip, {attributes: true});
    }""")
    lab.page.select_option("select[name=camera]", "triangle")
    lab.until("document.querySelector('#scene[data-detail=near]')")
    assert lab.page.evaluate("heights.size") >= 3
    assert_reads_as_3d(lab)


def test_at_the_best_fit_the_guess_merges_and_the_camera_has_not_moved(lab):
    before = Seen(lab.open().solid().drag("#scene", (0.5, 0.85), (0.45, 0.88)))
    assert lab.page.locator("#scene [data-mark=moment]").count() == 0
    lab.slide(0, 0.05).slide(1, 0.95).page.click("#reveal")
    lab.until("document.querySelector('#scene [data-mark=moment]')")
    seen = Seen(lab.settle())
    assert np.array([seen.y, seen.y_hat]) == pytest.approx(
        np.array([before.y, before.y_hat]), abs=0.01
    )
    assert seen.trial == pytest.approx(seen.y_hat, abs=0.1)
    texts = set(lab.page.locator("#scene text").all_text_contents())
    assert {"Xβ = ŷ", "90°"} <= texts and not {"Xβ", "ŷ"} & texts


def test_seen_edge_on_the_angle_is_right_and_the_lengths_are_true(new_lab, without_webgl):
    seen = Seen(new_lab(using=without_webgl).open(camera="edge"))
    assert seen.angle == pytest.approx(90, abs=0.01)
    assert (seen.e / np.linalg.norm(seen.y_hat - seen.origin)) ** 2 == pytest.approx(
        1.9 / 88.1, 1e-3
    )


def test_a_lost_webgl_context_leaves_the_scene_drawn(lab):
    lab.open().solid().page.locator("#scene .js-plotly-plot canvas").first.evaluate(
        "canvas => canvas.getContext('webgl').getExtension('WEBGL_lose_context').loseContext()"
    )
    lab.until("document.querySelector('#scene [data-mark=e]')")
    assert_reads_as_3d(lab)


def test_pointing_at_a_row_of_numbers_lights_its_point_residual_and_axis(new_lab, without_webgl):
    page = new_lab(using=without_webgl).open(dataset="three-points").page
    page.click("#projection-extras summary")
    page.check("#show-numbers")
    page.wait_for_selector("#projection-numbers")
    page.press("#show-numbers", "Escape")
    page.hover("#projection-numbers [data-row='2']")
    page.wait_for_selector("#scene text:text('row 2')")
    assert page.locator("#cloud [data-mark=lit]").count() == 2
    assert page.locator("#scene text:text('row 1')").count() == 0


def saved(lab, figure, tool):
    lab.page.hover(f"#{figure}")
    with lab.page.expect_download() as download:
        lab.page.click(f"#{figure}-frame [data-tool={tool}]")
    return download.value.path().read_bytes()


def test_a_scene_is_saved_whole_as_svg(lab):
    root = ET.fromstring(saved(lab.open().solid(), "scene", "svg"))
    names = {element.get("data-mark") for element in root.iter()}
    assert {"floor", "y", "y_hat", "e", "right-angle", "trial"} <= names
    assert "ŷ" in root.itertext()


def test_the_saved_bowl_has_a_skin(new_lab, without_webgl):
    lab = new_lab(using=without_webgl).open(view="bowl", bowl_picture="surface")
    root = ET.fromstring(saved(lab, "bowl-surface", "svg"))
    skin = [element for element in root.iter() if element.get("data-mark") == "bowl"]
    assert skin and all(element.get("fill").startswith("rgb") for element in skin)
    assert saved(lab, "bowl-surface", "save").startswith(b"\x89PNG")
