"""H and M as actions on y: each drops the vector onto its own subspace, and then leaves it there."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.geometry.hat import apply_in_turn
from webapp.drawing import marks, stage
from webapp.drawing.figure import Space
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.drawing.stage import ORIGIN, SHAFT
from webapp.state.study import Study, derived

MOST_WHOLE = 5
"""Of a longer vector, only the first three entries are listed."""
THINNEST = 0.1
"""If ‖e‖ is less than this share of ‖y‖, y is centred so that e can be seen."""
COLOURS = {"y": "y", "ŷ": "fit", "e": "e", "0": "muted"}


@dataclass(frozen=True, eq=False)
class Image:
    """y, or what some products with H and M have made of it."""

    product: str
    """How it is written, such as "MHy"."""
    equals: str
    """The key in COLOURS of the vector that it is equal to."""
    entries: Array
    """Its entries, or the first three of a long vector."""
    moved: float
    """Its distance from the image before."""
    tip: tuple[float, float, float]
    """Where its arrow ends in the scene."""


@derived
def is_centred(study: Study) -> bool:
    e, y = math.sqrt(study.fit.rss), float(np.linalg.norm(study.design.y))
    return study.design.intercept and study.fit.qr.rank > 1 and 0 < e < THINNEST * y


@derived
def images(study: Study, letters: str) -> list[Image]:
    """y, and then its image after each of `letters`."""
    centred, y = is_centred(study), study.design.y
    at = stage.frame(study, centred)
    vectors = apply_in_turn(study.fit, letters, y - y.mean() * centred)
    made: list[Image] = []
    for k, vector in enumerate(vectors):
        inside, outside = "M" not in letters[:k], "H" not in letters[:k]
        equals = ("y" if outside else "ŷ") if inside else "e" if outside else "0"
        tip = float(at.y[0]) * inside, 0.0, float(at.y[2]) * outside
        moved = math.dist(tip, made[-1].tip) if made else 0.0
        listed = vector if len(vector) <= MOST_WHOLE else vector[:3].copy()
        made.append(Image(letters[:k][::-1] + "y", equals, listed, moved, tip))
    return made


def figure(lab: Lab, made: list[Image]) -> Space:
    """The still scene: col(X), its perpendicular through the origin, and a dashed line for each
    move that H or M has made."""
    at = stage.frame(lab.study, is_centred(lab.study))
    size = max(float(at.y[0]), float(at.y[2])) or 1.0
    top = (0, 0, max(1.35 * at.y[2], 0.3 * size))
    contents = [marks.arrow(ORIGIN, at.y, "y", width=SHAFT, label="y", side=(1, -1), name="y")]
    if lab.study.summary.df:
        style = {"label": lab.t("hat.perpendicular"), "at": 1, "side": (1, -1), "plain": True}
        contents.append(marks.line([ORIGIN, top], "e", width=1.5, **style))
    for before, after in itertools.pairwise(made):
        if not after.moved:
            continue
        contents.append(marks.line([before.tip, after.tip], "muted", width=1.5, dash=True))
        if any(after.tip):
            colour = COLOURS[after.equals]
            contents.append(
                marks.right_angle(after.tip, ORIGIN, before.tip, colour, name="right-angle")
            )
    space = stage.stage(at, contents, far=[top])
    return replace(space, cameras={"auto": space.cameras["whole"]})


def moving(last: Image) -> list[Mark]:
    """The latest image. static/js/views/hat.js slides these marks here from the image before."""
    if last.product == "y":
        return []
    colour, label = COLOURS[last.equals], f"{last.product} = {last.equals}"
    return [
        marks.arrow(ORIGIN, last.tip, colour, width=SHAFT + 1, name="image"),
        marks.dots([last.tip], colour, size=3, label=label, side=(1, 1 if last.tip[0] else -1)),
    ]
