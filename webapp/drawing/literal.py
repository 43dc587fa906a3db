"""For three observations: the projection scene turned onto the literal axes of ℝ³."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from webapp.drawing import marks
from webapp.drawing.figure import Camera, Space, axis, eye
from webapp.drawing.marks import Mark
from webapp.drawing.stage import ORIGIN


def on_literal_axes(
    scene: Space, rotation: Array, titles: Sequence[str], vectors: Array, fills_space: bool
) -> Space:
    """The rows of `vectors` are kept in view, y first. A col(X) that fills ℝ³ has no floor."""
    turned = [
        {
            **mark,
            **{
                key: np.asarray(mark[key], float) @ rotation
                for key in ("p", "paths")
                if key in mark
            },
        }
        for mark in scene.marks
        if not (fills_space and "only" in mark)
    ]
    size = float(np.abs(vectors[0]).max()) or 1.0
    held = vectors[np.abs(vectors).max(axis=1) <= 3 * size]
    axes: list[Mark] = []
    ends = []
    for k, title in enumerate(titles):
        scale, unit = axis(title, held[:, k], [0, size], pad=0.1, ticks=5), np.eye(3)[k]
        ends += [scale.low * unit, scale.high * unit]
        axes.append(marks.arrow(ends[-2], ends[-1], "muted", width=1.2, label=title, plain=True))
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
            )
            for c in shots
        ]
        for name, shots in scene.cameras.items()
    }
    whole = Camera(_clearest(rotation), np.array([ORIGIN, *ends, *held]), "far")
    needs = scene.cameras["auto"][0].needs
    cameras["whole"] = [whole]
    cameras["auto"] = [replace(whole, needs=(needs[0], needs[1] / 2)), *cameras["triangle"]]
    return Space([*turned, *axes], cameras)


def _clearest(rotation: Array) -> Sequence[float]:
    """A direction from which the triangle and the floor both look open, and no axis hides."""
    eyes = np.array([eye(a, b) for a in range(-170, 180, 10) for b in (15, 22, 30)])
    along, across, up = np.abs(eyes @ rotation.T).T
    clear = np.minimum(across, 1.8 * up) * (1 - 0.2 * along) * (np.abs(eyes).min(axis=1) > 0.2)
    return tuple(eyes[np.argmax(clear * np.where(eyes[:, :2].min(axis=1) > 0, 1.2, 1))])
