"""The opening, as a lecturer with a clicker and a student with a finger use it."""

import math

import pytest

from webapp.opening.storyboard import STEP_NAMES

STILL = "document.querySelector('.opening[data-step={}]:not(.moving)')"


def arrive(lab, step):
    lab.until(STILL.format(step))


def rss(lab):
    return lab.page.text_content(".opening [data-mark=rss]")


def centre(lab, selector):
    box = lab.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def ends(lab, mark):
    """The two ends of a straight mark, on the page."""
    return lab.page.locator(f".opening [data-mark={mark}]").evaluate(
        """path => [0, path.getTotalLength()].map(length => {
            const {x, y} = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
            return [x, y];
        })"""
    )


def test_it_plays_over_the_lab_and_leaves_the_table_alone(lab):
    text = "x,y\n1,2\n2,9\n3,4\n4,7"
    before = lab.open(data=text, beta="1,1", present=1).rss
    lab.page.locator("#open-opening").dispatch_event("click")
    lab.until("document.querySelector('.opening.playing[data-step=axes]')")
    lab.page.keyboard.press("PageUp")
    arrive(lab, "points")
    lab.page.keyboard.press("PageDown")
    lab.page.keyboard.press("End")
    lab.page.click(".opening [data-leave]")
    lab.until("!document.querySelector('.opening')")
    assert (lab.settle().rss, lab.beta) == (before, [1, 1])
    assert lab.page.input_value("textarea[name=data]") == text


def test_a_clicker_goes_both_ways_with_no_motion_and_no_request(new_lab):
    lab = new_lab(reduced_motion="reduce", viewport={"width": 375, "height": 667})
    lab.open("/opening", lang="zh")
    arrive(lab, "points")
    assert lab.page.locator(".playing").count() == 0
    lab.page.context.set_offline(True)
    seen = {}
    for key, names in (("PageDown", STEP_NAMES), ("ArrowLeft", STEP_NAMES[::-1])):
        for name in names:
            assert lab.page.evaluate(f"Boolean({STILL.format(name)})")
            texts = sorted(lab.page.locator(".opening-stage text").all_text_contents())
            assert seen.setdefault(name, texts) == texts
            lab.page.keyboard.press(key)
    assert {"RSS = 10.25", "距离² = 10.25", "0.5"} <= set(seen["distance"])
    assert "ŷ" not in seen["nearest"]
    assert {"RSS = 3.50", "ŷ"} <= set(seen["right-angle"])


def test_pausing_holds_a_move_and_playing_finishes_it(lab):
    lab.open("/opening", step="sixty")
    lab.page.keyboard.press("Space")
    lab.page.keyboard.press("ArrowLeft")
    arrive(lab, "sixty")
    lab.page.click("[data-go='6']")
    for _ in range(2):
        lab.page.click("[data-do=toggle]")
    held = lab.page.inner_html(".opening-stage")
    assert lab.settle().page.inner_html(".opening-stage") == held
    lab.page.click("[data-do=toggle]")
    lab.until("document.querySelector('.opening.playing')")


@pytest.mark.parametrize("width", [1280, 375])
def test_dragging_to_the_nearest_point_brings_the_right_angle(new_lab, width):
    lab = new_lab(reduced_motion="reduce", has_touch=True, viewport={"width": width, "height": 720})
    lab.open("/opening", step="right-angle")
    (foot, tip), (origin, _) = ends(lab, "e"), ends(lab, "y_hat")
    assert math.dist(foot, tip) >= 56
    turns = [math.atan2(y - foot[1], x - foot[0]) for x, y in (origin, tip)]
    assert abs(math.degrees(turns[1] - turns[0]) % 360 - 90) < 15
    lab.page.keyboard.press("PageUp")
    start = centre(lab, ".opening-handle")
    lab.touch((start, (start[0] - 40, start[1])))
    assert float(rss(lab).split()[-1]) > 10.25
    lab.touch((centre(lab, ".opening-handle"), (foot[0] + 6, foot[1] + 4)))
    arrive(lab, "right-angle")
    assert rss(lab) == "RSS = 3.50"


def test_the_arrow_keys_find_the_nearest_point_too(new_lab):
    lab = new_lab(reduced_motion="reduce").open("/opening", step="nearest")
    lab.page.focus(".opening-handle")
    for key in ["ArrowUp"] * 10 + ["ArrowRight"] * 4:
        lab.page.keyboard.press(key)
    assert rss(lab) == "RSS = 3.58"  # 3.5 + 3 × (1/6)², with the right slope but 1/6 too low
    lab.page.keyboard.press("ArrowRight")
    arrive(lab, "right-angle")


def test_the_saved_file_plays_from_the_disk_and_asks_for_nothing(new_lab, tmp_path):
    lab = new_lab(reduced_motion="reduce").open("/opening", lang="zh")
    with lab.page.expect_download() as saving:
        lab.page.click(".opening-save")
    saving.value.save_as(file := tmp_path / "opening.html")
    assert file.stat().st_size < 1e6
    asked = []
    lab.page.on("request", lambda request: asked.append(request.url))
    lab.page.goto(file.as_uri())
    arrive(lab, "points")
    lab.page.click("[data-go='8']")
    lab.page.get_by_role("button", name="演示给我看").click()
    assert rss(lab) == "RSS = 3.50"
    assert asked == [file.as_uri()]
