"""Guess the line: each phone sends a β, and ŷ turns out nearer to y than every Xβ.

An answer is kept as [RSS − the least RSS, β₀, β₁, …].
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lab import limits
from ols_lab.arrays import Array
from ols_lab.estimate.fit import Fit, fit_ols
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.frame import frame_of
from ols_lab.problems import Problem
from webapp.classroom.question import Answer
from webapp.content.language import Translator, shorten
from webapp.drawing import marks, stage
from webapp.drawing.figure import Axis, Chart, Space, axis, eye, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Panel
from webapp.drawing.sample import thin
from webapp.state.page import BETA
from webapp.state.params import number
from webapp.state.state import State
from webapp.state.study import Study, derived, open_study

HEIGHT = number("height", 0.0, -limits.COEFFICIENT, limits.COEFFICIENT)
MOST_DOTS, MOST_SQUARES = 500, 15


@dataclass(frozen=True, eq=False)
class Line:
    """The fit of y on one column x, with or without an intercept, and the axes to draw it on."""

    x: Array
    y: Array
    fit: Fit
    across: Axis
    up: Axis

    def columns(self, x: Sequence[float] | Array) -> Array:
        """The rows of X at these values of x."""
        return np.column_stack([np.ones(len(x)), x])[:, -len(self.fit.beta) :]

    @property
    def handles(self) -> list[float]:
        """The values of x at which a phone holds its line. A line through the origin needs one."""
        low, high = self.across.low, self.across.high
        both = [low + share * (high - low) for share in (0.14, 0.86)]
        return both if len(self.fit.beta) == 2 else [max(both, key=abs)]

    def ends(self, beta: Answer | Array) -> Array:
        x = [self.across.low, self.across.high]
        return points(x, self.columns(x) @ np.asarray(beta))

    def chart(self, contents: Sequence[Mark]) -> Chart:
        return Chart(self.across, self.up, [*contents, scatter_dots(self.x, self.y)])


def scatter_dots(x: Array, y: Array) -> Mark:
    drawn = thin(len(x), MOST_DOTS)
    size = 5 if len(drawn) <= 30 else 3
    return marks.dots(points(x[drawn], y[drawn]), "y", size=size, name="points")


def varying_columns(study: Study) -> list[int]:
    return [j for j in study.design.slopes if np.ptp(study.design.X[:, j])]


def is_one_line(study: Study) -> bool:
    return len(study.design.slopes) == len(varying_columns(study)) == 1


def subjects(study: Study) -> dict[str, str]:
    """The predictors whose line can be guessed, by their index in X. If the whole model is one
    line, its key is ""."""
    names = study.design.names
    return (
        {"": names[-1]}
        if is_one_line(study)
        else {str(j): names[j] for j in varying_columns(study)}
    )


@derived
def _line(study: Study, j: int) -> Line:
    design = study.design
    x, y = design.X[:, j], design.y
    fit = study.fit if is_one_line(study) else fit_ols(points(1, x), y, True)
    # The axes come from the points alone, so that they say nothing about the best line.
    origin = [0.0] * (len(fit.beta) == 1)
    across = axis(shorten(design.names[j], 30), x, origin, pad=0.12)
    return Line(x, y, fit, across, axis(shorten(design.response, 30), y, origin, pad=0.25))


class Guess:
    """The question in which each phone guesses the line. `line` is None if the model is not one
    line, though a program can still send a β."""

    def __init__(self, state: State, subject: str, t: Translator) -> None:
        self.study, self.t = open_study(state), t
        offered = subjects(self.study)
        if subject and subject not in offered:
            raise Problem("no_such_question")
        column = int(subject or self.study.design.p - 1)
        self.line = _line(self.study, column) if subject in offered else None
        self.fit = self.line.fit if self.line else self.study.fit

    def take(self, form: Mapping[str, str], seed: int) -> Answer:
        """A program sends `beta`. A phone sends the heights of its line at the handles."""
        if self.line and "height0" in form:
            handles = self.line.handles
            heights = [HEIGHT.read([form.get(f"height{k}", "")]) for k in range(len(handles))]
            beta = np.linalg.solve(self.line.columns(handles), heights)
        else:
            beta = np.array(BETA.read([form.get("beta", "")]) or ())
        return [try_beta(self.fit, beta).gap, *beta.tolist()]

    def report(self, answer: Answer) -> dict[str, Any]:
        return {"beta": answer[1:], "rss": self.fit.rss + answer[0]}

    def projector(self, answers: Sequence[Answer], revealed: bool) -> Panel:
        if not (line := self.line):
            return Panel(values={"line": None, "p": self.study.design.p})
        faint = max(0.06, min(0.55, 1.6 / math.sqrt(len(answers) or 1)))
        contents = [
            marks.line(line.ends(answer[1:]), "trial", width=1.5, alpha=faint, name="guess")
            for answer in answers
        ]
        if revealed:
            contents.append(self._best_line(line))
        nearest = min((answer[0] for answer in answers), default=None)
        return Panel(
            {"class-lines": line.chart(contents), "class-floor": self._floor(answers, revealed)},
            {
                "line": line,
                "least": self.fit.rss,
                "nearest": None if nearest is None else self.fit.rss + nearest,
                "tied": nearest is not None and self._is_best(nearest),
            },
        )

    def _is_best(self, gap: float) -> bool:
        """Whether a guess's RSS would print as the least RSS does."""
        return gap <= 1e-5 * self.fit.rss

    def _best_line(self, line: Line) -> Mark:
        return marks.line(line.ends(self.fit.beta), "fit", width=4, label="ŷ", at=0.9, name="best")

    def _floor(self, answers: Sequence[Answer], revealed: bool) -> Space:
        """y above col(X), with each guess as the point Xβ."""
        at = frame_of(self.fit, np.ones(self.fit.qr.rank))
        places = [at.place(try_beta(self.fit, np.array(a[1:])).offset) for a in answers]
        # The frame holds four guesses in five. It grows in steps, so that it seldom jumps.
        unit = float(at.y[2]) or float(at.y_hat[0]) / 20 or 1.0
        distances = sorted(math.sqrt(answer[0]) for answer in answers) or [0.0]
        most = max(unit, distances[4 * len(distances) // 5])
        reach = unit * 1.5 ** math.ceil(math.log(most / unit, 1.5))
        turns = np.linspace(0, 2 * math.pi, 12, endpoint=False)
        ring = at.y_hat + reach * points(np.cos(turns), np.sin(turns) * (at.rank > 1), 0)
        size = 3.5 if len(places) <= 60 else 2.2
        contents = [marks.dots(places, "trial", size=size, name="guesses")] if places else []
        if revealed:
            contents += stage.right_triangle(at)
        else:
            style = {"width": stage.SHAFT, "label": "y", "side": (0, -1), "name": "y"}
            contents.append(marks.arrow(stage.ORIGIN, at.y, "y", **style))
        # The camera is closer and higher than the lab's, so that the crowd of dots spreads out.
        under = [place for place in places if math.dist(place, at.y_hat) < 3 * reach]
        scene, held = stage.stage(at, contents, [*ring, *under]), np.array([at.y, at.y_hat, *ring])
        camera = replace(scene.cameras["triangle"][0], eye=eye(-123, 24), fit=held, keep=held)
        return replace(scene, cameras={"auto": [camera]})

    def phone(self, mine: Answer | None, answers: Sequence[Answer], revealed: bool) -> Panel:
        if not (line := self.line):
            return Panel(values={"line": None})
        if not revealed:
            start = line.up.low + 0.12 * (line.up.high - line.up.low)
            heights = line.columns(line.handles) @ mine[1:] if mine else [start] * len(line.handles)
            values = {"line": line, "heights": [float(height) for height in heights]}
            return Panel({"own": line.chart([])}, values)
        contents, result = [self._best_line(line)], {"line": line, "least": self.fit.rss}
        if mine:
            drawn = thin(len(line.x), MOST_DOTS)
            x, y = line.x[drawn], line.y[drawn]
            ends = points(x, y), points(x, line.columns(x) @ mine[1:])
            contents.insert(0, marks.segments(*ends, "trial", width=1, alpha=0.6))
            if len(x) <= MOST_SQUARES:
                contents.insert(0, marks.squares(*ends, "trial", fill=0.13))
            yours = self.t("room.yours")
            contents.append(
                marks.line(line.ends(mine[1:]), "trial", width=2.5, label=yours, at=0.1)
            )
            result |= {
                "rss": self.fit.rss + mine[0],
                "tied": self._is_best(mine[0]),
                "place": 1 + sum(other[0] < mine[0] for other in answers),
                "count": len(answers),
            }
        return Panel({"own": line.chart(contents)}, result)
