"""For three observations: the projection scene turned onto the literal axes of ℝ³."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing import marks
from webapp.drawing.figure import Camera, Space, axis, eye
from webapp.drawing.marks import Mark
from webapp.drawing.stage import ORIGIN


def on_literal_axes(
    scene: Space, rotation: Array, titles: Mapping[int, str], vectors: Array, fills_space: bool
) -> Space:
    """`titles` names the axes by the table's row numbers. The rows of `vectors` are kept in view,
    y first. A col(X) that fills ℝ³ has no floor."""
    turned = [turn(mark, rotation) for mark in scene.marks if not (fills_space and "only" in mark)]
    size = float(np.abs(vectors[0]).max()) or 1.0
    held = vectors[np.abs(vectors).max(axis=1) <= 3 * size]
    axes: list[Mark] = []
    ends = []
    for k, (row, title) in enumerate(titles.items()):
        scale, unit = axis(title, held[:, k], [0, size], pad=0.1, ticks=5), np.eye(3)[k]
        ends += [scale.low * unit, scale.high * unit]
        style = {"width": 1.2, "label": title, "plain": True, "row": row}
        axes.append(marks.arrow(ends[-2], ends[-1], "muted", **style))
        for at, text in scale.ticks:
            axes += [marks.dots([at * unit], "muted", size=2, label=text, minor=True)] * bool(at)
    y, foot = vectors[0], vectors[0] * (1, 1, 0)
    guides = [y * (1, 0, 0), foot, y * (0, 1, 0), foot, y]
    axes.append(marks.line(guides, "muted", width=1, dash=True, alpha=0.6))

    cameras = {
        name: [
            replace(
                c,
                eye=tuple(np.multiply(c.eye, scene.units) @ rotation),
                fit=np.asarray(c.fit) @ rotation,
                keep=np.reshape(c.keep, (-1, 3)) @ rotation,
                cut=np.reshape(c.cut, (-1, 3)) @ rotation,
            )
            for c in shots
        ]
        for name, shots in scene.cameras.items()
    }
    keep = cameras["whole"][0].keep
    floor = next((mark["p"] for mark in turned if mark["kind"] == "slab"), ())
    whole = Camera(_clearest(rotation), np.array([ORIGIN, *ends, *held, *floor]), "far", keep=keep)
    length, px = scene.cameras["triangle"][0].needs
    cameras["whole"] = [whole]
    cameras["auto"] = [replace(whole, needs=(length, px / 2)), *cameras["triangle"]]
    return Space([*turned, *axes], cameras)


def turn(mark: Mark, rotation: Array) -> Mark:
    """A mark of the projection scene on the literal axes. The floor is tilted there and the axes
    pass through it, so it is made translucent."""
    keys = mark.keys() & {"p", "paths", "drop"}
    turned = {key: np.asarray(mark[key], float) @ rotation for key in keys}
    return {**mark, **turned, **({"fill": 0.55} if mark["kind"] == "slab" else {})}


def _clearest(rotation: Array) -> Sequence[float]:
    """A direction from which the triangle and the floor both look open, no axis hides, and y is
    on the near side of the floor."""
    eyes = np.array([eye(a, b) for a in range(-170, 180, 10) for b in (15, 22, 30)])
    along, across, up = np.abs(eyes @ rotation.T).T
    clear = np.minimum(across, 1.4 * up) * (1 - 0.2 * along) * (np.abs(eyes).min(axis=1) > 0.2)
    clear *= np.where(eyes @ rotation[2] > 0, 1, 0.4)
    return tuple(eyes[np.argmax(clear * np.where(eyes[:, :2].min(axis=1) > 0, 1.2, 1))])
