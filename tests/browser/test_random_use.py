"""Seeded runs of typing, mistyping, edits, drags, undo, reloads and outages, with slow replies."""

import random

import numpy as np
import pytest

from tests.browser.driver import Server

WATCH = """(function frame() {
    requestAnimationFrame(frame);
    const [rss, box] = ["rss", "paste"].map(id => document.getElementById(id));
    if (!box?.value || "stale" in rss.dataset || document.body.matches(".is-opening")) return;
    const [a, b] = [...document.querySelectorAll("[data-exact]")].map(box => box.valueAsNumber);
    const rows = box.value.trim().split("\\n").slice(1).map(line => line.split(",").map(Number));
    const truth = rows.filter(row => row.length > 1)
        .reduce((sum, [x, y]) => sum + (y - a - b * x) ** 2, 0);
    if (!(Math.abs(rss.dataset.value - truth) <= 1e-3 * truth))
        console.error(`RSS ${rss.dataset.value} passed for ${truth} of ${box.value}`);
})()"""
"""In every frame, an RSS that is not marked as old must be that of the box and the sliders."""


class User:
    """Does one thing at a time without waiting, and knows what the table should now be."""

    def __init__(self, lab, server, seed):
        self.lab, self.page, self.server, self.random = lab, lab.page, server, random.Random(seed)
        self.rows = [[str(x), self.number()] for x in range(1, 6)]
        self.is_up = True

    def number(self):
        return f"{self.random.uniform(1, 9):.2f}"

    @property
    def text(self):
        return "\n".join(["x,y", *map(",".join, self.rows)])

    @property
    def has_typo(self):
        return "o" in self.text

    def type_row(self, typo=""):
        self.rows.append([self.number(), self.number() + typo])
        self.page.locator("#paste").press("Control+End")
        self.page.keyboard.type("\n" + ",".join(self.rows[-1]), delay=self.random.choice([0, 40]))

    def mistype(self):
        if not self.has_typo:
            self.type_row("o")

    def edit_cell(self):
        typos = [i for i, row in enumerate(self.rows) if "o" in row[1]]
        if typos and self.is_up:
            self.check()
        row = typos[0] if typos and self.is_up else self.random.randrange(5)
        self.rows[row][1] = self.number()
        self.lab.set_cell(row + 1, "y", self.rows[row][1])

    def edit_and_undo(self):
        self.lab.set_cell(self.random.randint(1, 5), "x", self.number())
        self.page.keyboard.press("Control+z")

    def undo_and_redo(self):
        if self.page.is_enabled("#source [data-undo]"):
            self.page.press("#paste", "Control+z")
            self.page.press("#paste", "Control+Shift+z")

    def slide(self):
        self.page.press(f"[data-beta='{self.random.randrange(2)}']", "PageUp")

    def drag_point(self):
        if self.has_typo or not self.is_up:
            return
        self.check()
        self.page.click("#close-grid")
        points = np.array(self.rows, float)
        self.lab.drag_point(points[0].tolist(), [points[0, 0], points[:, 1].mean()])
        moved = [line.split(",") for line in self.lab.text.split("\n")[1:]]
        assert sum(a != b for a, b in zip(moved, self.rows, strict=True)) <= 1
        self.rows = moved
        self.lab.open_grid()

    def reload(self):
        if self.is_up:
            self.page.reload()
            self.lab.settle().open_grid()

    def outage(self):
        self.server.stop() if self.is_up else self.server.start()
        self.is_up = not self.is_up

    def check(self):
        lab = self.lab.settle()
        assert (lab.text, lab.is_stale) == (self.text, self.has_typo)
        cells = "all => all.map(cell => cell.value)"
        grid = self.page.eval_on_selector_all("tbody [data-cell]", cells)
        assert grid == [cell for row in self.rows for cell in row]
        if not self.has_typo:
            points = np.array(self.rows, float)
            assert np.array(lab.points()) == pytest.approx(points)
            misses = points[:, 1] - lab.beta[0] - lab.beta[1] * points[:, 0]
            assert lab.rss == pytest.approx(misses @ misses)


def use_at_random(new_lab, seed, moves):
    with Server() as server:
        lab = new_lab(server.url)
        lab.page.add_init_script(WATCH)
        user = User(lab, server, seed)
        lab.open(view="scatter").paste(user.text).open_grid()
        deeds = [user.type_row, user.edit_cell] * 3 + [user.slide, user.drag_point] * 2
        deeds += [user.mistype, user.edit_and_undo, user.undo_and_redo, user.reload, user.outage]
        for _ in range(moves):
            lab.slow_down(latency=user.random.choice([0, 0, 80, 250]))
            deed = user.random.choice(deeds + [user.outage] * 3 * (not user.is_up))
            print(deed.__name__)
            deed()
            if user.is_up and user.random.random() < 0.25:
                user.check()
        if not user.is_up:
            user.outage()
        user.check()


def test_box_grid_picture_and_rss_tell_of_one_table(new_lab):
    use_at_random(new_lab, seed=1, moves=30)
