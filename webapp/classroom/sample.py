"""Be the sample: each phone draws y = Xβ + ε, and the class builds β̂'s sampling distribution.

An answer is kept as [the seed of its sample, β̂ⱼ, the two ends of its interval].
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.problems import Problem
from ols_lab.simulation.simulate import LEVEL, Batch, draw_batch
from ols_lab.simulation.world import Scenario
from webapp.classroom.guess import is_one_line, scatter_dots, varying_columns
from webapp.classroom.question import Answer
from webapp.content.language import Translator, shorten
from webapp.content.numerals import digits_to_tell
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Panel
from webapp.state.state import State
from webapp.state.study import Study, open_study
from webapp.views.sampling.settings import read_settings, world_of


def subjects(study: Study) -> dict[str, str]:
    """The coefficients that have an interval, the slopes first."""
    design, identified = study.design, study.fit.qr.identified
    order = [*design.slopes, *range(design.intercept)]
    return {str(j): design.names[j] for j in order if identified[j] and study.summary.df}


class Sample:
    """The true β and σ are those of the sampling view: by default, the table's own β̂ and σ̂.
    The errors are always normal and independent, so the intervals are exact."""

    def __init__(self, state: State, subject: str, t: Translator) -> None:
        self.study, self.t = open_study(state), t
        if subject not in subjects(self.study):
            raise Problem("no_such_question")
        settings = read_settings(state, self.study)
        self.j, self.world = int(subject), world_of(self.study, Scenario())
        self.beta, self.sigma = np.array(settings.truth), settings.sigma
        self.truth = float(self.beta[self.j])
        self.sd = self.sigma * float(self.world.classical_sd[self.j])
        design = self.study.design
        self.name = shorten(design.names[self.j], 30)
        kind = "slope" if is_one_line(self.study) else "coefficient"
        kind = kind if self.j in design.slopes else "intercept"
        self.title = t(f"room.estimated.{kind}", name=self.name)

    def _draw(self, seed: float) -> Batch:
        return draw_batch(self.world, int(seed), 0, 1)

    def take(self, form: Mapping[str, str], seed: int) -> Answer:
        drawn = self._draw(seed)
        estimate = self.truth + self.sigma * float(drawn.error[0, self.j])
        margin = self.sd * float(drawn.margin[0])
        return [seed, estimate, estimate - margin, estimate + margin]

    def _covers(self, answer: Answer) -> bool:
        return answer[2] <= self.truth <= answer[3]

    def report(self, answer: Answer) -> dict[str, Any]:
        _, estimate, low, high = answer
        return {"estimate": estimate, "low": low, "high": high, "covers": self._covers(answer)}

    def _values(self, answers: Sequence[Answer]) -> dict[str, Any]:
        return {
            "title": self.title,
            "level": round(100 * LEVEL),
            "truth": self.truth,
            "digits": digits_to_tell(self.truth, self.sd / 20),
            "hits": sum(map(self._covers, answers)),
            "count": len(answers),
        }

    def _truth_line(self, up: Axis) -> Mark:
        ends, label = points(self.truth, [up.low, up.high]), self.t("room.truth")
        return marks.line(ends, "good", width=2.5, label=label, at=0.97, plain=True, name="truth")

    def projector(self, answers: Sequence[Answer], revealed: bool) -> Panel:
        rows = np.reshape(answers, (-1, 4))
        figures = {
            "class-estimates": self._histogram(rows[:, 1], revealed),
            "class-intervals": self._intervals(rows, revealed),
        }
        return Panel(figures, self._values(answers))

    def _across(self, reach: float, *held: Array) -> Axis:
        """An axis on which the truth is off centre, so that it is not given away."""
        usual = self.truth + self.sd * reach * np.array([-1.15, 0.9])
        return axis(self.title, usual, *held, pad=0.03, ticks=6)

    def _histogram(self, estimates: Array, revealed: bool) -> Chart:
        width = self.sd / (2 if len(estimates) < 100 else 3)
        bins, counts = np.unique(np.floor((estimates - self.truth) / width), return_counts=True)
        left = self.truth + width * bins
        z = np.linspace(-3.5, 3.5, 71)
        expected = len(estimates) * width / self.sd * np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)
        top = 1.15 * max(5, counts.max(initial=0), expected.max())
        up = axis(self.t("room.phones"), [0, top], pad=0, ticks=5)
        corners = points(left, 0), points(left + width, counts)
        contents = [marks.boxes(*corners, "fit", fill=0.45, name="estimates")] if len(bins) else []
        if revealed:
            curve = marks.line(points(self.truth + self.sd * z, expected), "ink", dash=True)
            contents += [curve, self._truth_line(up)]
        return Chart(self._across(3.8, left, left + width), up, contents)

    def _intervals(self, rows: Array, revealed: bool) -> Chart:
        """One interval above another, in the order in which they came."""
        up = Axis(self.t("room.intervals", level=round(100 * LEVEL)), 0, 1.1 * max(len(rows), 10))
        heights = np.arange(len(rows)) + 1.0
        missed = np.array([revealed and not self._covers(row) for row in rows.tolist()], dtype=bool)
        width, contents = float(np.clip(150 / (len(rows) or 1), 0.7, 3)), []
        for chosen, colour, name in ((~missed, "fit", "intervals"), (missed, "bad", "missed")):
            if chosen.any():
                _, middle, low, high = (points(end, heights[chosen]) for end in rows[chosen].T)
                thick = max(width, 2) if colour == "bad" else width
                contents.append(marks.segments(low, high, colour, width=thick, name=name))
                contents.append(marks.dots(middle, colour, size=1.4 * thick))
        if revealed:
            contents.append(self._truth_line(up))
        return Chart(self._across(6, rows[:, 2:]), up, contents)

    def phone(self, mine: Answer | None, answers: Sequence[Answer], revealed: bool) -> Panel:
        values = self._values(answers)
        if not mine:
            return Panel(values=values)
        values |= self.report(mine)
        design, drawn = self.study.design, self._draw(mine[0])
        y = design.X @ self.beta + self.sigma * drawn.epsilon[0]
        if is_one_line(self.study):
            x, name = design.X[:, -1], design.names[-1]
            ends = [int(x.argmin()), int(x.argmax())]
            own = design.X[ends] @ (self.beta + self.sigma * drawn.error[0])
            yours, truth = self.t("room.yours"), self.t("room.truth")
            contents = [marks.line(points(x[ends], own), "fit", width=3, label=yours, at=0.85)]
            if revealed:
                true = points(x[ends], design.X[ends] @ self.beta)
                contents.append(marks.line(true, "good", dash=True, label=truth, at=0.15))
        else:
            j = self.j if self.j in varying_columns(self.study) else None
            x, name = (design.rows * 1.0, "#") if j is None else (design.X[:, j], self.name)
            contents = []
        axes = axis(shorten(name, 30), x), axis(shorten(design.response, 30), y, pad=0.15)
        return Panel({"own": Chart(*axes, [*contents, scatter_dots(x, y)])}, values)
