"""A script in base R that makes the fit again."""

from collections.abc import Iterable

import numpy as np

from ols_lab.estimate.penalty import PenalisedFit
from webapp.content.language import Translator
from webapp.exports.contents import Contents, listed


def _string(text: str) -> str:
    """Write text as an R string, with anything unsafe as a Unicode escape."""
    plain = (c if c.isprintable() and c not in '"\\' else f"\\U{{{ord(c):x}}}" for c in text)
    return f'"{"".join(plain)}"'


def _indices(columns: Iterable[int]) -> str:
    """Write column indices as an R vector, counted from 1."""
    inside = ", ".join(str(j + 1) for j in columns)
    return f"c({inside})" if inside else "integer()"


def as_r(contents: Contents, t: Translator) -> str:
    design = contents.result.design
    columns = ",\n".join(f"  c({listed(column, '    ')})" for column in design.X.T)
    slopes = [j for j in contents.independent if j in design.slopes]
    right = ("." if slopes else "1") + ("" if design.intercept else " - 1")
    script = f"""{contents.heading(t)}response <- {_string(design.response)}
y <- c({listed(design.y, "  ")})
X <- cbind(
{columns}
)
colnames(X) <- c({", ".join(map(_string, design.names))})

{f"# {t('export.only_independent')}" if contents.made_from else f"# {t('export.lm')}"}
data <- data.frame(y, X[, {_indices(slopes)}, drop = FALSE])
names(data) <- make.unique(c(response, colnames(X)[{_indices(slopes)}]))
fit <- lm(reformulate("{right}", as.name(response)), data, tol = 0)
fit$call <- call("lm", formula(fit))
print(summary(fit))

"""
    script += "beta <- coef(fit)\n" if contents.is_easy else _careful(contents, t)
    script += "print(setNames(beta, colnames(X)), digits = 15)\n"
    if contents.result.model.robust:
        script += _robust(contents, t)
    if contents.penalised:
        script += _penalised(contents.penalised, design.intercept, t)
    return script


def _careful(contents: Contents, t: Translator) -> str:
    """The solver for an ill-conditioned or dependent X. It centres the columns, and returns the
    shortest solution as the lab does."""
    script = f"""# {t("export.centring")}
intercept <- {str(contents.result.design.intercept).upper()}
solve_on <- function(columns, target) {{
  means <- c(0, colMeans(X)[-1]) * (intercept && 1 %in% columns)
  b <- numeric(ncol(X))
  b[columns] <- qr.coef(qr(sweep(X, 2, means)[, columns, drop = FALSE], tol = 0), target)
  b[1] <- b[1] - sum(means * b)
  b
}}
beta <- solve_on({_indices(contents.independent)}, y)
"""
    if contents.made_from:
        directions = ",\n".join(
            f"  unit[, {j + 1}] - solve_on({_indices(parts)}, X[, {j + 1}])"
            for j, parts in contents.made_from.items()
        )
        script += f"""
# {t("export.dependent")}
unit <- diag(ncol(X))
null <- cbind(
{directions}
)

# {t("export.shortest")}
for (pass in 1:2) beta <- beta - drop(null %*% qr.coef(qr(null, tol = 0), beta))
"""
    return script


def _robust(contents: Contents, t: Translator) -> str:
    if not np.isfinite(contents.result.summary.se).any():
        return f"\n# {t('export.no_robust')}\n"
    identified = np.flatnonzero(contents.result.fit.qr.identified).tolist()
    return f"""
# {t("export.robust")}
weights <- backsolve(qr.R(fit$qr), t(qr.Q(fit$qr)))
se <- setNames(rep(NA, ncol(X)), colnames(X))
se[{_indices(contents.independent)}] <- sqrt(weights^2 %*% (resid(fit) / (1 - hatvalues(fit)))^2)
cat("HC3 se\\n")
print(se[{_indices(identified)}], digits = 15)
"""


def _penalised(fit: PenalisedFit, intercept: bool, t: Translator) -> str:
    spread = "function(z) if (max(z) > min(z)) sqrt(mean((z - mean(z))^2)) else 1"
    scales = f"apply(Z, 2, {spread})" if fit.standardize else "rep(1, ncol(Z))"
    if fit.kind == "ridge":
        solve = """\
padded <- qr(rbind(Z, sqrt(lambda) * diag(ncol(Z))), tol = 0)
slopes <- qr.coef(padded, c(target, numeric(ncol(Z))))"""
    else:
        solve = f"""\
# {t("export.signs")}
signs <- c({listed(np.sign(fit.beta[intercept:]), "  ")})
slopes <- numeric(ncol(Z))
if (any(signs != 0)) {{
  used <- qr(Z[, signs != 0, drop = FALSE], tol = 0)
  shrinkage <- chol2inv(qr.R(used)) %*% (lambda / 2 * signs[signs != 0])
  slopes[signs != 0] <- qr.coef(used, target) - shrinkage
}}"""
    if intercept:
        start = "means <- colMeans(X)[-1]\nZ <- sweep(X[, -1, drop = FALSE], 2, means)\n"
        start += "target <- y - mean(y)"
        beta = "c(mean(y) - sum(means * slopes / scales), slopes / scales)"
    else:
        start, beta = "Z <- X\ntarget <- y", "slopes / scales"
    return f"""
# {t(f"export.{fit.kind}")}
lambda <- {fit.lam!r}
{start}
scales <- {scales}
Z <- sweep(Z, 2, scales, "/")
{solve}
penalized <- {beta}
cat("{fit.kind}\\n")
print(setNames(penalized, colnames(X)), digits = 15)
"""
