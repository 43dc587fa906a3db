"""What one more column adds: its own part, the residual projected on that, and their plot."""

import operator

from ols_lab.problems import Note
from webapp.content.numerals import digits_short_of, show
from webapp.drawing.arithmetic import choose_digits
from webapp.drawing.figure import Figure
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.drawing.sample import MOST_POINTS
from webapp.state.params import choice, flag, number
from webapp.views.partial import pictures
from webapp.views.partial.subject import COLUMN, Subject, candidates, subject_of

SHOW = choice("partial_show", ("column", "residual", "plot"), "plot")
TILT = number("partial_tilt", 0.0, -1.2, 1.2, "model")
"""The learner's slope for a column that has no slider, as a multiple of `Partial.steepest`."""
ANSWER = flag("partial_answer", True)
LEVEL = 0.05
SMALLEST_P = 1e-4
GUESSES = {"residual": pictures.guess_beside_residual, "plot": pictures.guess_in_plot}


def _picture(lab: Lab, subject: Subject) -> Figure:
    if lab[SHOW] == "column":
        return pictures.own_part(lab, subject)
    draw = pictures.plot if lab[SHOW] == "plot" else pictures.beside_residual
    return draw(lab, subject, lab[ANSWER])


def _verdict(subject: Subject) -> str:
    """The key of the sentence that says whether the column adds anything."""
    partial = subject.partial
    if partial.slope is None:
        return "dependent"
    if not partial.rss_without:
        return "nothing_left"
    if subject.p_value is None:
        return "exact"
    return "clear" if subject.p_value < LEVEL else "unclear"


def still(lab: Lab) -> Panel:
    subject, design = subject_of(lab), lab.study.design
    outside = candidates(lab.table, design)
    partial, p = subject.partial, subject.p_value
    gain, percent = partial.along**2, 100 * (partial.r2 or 0)
    digits = choose_digits(operator.sub, [partial.rss_without, gain], partial.rss_with)
    replaced = lab[COLUMN] and lab[COLUMN] not in (subject.key, *design.terms)
    values = {
        "note": replaced and Note("column_unavailable", {"shown": subject.key}),
        "sums": [show(partial.rss_without, digits.operands), show(gain, digits.operands)],
        "show": lab[SHOW],
        "answer": lab[ANSWER],
        "subject": subject,
        "verdict": _verdict(subject),
        "percent": show(percent, digits_short_of(100, percent, 3)),
        "p": f"<\u00a0{SMALLEST_P}" if p is not None and p < SMALLEST_P else f"=\u00a0{show(p, 2)}",
        "inside": list(dict.fromkeys(design.names)),
        "outside": list(dict.fromkeys([*outside, *[subject.key] * (not subject.inside)])),
        "add": {"x": [*design.terms, subject.key], COLUMN.name: subject.key},
        "tilt": lab[TILT],
        "drawn": min(len(subject.rows), MOST_POINTS),
    }
    return Panel({"partial": _picture(lab, subject)}, values)


def live(lab: Lab) -> Live:
    """The learner's slope: the column's slider if it has one, or else `partial_tilt`."""
    subject = subject_of(lab)
    partial = subject.partial
    slope = float(lab.trial.beta[subject.j]) if subject.inside else lab[TILT] * partial.steepest
    guess = GUESSES.get(lab[SHOW])
    moving = guess(partial, slope) if guess and partial.x_length else []
    text = {"partial.slope": show(slope), "partial.rss": show(partial.rss_at(slope))}
    text["partial.alt"] = lab.t(
        f"partial.alt.{lab[SHOW] if lab[ANSWER] else 'question'}",
        name=lab.label(subject.name),
        length=partial.x_length,
        slope=partial.slope,
        before=partial.rss_without,
        after=partial.rss_with,
    )
    return Live(marks={"partial": moving}, text=text)


VIEW = View("partial", still, live, (COLUMN, SHOW, TILT, ANSWER))
