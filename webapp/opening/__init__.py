"""The opening: a minute of animation that builds the projection picture from three points.

The server works out everything in it. The page's script only interpolates and draws, so the
opening needs no second request and can be saved as one file.
"""

import functools
from typing import Any

from webapp.content.language import Translator
from webapp.content.numerals import show
from webapp.opening import geometry, storyboard

LABELS = ("rss", "drag", "distance", "floor", "span", "y", "fit", "e")


def payload(t: Translator) -> dict[str, Any]:
    """All that static/js/opening/player.js needs."""
    labels = {name: t(f"opening.label.{name}") for name in LABELS}
    counts = [len(table["x"]) for table in _numbers()["tables"]]
    return {
        **_numbers(),
        "labels": {
            **labels,
            "axes": [t("opening.label.axis", row=row) for row in (1, 2, 3)],
            "counts": [t("opening.label.numbers", n=n) for n in counts],
        },
    }


@functools.cache
def _numbers() -> dict[str, Any]:
    return {
        "axes": geometry.observation_axes(),
        "tables": [geometry.triangle(x, y) for x, y in geometry.growing_tables()],
        "lines": geometry.recorded_lines(),
        "misses": [show(miss) for miss in geometry.first_line()["misses"]],
        "steps": storyboard.key_frames(),
    }
