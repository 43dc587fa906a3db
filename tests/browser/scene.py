"""Measuring the projection scene by its page hooks, as it lies on the screen."""

import base64
import math

import numpy as np

HOOKS = """() => {
    const host = document.querySelector("#scene");
    const frame = host.getBoundingClientRect();
    const box = selector => {
        const found = host.querySelector(selector)?.getBoundingClientRect();
        return found && [found.x + found.width / 2 - frame.x, found.y + found.height / 2 - frame.y,
                         found.width, found.height];
    };
    const floor = host.querySelector("[data-mark=floor]");
    const length = floor?.getTotalLength();
    const y = box("[data-point=y]");
    return {
        corner: [frame.x, frame.y], size: [frame.width, frame.height], y,
        y_hat: box("[data-point=y_hat]"), origin: box("[data-point=origin]"),
        trial: box("[data-mark=trial]"), angle: box("[data-mark=right-angle]"),
        over_floor: floor && y && floor.isPointInFill(new DOMPoint(y[0], y[1])),
        outline: floor && Array.from({length: 400}, (_, k) => floor.getPointAtLength(k * length / 400))
            .map(({x, y}) => [x, y]),
    };
}"""
COLOURS_AT = """async ([png, places]) => {
    const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return places.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]);
}"""


class Seen:
    """Places are in px from the figure's corner, and None for what is not shown."""

    def __init__(self, lab):
        found = lab.page.evaluate(HOOKS)
        for name in ("corner", "size", "y", "y_hat", "origin", "trial"):
            setattr(self, name, None if found[name] is None else np.array(found[name][:2]))
        self.mark, self.over_floor, self.outline = (
            found[name] for name in ("angle", "over_floor", "outline")
        )

    @property
    def e(self):
        return math.dist(self.y, self.y_hat)

    @property
    def angle(self):
        u, v = self.y - self.y_hat, self.origin - self.y_hat
        return math.degrees(math.acos(u @ v / np.linalg.norm(u) / np.linalg.norm(v)))

    @property
    def clearance(self):
        """How far y's tip is from the floor's outline; negative if it lies within."""
        nearest = np.linalg.norm(self.outline - self.y, axis=1).min()
        return -nearest if self.over_floor else nearest

    def holds(self, *places):
        return all(((place >= 0) & (place <= self.size)).all() for place in places)


def colours_at(lab, png, places):
    """The red, green and blue of some pixels of a picture."""
    return lab.page.evaluate(
        COLOURS_AT, [base64.b64encode(png).decode(), np.array(places).tolist()]
    )
