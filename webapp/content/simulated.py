"""The simulated example tables, each from its own seed.

`RandomState` is used since numpy never changes its stream, and links name these tables.
"""

from collections.abc import Callable, Mapping

import numpy as np

from ols_lab.arrays import Array


def _csv(columns: Mapping[str, Array], decimals: int) -> str:
    rows = np.column_stack(list(columns.values())).round(decimals) + 0.0
    return "\n".join([",".join(columns), *(",".join(f"{v:.10g}" for v in row) for row in rows), ""])


def factors() -> str:
    """Daily returns in percent. The signal is partly momentum, and partly news of its own."""
    random = np.random.RandomState(11)
    size, value, momentum, calm, news, noise = random.standard_normal((6, 60))
    styles = {
        "size": 0.5 * size,
        "value": 0.55 * value + 0.1 * size,
        "momentum": 0.7 * momentum - 0.2 * value,
        "low_vol": 0.4 * calm - 0.12 * size,
    }
    explained = np.array([0.6, -0.4, 0.8, -0.5]) @ np.array(list(styles.values()))
    signal = 0.9 * styles["momentum"] + 0.6 * news
    return _csv(
        {**styles, "signal": signal, "return": 0.03 + explained + 0.42 * news + 0.5 * noise}, 2
    )


def trend() -> str:
    year = np.arange(1985.0, 2025.0)
    level = 580 - 0.09 * (year - 2005) + 1.2 * np.random.RandomState(3).standard_normal(40)
    return _csv({"year": year, "level": level}, 2)


def thousand_rows() -> str:
    random = np.random.RandomState(1000)
    X = random.standard_normal((4, 1000))
    y = 2 + np.array([1.5, -1, 0.5, 0.8]) @ X + random.standard_normal(1000)
    return _csv({**{f"x{j}": x for j, x in enumerate(X, 1)}, "y": y}, 3)


def wide() -> str:
    """Forty rows of sixty predictors that share three hidden drivers. Only five enter y."""
    random = np.random.RandomState(43)
    drivers = random.standard_normal((3, 40))
    X = drivers[np.arange(60) % 3] + random.standard_normal((60, 40))
    y = 5 + np.array([2, -1.5, 1.2, 1, -0.8]) @ X[:5] + 2.5 * random.standard_normal(40)
    return _csv({**{f"x{j}": x for j, x in enumerate(X, 1)}, "y": y}, 2)


def simpson() -> str:
    """Harder courses get more hours of study a week, and still give lower scores."""
    random = np.random.RandomState(1951)
    difficulty = np.repeat(np.arange(3), 10)
    hours = (1.5 + 3 * difficulty + np.tile(np.linspace(0, 4, 10), 3)).round(1)
    hours += random.uniform(-0.2, 0.2, 30).round(1)
    score = 72 + 4 * hours - 24 * difficulty + 2.5 * random.standard_normal(30)
    courses = np.array(["easy", "medium", "hard"])[difficulty]
    rows = zip(courses, hours, score, strict=True)
    return "course,hours,score\n" + "".join(f"{c},{h:.1f},{s:.0f}\n" for c, h, s in rows)


TABLES: dict[str, Callable[[], str]] = {
    "factors": factors,
    "trend": trend,
    "simpson": simpson,
    "wide": wide,
    "simulated-1000x5": thousand_rows,
}
