"""Dragging Xβ over the floor, by mouse, touch and keys."""

import numpy as np
import pytest

from tests.browser.scene import Seen

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


def drag_to(lab, place):
    seen, mouse = Seen(lab), lab.page.mouse
    mouse.move(*(seen.corner + seen.trial))
    mouse.down()
    mouse.move(*(seen.corner + place), steps=4)
    mouse.up()
    return Seen(lab.settle())


@pytest.mark.parametrize(("dataset", "least"), [("five-points", 1.9), ("stack-loss", 178.82996)])
def test_the_guess_follows_the_mouse_to_either_side_and_snaps_to_the_foot(lab, dataset, least):
    start = Seen(lab.open(dataset=dataset, camera="triangle"))
    for step in ((-30, 25), (10, -20), (-25, -12), (30, 20)):
        seen = drag_to(lab, start.y_hat + step)
        assert seen.trial == pytest.approx(start.y_hat + step, abs=1.5)
        assert seen.y == pytest.approx(start.y)
        assert lab.rss > 1.001 * least
        sliders = lab.page.locator("[data-exact]").all()
        assert [float(box.input_value()) for box in sliders] == pytest.approx(lab.beta, rel=1e-4)
    drag_to(lab, np.add(start.y_hat, (4, 3)))
    assert lab.rss == pytest.approx(least, rel=1e-7)
    assert not lab.page.is_visible(".scene-hint")


def test_a_hidden_foot_does_not_catch_the_guess_until_it_is_revealed(lab):
    foot = Seen(lab.open()).y_hat
    seen = drag_to(lab.open(objects="floor,y,guess,miss"), np.add(foot, (4, 3)))
    assert seen.y_hat is None and seen.mark is None
    assert seen.trial == pytest.approx(np.add(foot, (4, 3)), abs=1.5)
    lab.page.click("#reveal")
    lab.until("document.querySelector('#scene [data-mark=moment]')")


def test_the_arrow_keys_lead_the_guess_to_the_foot(lab):
    seen = Seen(lab.open())
    lab.page.focus("#scene [data-mark=trial]")
    right, down = np.round((seen.y_hat - seen.trial) / 10).astype(int)
    assert right < 0 and down < 0
    for key in ["ArrowLeft"] * -right + ["ArrowUp"] * -down:
        lab.page.keyboard.press(key)
    lab.until("document.querySelector('#scene [data-mark=moment]')")
    assert lab.settle().beta == pytest.approx([1.3, 0.9])
    assert Seen(lab).y == pytest.approx(seen.y)
    assert lab.page.evaluate("document.activeElement.dataset.mark") == "trial"


def test_a_finger_moves_the_guess_turns_sideways_and_leaves_other_swipes_to_the_page(new_lab):
    lab = new_lab(**PHONE).open()
    start = Seen(lab)
    dot = start.corner + start.trial
    lab.touch((np.add(dot, (12, 0)), np.add(dot, (12, -24))))
    assert Seen(lab).trial == pytest.approx(np.add(start.trial, (0, -24)), abs=1.5)
    aside = start.corner + start.size * (0.3, 0.7)
    lab.touch((aside, np.add(aside, (0, -90))))
    assert Seen(lab).e == pytest.approx(start.e, rel=0.03)
    aside = Seen(lab).corner + start.size * (0.3, 0.7)
    lab.touch((aside, np.add(aside, (90, 0))))
    assert abs(Seen(lab).angle - start.angle) > 5


def test_on_a_line_the_guess_stays_on_it_and_one_out_of_frame_is_pointed_to(lab):
    start = Seen(lab.open(intercept=0))
    seen = drag_to(lab, np.add(start.trial, (-40, 30)))
    way, line = seen.trial - seen.origin, seen.y_hat - seen.origin
    assert seen.trial[0] < start.trial[0] - 30
    assert way[1] / way[0] == pytest.approx(line[1] / line[0], abs=1e-3)
    lab.page.fill("[data-exact='0']", "40")
    lab.page.wait_for_selector("#scene text:text('→')")


def test_two_fingers_zoom_the_scene_and_neither_the_page_nor_the_guess(new_lab):
    lab = new_lab(**PHONE).open()
    start, beta = Seen(lab), lab.beta
    x, y = start.corner + start.size * (0.3, 0.8)
    lab.touch(((x - 30, y), (x - 45, y)), ((x + 30, y), (x + 45, y)), steps=3)
    assert Seen(lab).e == pytest.approx(1.5 * start.e, rel=0.02)
    assert (lab.beta, lab.page.evaluate("visualViewport.scale")) == (beta, 1)
