"""The numbers beside the sliders, and the whole of what a tick returns."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import orjson

from ols_lab.estimate.trial import try_beta
from webapp.content.numerals import show
from webapp.drawing.panel import Inapplicable, Lab, Live, View
from webapp.state.study import Study, derived

BAR_HEADROOM = 1.5
RSS_DIGITS = 6


@derived
def _bar_length(study: Study) -> float:
    return BAR_HEADROOM * try_beta(study.fit, study.scales.start).rss


def live_values(lab: Lab, views: Iterable[View]) -> Live:
    """The readout, merged with what each of `views` changes."""
    trial, fit = lab.trial, lab.study.fit
    full, slant = max(_bar_length(lab.study), trial.rss) or 1.0, math.sqrt(trial.rss)
    live = Live(
        text={"gap": show(trial.gap), "rss": show(trial.rss)},
        bars={"least": round(fit.rss / full, 4), "gap": round(trial.gap / full, 4)},
    )
    columns = trial.pull.tolist(), fit.qr.lengths.tolist(), lab.study.scales.spreads.tolist()
    for j, (pull, length, spread) in enumerate(zip(*columns, strict=True)):
        felt = pull if abs(pull) > 1e-13 * length * slant else 0.0
        live.text[f"pull{j}"] = show(felt, 3)
        # Measured by a column's length instead of its spread, a year's gauge would hardly stir.
        live.bars[f"pull{j}"] = round(max(-1.0, min(1.0, felt and felt / spread / (slant or 1))), 3)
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


def fragment(lab: Lab, live: Live) -> str:
    """What htmx swaps in on a tick. It is built by hand, since this is the hottest path."""
    rss, beta = lab.trial.rss, ",".join(map(repr, lab.trial.beta.tolist()))
    return (
        f'<output id="rss" data-value="{rss!r}" data-beta="{beta}">{show(rss, RSS_DIGITS)}</output>'
        f'<data id="moves" hidden>{to_json(live)}</data>'
    )


def to_json(value: object) -> str:
    """JSON that is safe as the text of an HTML element. NaN and infinity become null."""
    raw = orjson.dumps(value, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY)
    return raw.replace(b"<", b"\\u003c").replace(b"&", b"\\u0026").decode()


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(type(value))
