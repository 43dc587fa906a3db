"""A numpy script that makes the fit again."""

import numpy as np

from ols_lab.estimate.penalty import PenalisedFit
from webapp.content.language import Translator
from webapp.exports.contents import Contents, listed

EASY = """\
Q, R = np.linalg.qr(X)
beta = np.linalg.solve(R, Q.T @ y)
residuals = y - X @ beta
"""
PRINT = """
for term, value in zip(terms, beta):
    print(term, value)
print("RSS", residuals @ residuals)
"""


def as_python(contents: Contents, t: Translator) -> str:
    design = contents.result.design
    columns = "".join(f"    [{listed(column, '     ')}],\n" for column in design.X.T)
    script = f"""{contents.heading(t)}import numpy as np

response = {design.response!r}
terms = {list(design.names)!r}
y = np.array([{listed(design.y, "    ")}], dtype=float)
X = np.array([
{columns}], dtype=float).T

"""
    script += (EASY if contents.is_easy else _careful(contents, t)) + t.relabel(PRINT)
    if contents.result.model.robust:
        script += _robust(contents, t)
    if contents.penalised:
        script += _penalised(contents.penalised, design.intercept, t)
    return script


def _careful(contents: Contents, t: Translator) -> str:
    """The solver for an ill-conditioned or dependent X. It centres the columns, and returns the
    shortest solution as the lab does."""
    script = f"""intercept = {contents.result.design.intercept}


def solve(columns, target):
    # {t("export.centring")}
    means = X.mean(axis=0) * (intercept and 0 in columns)
    means[0] = 0
    Q, R = np.linalg.qr((X - means)[:, columns])
    b = np.zeros(len(terms))
    b[columns] = np.linalg.solve(R, Q.T @ target)
    left = target - (X - means) @ b
    b[0] -= means @ b
    return b, left


beta, residuals = solve({contents.independent}, y)
"""
    if contents.made_from:
        script += f"""
# {t("export.dependent")}
made_from = {contents.made_from}
unit = np.eye(len(terms))
null = np.array([unit[j] - solve(parts, X[:, j])[0] for j, parts in made_from.items()]).T

# {t("export.shortest")}
Q, R = np.linalg.qr(null)
for _ in range(2):
    beta -= null @ np.linalg.solve(R, Q.T @ beta)
"""
    return script


def _robust(contents: Contents, t: Translator) -> str:
    if not np.isfinite(contents.result.summary.se).any():
        return f"\n# {t('export.no_robust')}\n"
    identified = np.flatnonzero(contents.result.fit.qr.identified).tolist()
    return f"""
# {t("export.robust")}
independent, identified = {contents.independent}, {identified}
Q, R = np.linalg.qr(X[:, independent])
leverage = (Q**2).sum(axis=1)
se = np.full(len(terms), np.nan)
se[independent] = np.linalg.norm(np.linalg.solve(R, Q.T) * residuals / (1 - leverage), axis=1)
for j in identified:
    print("HC3 se", terms[j], se[j])
"""


def _penalised(fit: PenalisedFit, intercept: bool, t: Translator) -> str:
    scales = "np.where(np.ptp(Z, axis=0) > 0, Z.std(axis=0), 1)" if fit.standardize else "1"
    if fit.kind == "ridge":
        solve = """\
Q, R = np.linalg.qr(np.vstack([Z, np.sqrt(lam) * np.eye(Z.shape[1])]))
slopes = np.linalg.solve(R, Q[: len(y)].T @ target)"""
    else:
        solve = f"""\
# {t("export.signs")}
signs = np.array([{listed(np.sign(fit.beta[intercept:]), "    ")}], dtype=float)
Q, R = np.linalg.qr(Z[:, signs != 0])
shrinkage = np.linalg.solve(R.T, lam / 2 * signs[signs != 0])
slopes = np.zeros(len(signs))
slopes[signs != 0] = np.linalg.solve(R, Q.T @ target - shrinkage)"""
    if intercept:
        start = "means, target = X[:, 1:].mean(axis=0), y - y.mean()\nZ = X[:, 1:] - means"
        beta = "np.append(y.mean() - means @ (slopes / scales), slopes / scales)"
    else:
        start, beta = "Z, target = X, y", "slopes / scales"
    return f"""
# {t(f"export.{fit.kind}")}
lam = {fit.lam!r}
{start}
scales = {scales}
Z = Z / scales
{solve}
penalized = {beta}

for term, value in zip(terms, penalized):
    print("{fit.kind}", term, value)
print("{fit.kind} {t.relabel("RSS")}", np.sum((y - X @ penalized) ** 2))
"""
