"""The fits on which the downloaded scripts are run, and what it takes to agree with the lab."""

import numpy as np
import pytest

from tests.samples import AWKWARD

ACCOUNTS = """consumption,investment,gdp,rate,growth
13900000,3600000,17500000,0.021,2.9
14400000,3800000,18200000,0.018,2.3
13950000,3650000,17600000,0.004,-2.2
16000000,4200000,20200000,0.001,5.8
17500000,4800000,22300000,0.017,1.9
18600000,4900000,23500000,0.050,2.5
19700000,5200000,24900000,0.053,2.8"""
YEARS = "year,y\n" + "\n".join(f"{2005 + i},{10 + i + 7 * i % 5}" for i in range(16))
STACK_LOSS = {"dataset": "stack-loss"}
CASES = {
    **AWKWARD,
    "dependent and ill-scaled": {"data": ACCOUNTS},
    "powers of years": {"data": YEARS, "x": ["year", *(f"year^{k}" for k in range(2, 5))]},
    "dependent powers": {"data": YEARS, "x": ["year", *(f"year^{k}" for k in range(2, 6))]},
    "rows left out": {**STACK_LOSS, "exclude": "1,21"},
    "robust": {**STACK_LOSS, "robust": 1, "exclude": "4"},
    "robust and dependent": {"data": ACCOUNTS, "robust": 1},
    "robust with leverage one": {"dataset": "anscombe-4", "robust": 1},
    "ridge": {**STACK_LOSS, "ridge": 25},
    "ridge, wide and raw": {"dataset": "wide", "ridge": 3, "standardize": 0, "intercept": 0},
    "ridge, dependent": {"data": ACCOUNTS, "ridge": 0.5},
    "lasso": {**STACK_LOSS, "lasso": 60},
    "lasso, wide": {"dataset": "wide", "lasso": 20},
    "lasso, all zero": {"lasso": 1000},
}


def assert_agrees(theirs, ours):
    """`theirs` holds the script's variables, and `ours` is the reply of /api/fit."""
    lengths = np.linalg.norm(theirs["X"], axis=0)
    nil = 1e-11 * np.linalg.norm(theirs["y"]) / np.where(lengths > 0, lengths, 1)
    pairs = [(theirs["beta"], ours["beta"])]
    if "penalized" in ours:
        pairs.append((theirs["penalized"], ours["penalized"]["beta"]))
    for got, wanted in pairs:
        assert (np.abs(got - np.array(wanted)) <= 1e-4 * np.abs(wanted) + nil).all(), (got, wanted)
    is_robust = any(note["code"] == "robust" for note in ours["notes"])
    assert ("se" in theirs) == is_robust
    for j, se in enumerate(ours["se"] if is_robust else ()):
        assert se is None or theirs["se"][j] == pytest.approx(se, rel=1e-6)
