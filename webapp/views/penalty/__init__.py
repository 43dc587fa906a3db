"""Ridge and lasso: one λ slider, and four pictures that it moves."""

from typing import Any

from ols_lab.estimate.penalty import PenalisedFit
from webapp.content.numerals import show
from webapp.drawing.panel import Inapplicable, Lab, Live, Panel, View
from webapp.state.page import VIEW as SHOWN
from webapp.state.params import Param, choice, flag
from webapp.views.penalty import contours, paths, scene, validation
from webapp.views.penalty.setting import KIND, LAMBDAS, STANDARDIZE, given, setting, solutions

FACETS = {"paths": paths, "contours": contours, "scene": scene, "validation": validation}
TAB = choice("penalty_tab", tuple(FACETS), "paths")
FOLLOW = flag("penalty_follow", False)
"""Whether the β sliders follow the penalised fit as λ moves."""


def penalized(lab: Lab) -> dict[str, Any] | None:
    """The API's account of the penalised fit, if the request names a penalty."""
    if not (named := given(lab)):
        return None
    kind, lam = named
    fit = solutions(lab.study, kind, lab[STANDARDIZE])
    gamma = fit.path.at(lam)
    return {"beta": fit.beta(gamma), "rss": lab.study.fit.rss + fit.gap(gamma), "df": fit.df(lam)}


def penalised_fit(lab: Lab) -> PenalisedFit | None:
    """For downloads: the fit that the request names, or that the sliders follow, unless λ is 0."""
    if not (given(lab) or (lab[FOLLOW] and VIEW.name in lab[SHOWN])):
        return None
    try:
        now = setting(lab)
    except Inapplicable:
        return None
    beta = now.sweep.fit.beta(now.gamma)
    return PenalisedFit(now.kind, now.lam, now.standardize, beta) if now.lam else None


def still(lab: Lab) -> Panel:
    now = setting(lab)
    facet = FACETS[lab[TAB]].still(lab, now)
    return Panel(
        facet.figures, {"now": now, "tab": lab[TAB], "follow": lab[FOLLOW], **facet.values}
    )


def live(lab: Lab) -> Live:
    now, study = setting(lab), lab.study
    fit = now.sweep.fit
    result: Live = FACETS[lab[TAB]].live(lab, now)
    result.text |= {
        "penalty.lambda": f"{now.lam:.12g}",
        "penalty.rss": show(study.fit.rss + fit.gap(now.gamma)),
        "penalty.df": show(fit.df(now.lam), 3),
    }
    if lab[FOLLOW]:
        result.text["penalty.sliders"] = ",".join(map(repr, fit.beta(now.gamma).tolist()))
    return result


PARAMS: tuple[Param[Any], ...] = (
    *LAMBDAS.values(),
    STANDARDIZE,
    KIND,
    TAB,
    FOLLOW,
    validation.BEST,
    *contours.AXES,
)
VIEW = View("penalty", still, live, PARAMS)
