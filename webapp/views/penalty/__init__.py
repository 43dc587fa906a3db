"""Ridge and lasso: one λ slider, and four facets that it moves."""

from typing import Any

import numpy as np

from ols_lab.estimate.penalty import library_lambdas
from webapp.content.numerals import show
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.params import choice, flag
from webapp.state.study import Study, derived
from webapp.views.penalty import contours, paths, scene, validation
from webapp.views.penalty.setting import KIND, LAMBDAS, STANDARDIZE, given, setting, solutions

FACETS = {"paths": paths, "contours": contours, "scene": scene, "validation": validation}
TAB = choice("penalty_tab", tuple(FACETS), "paths")
FOLLOW = flag("penalty_follow", False)


def penalized(lab: Lab) -> dict[str, Any] | None:
    """The API's account of the penalised fit, if the request names a penalty."""
    if not (named := given(lab)):
        return None
    kind, lam = named
    fit = solutions(lab.study, kind, lab[STANDARDIZE])
    gamma = fit.path.at(lam)
    return {"beta": fit.beta(gamma), "rss": lab.study.fit.rss + fit.gap(gamma), "df": fit.df(lam)}


@derived
def _deviation(study: Study) -> float:
    y = study.design.y
    return float(np.sqrt(np.mean((y - y.mean() * study.design.intercept) ** 2)))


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
    glmnet, sklearn = library_lambdas(now.kind, now.lam, study.design.n, _deviation(study))
    result.text |= {
        "penalty.lambda": show(now.lam, 3),
        "penalty.rss": show(study.fit.rss + fit.gap(now.gamma)),
        "penalty.df": show(fit.df(now.lam), 3),
        "penalty.glmnet": f"{glmnet:.6g}",
        "penalty.sklearn": f"{sklearn:.6g}",
    }
    if lab[FOLLOW]:
        result.text["penalty.sliders"] = ",".join(map(repr, fit.beta(now.gamma).tolist()))
    return result


VIEW = View(
    "penalty", still, live, (*LAMBDAS.values(), STANDARDIZE, KIND, TAB, FOLLOW, *contours.AXES)
)
