"""The numbers beside the sliders, and the whole of what a tick returns."""

import math
from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from typing import Any

import msgspec
import numpy as np
from jinja2 import Template

from ols_lab.estimate.fit import RANK_TOLERANCE
from ols_lab.estimate.trial import try_beta
from webapp.build import ROOT
from webapp.content.numerals import digits_short_of, show
from webapp.drawing.figure import Figure
from webapp.drawing.panel import Inapplicable, Lab, Live, View
from webapp.state.page import DETAILS, REVEAL
from webapp.state.study import Study, derived

BAR_HEADROOM = 1.5
RSS_DIGITS = 6
_NUMPY = np.ndarray, np.generic
_EXACT = Context(prec=40)
RSS_HTML: Any = vars(Template((ROOT / "templates/lab/rss.html").read_text("utf-8")).module)["rss"]
"""The template stands apart from Flask, since the event loop renders it too."""


@derived
def _bar_length(study: Study) -> float:
    return BAR_HEADROOM * try_beta(study.fit, study.scales.start).rss


def _split_values(lab: Lab, live: Live) -> None:
    """RSS as the least that it can be, plus the square of the distance from Xβ to ŷ."""
    trial, least = lab.trial, lab.study.fit.rss
    full = max(_bar_length(lab.study), trial.rss) or 1.0
    live.bars.update(least=round(least / full, 4), gap=round(trial.gap / full, 4))
    # The parts have the decimals of the RSS above them, and the second is rounded so that they add up.
    total = Decimal(f"{trial.rss:.{RSS_DIGITS - 1}e}")
    first = Decimal(least).quantize(total, context=_EXACT) if total else total
    live.text.update(
        least=show(float(first), RSS_DIGITS), gap=show(float(total - first), RSS_DIGITS)
    )


def _gauge_values(lab: Lab, live: Live) -> None:
    """Each column's product with y − Xβ, which is zero at the right angle."""
    study, miss = lab.study, math.sqrt(lab.trial.rss)
    columns = (
        lab.trial.xt_residual.tolist(),
        study.fit.qr.lengths.tolist(),
        study.scales.spreads.tolist(),
    )
    for j, (product, length, spread) in enumerate(zip(*columns, strict=True)):
        product = product if abs(product) > RANK_TOLERANCE * length * miss else 0.0
        live.text[f"gauge{j}"] = show(product, 3)
        # Measured by a column's length instead of its spread, a year's gauge would hardly stir.
        share = product and product / spread / (miss or 1)
        live.bars[f"gauge{j}"] = round(max(-1.0, min(1.0, share)), 3)


def live_values(lab: Lab, views: Iterable[View]) -> Live:
    """The readout, merged with what each of `views` changes."""
    live = Live(text={"rss": show(lab.trial.rss)})
    # The page says `details=0` when it has no gauges, which spares each tick a tenth of its work.
    has_details = lab[DETAILS] is not False
    if has_details or lab[REVEAL]:
        _split_values(lab, live)
    if has_details:
        _gauge_values(lab, live)
    for view in views:
        if view.live:
            try:
                more = view.live(lab)
            except Inapplicable:
                continue
            live.marks.update(more.marks)
            live.text.update(more.text)
            live.bars.update(more.bars)
            live.tex.update(more.tex)
    return live


def _show_share(value: float | None) -> str:
    return show(value, digits_short_of(1, value or 0, 4))


def fit_values(lab: Lab) -> dict[str, str]:
    """The readout's numbers that no slider changes, though a moving point does."""
    summary = lab.study.summary
    r2 = lab.t("undefined") if summary.r2 is None else _show_share(summary.r2)
    return {"r2": r2, "centred_r2": _show_share(summary.centred_r2)}


def rss_values(lab: Lab) -> dict[str, str]:
    """The learner's RSS in full, the β that it is for, and the RSS as it is printed."""
    rss, beta = lab.trial.rss, ",".join(map(repr, lab.trial.beta.tolist()))
    return {"value": repr(rss), "beta": beta, "shown": show(rss, RSS_DIGITS)}


def fragment(lab: Lab, live: Live, figures: Mapping[str, Figure] | None = None) -> str:
    """What htmx swaps in on a tick. A moving point changes the still `figures` too."""
    moves = {"marks": live.marks, "text": live.text, "bars": live.bars, "tex": live.tex}
    json = to_json(moves if figures is None else {**moves, "figures": figures})
    return str(RSS_HTML(**rss_values(lab), moves=json))


def to_json(value: object) -> str:
    """JSON that is safe as the text of an HTML element. NaN and infinity become null."""
    raw = _ENCODER.encode(value)
    return raw.replace(b"<", b"\\u003c").replace(b"&", b"\\u0026").decode()


def _plain(value: object) -> Any:
    if isinstance(value, _NUMPY):
        return value.tolist()
    if isinstance(value, str):  # Markup
        return "".join(value)
    raise TypeError(type(value))


_ENCODER = msgspec.json.Encoder(enc_hook=_plain)
