"""Moving, adding and deleting the scatter's points."""

import numpy as np
import pytest

FIVE = [[1, 2], [2, 3], [3, 5], [4, 4], [5, 6]]


def table(lab):
    lines = lab.settle().page.input_value("#paste").replace("\t", ",").split()[1:]
    return [[float(cell) for cell in line.split(",")] for line in lines]


def least(lab):
    return float(lab.page.inner_text(".split-sum .e b"))


def test_the_fit_follows_a_point_on_its_way_and_undo_brings_it_back(lab):
    beta, mouse = lab.open().beta, lab.page.mouse
    mouse.move(*lab.place([4, 4]))
    mouse.down()
    mouse.move(*lab.place([4.5, 2.5]), steps=8)
    on_its_way = lab.settle().page.evaluate("+JSON.parse(moves.textContent).text.least")
    mouse.up()
    x, y = np.array(table(lab)).T
    assert (x[3], y[3]) == pytest.approx((4.5, 2.5), abs=0.03)
    assert on_its_way == least(lab) == pytest.approx(np.polyfit(x, y, 1, full=True)[1][0], rel=1e-3)
    assert lab.beta == beta
    assert lab.rss == pytest.approx(np.sum((y - beta[0] - beta[1] * x) ** 2))
    lab.page.keyboard.press("Control+z")
    assert (table(lab), least(lab)) == (FIVE, 1.9)


def test_a_double_click_adds_a_point_or_deletes_one(lab):
    lab.open().page.mouse.dblclick(*lab.place([2, 5.5]))
    assert table(lab)[5] == pytest.approx([2, 5.5], abs=0.03)
    lab.page.mouse.dblclick(*lab.place([3, 5]))
    assert table(lab)[:4] == [*FIVE[:2], *FIVE[3:]]


def test_by_keyboard(lab):
    page = lab.open().page
    for key in ("Enter", "Enter", "ArrowUp", "ArrowUp"):
        page.press("#cloud", key)
    moved = table(lab)
    assert moved[1][0] == 2 and moved[1][1] > 3.1
    assert "2" in page.inner_text("#point-status")
    page.press("#cloud", "Delete")
    assert table(lab) == [FIVE[0], *FIVE[2:]]
    page.press("#scatter-extras summary", "Enter")
    page.press("#add-point", "Enter")
    assert len(table(lab)) == 5


def test_by_touch(new_lab):
    lab = new_lab(viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True).open()
    lab.settle().touch([lab.place([4, 4]), lab.place([4, 2.5])])
    assert table(lab)[3] == pytest.approx([4, 2.5], abs=0.05)


def test_a_finger_on_the_line_between_two_points_moves_the_line_and_not_the_table(new_lab):
    data = "x,y\n" + "\n".join(f"{x},{x + (-1) ** x / 10}" for x in range(1, 15))
    lab = new_lab(viewport={"width": 390, "height": 700}, has_touch=True)
    text = lab.open(data=data, beta="0,1").text
    x, y = lab.place([7.5, 7.5])
    assert np.hypot(*np.subtract(lab.place([7, 6.9]), (x, y))) < 22
    level, slope = lab.touch(((x, y), (x, y - 20)), steps=3).beta
    assert lab.place([7.5, level + slope * 7.5])[1] == pytest.approx(y - 20, abs=1)
    assert lab.text == text
