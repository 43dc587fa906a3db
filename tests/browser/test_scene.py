"""The projection scene: legible on every example, true to Plotly's camera, and steady."""

import math

import numpy as np
import pytest

from tests.browser.driver import launch
from tests.samples import as_csv
from webapp.content.datasets import CATALOGUE

YEARS = np.arange(1875, 1973)
LAKE = as_csv(YEARS[:, None], 579 + np.random.default_rng(1).normal(0, 1.16, len(YEARS)))
"""‖e‖/‖y‖ is 0.002."""
TABLES = {name: {"dataset": name} for name in CATALOGUE if name != "wide"} | {
    "lake": {"data": LAKE}
}
ENDS = "figure.spec.marks.find(mark => mark.name === '{}').p.map(figure.pen.toScreen)"
PLOTLY_ENDS = """() => {
    const div = document.querySelector("#scene .js-plotly-plot");
    const { glplot, dataScale } = div._fullLayout.scene._scene;
    const { x, y, z } = div.data.find(trace => trace.name === "e");
    const times = (m, v) => v.map((_, i) => v.reduce((sum, a, j) => sum + m[4 * j + i] * a, 0));
    glplot.redraw();
    const { model, view, projection } = glplot.cameraParams;
    return [0, 1].map(i => {
        const point = [...[x, y, z].map((axis, k) => axis[i] * dataScale[k]), 1];
        const [u, v, , w] = times(projection, times(view, times(model, point)));
        return [(1 + u / w) / 2 * div.clientWidth, (1 - v / w) / 2 * div.clientHeight];
    });
}"""


def ends(lab, mark="e"):
    return np.array(lab.figure("scene", ENDS.format(mark)))


@pytest.mark.parametrize("name", TABLES)
def test_the_triangle_is_plain_at_first_sight(lab, name):
    e, size = ends(lab.open(**TABLES[name])), lab.figure("scene", "figure.size")
    assert math.dist(*e) >= 80
    assert ((e > 0) & (e < size)).all()
    assert {"y", "ŷ", "e", "Xβ"} <= set(lab.page.locator("#scene text").all_text_contents())
    assert lab.overlapping_labels() == []


def test_plotly_and_the_layers_agree_through_turning_zooming_and_resizing(lab):
    page = lab.open().page
    seen = []
    for change in (
        lambda: None,
        lambda: lab.drag("#scene", (0.5, 0.5), (0.7, 0.6)),
        lambda: page.press("#scene", "ArrowLeft"),
        lambda: page.mouse.wheel(0, -100),
        lambda: page.set_viewport_size({"width": 1400, "height": 800}),
    ):
        change()
        seen.append(ends(lab.settle().solid().settle()))
        assert np.array(page.evaluate(PLOTLY_ENDS)) == pytest.approx(seen[-1], abs=1)
    assert len({str(place) for place in seen}) == 5


def test_turning_the_scene_reads_no_pixels_back(lab):
    lab.page.add_init_script("""
        window.reads = 0;
        WebGLRenderingContext.prototype.readPixels = () => { reads += 1; };""")
    lab.open().solid().drag("#scene", (0.5, 0.5), (0.3, 0.6))
    assert lab.figure("scene", "figure.canvas.scene.glplot.objects.length") > 3
    assert lab.page.evaluate("reads") == 0


@pytest.mark.parametrize("density", [1, 3])
def test_plotlys_dots_are_as_large_as_ours_whatever_the_fonts(new_lab, density):
    lab = new_lab(device_scale_factor=density)
    lab.open(view="scatter", data="a,b,y\n1,1,1\n1,9,3\n9,1,8\n9,9,4\n5,5,9").solid("cloud")
    dark = lab.figure(
        "cloud",
        """(({ gl, redraw, shape: [w, h] }) => {
            const pixels = new Uint8Array(4 * w * h);
            redraw();
            gl.readPixels(0, 0, w, h, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
            return pixels.filter((red, i) => i % 4 === 0 && red < 70).length;
        })(figure.canvas.scene.glplot)""",
    )
    assert 2 * math.sqrt(dark / 5 / math.pi) / density == pytest.approx(10, abs=1.5)


def test_a_slider_never_disturbs_the_camera(lab):
    before = ends(lab.open().solid().drag("#scene", (0.5, 0.5), (0.3, 0.6)))
    lab.slide(0, 0.05).slide(1, 0.95).page.click("#reveal")
    lab.until("rss.textContent === '1.9'")
    assert ends(lab.settle()) == pytest.approx(before, abs=0.01)


def test_seen_edge_on_the_angle_is_right_and_the_lengths_are_true(new_lab):
    lab = new_lab(reduced_motion="reduce").open()
    lab.page.select_option("select[name=camera]", "edge")
    e, y_hat = (np.diff(ends(lab.settle(), name), axis=0)[0] for name in ("e", "y_hat"))
    assert e @ y_hat == pytest.approx(0, abs=1e-3)
    assert (e @ e) / (y_hat @ y_hat) == pytest.approx(1.9 / 88.1, rel=1e-2)


def test_without_webgl_the_scene_is_flat_and_still_follows_the_sliders(playwright, new_lab):
    lab = new_lab(using=launch(playwright, "--disable-3d-apis")).open()
    lab.until("document.querySelector('#scene .js-plotly-plot')")
    mark = lab.page.locator("#scene [data-mark=trial]")
    before = mark.bounding_box()
    lab.slide(1, 0.4)
    assert mark.bounding_box() != before
    assert lab.page.locator("#scene [data-mark=e]").bounding_box()["height"] >= 80
    assert (
        lab.page.evaluate("document.querySelector('#scene .js-plotly-plot').style.opacity") == "0"
    )


def test_a_lost_webgl_context_leaves_the_scene_drawn(lab):
    lab.open().solid().figure(
        "scene", "figure.canvas.scene.glplot.gl.getExtension('WEBGL_lose_context').loseContext()"
    )
    lab.until("document.querySelector('#scene [data-mark=e]')")
