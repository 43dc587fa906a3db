"""Endless small tables to fit by hand."""

import numpy as np

from ols_lab.tables.write import as_csv


def practice_table(seed: int) -> str:
    """Four or five points with whole means, and coefficients of at most two decimals."""
    random = np.random.RandomState(seed)
    while True:
        n = random.randint(4, 6)
        x, y = np.sort(random.choice(9, n, replace=False)), random.randint(0, 10, n)
        if x.sum() % n or y.sum() % n:
            continue
        dx, dy = x - x.sum() // n, y - y.sum() // n
        Lxx, Lxy, Lyy = dx @ dx, dx @ dy, dy @ dy
        if 100 * Lxy % Lxx == 0 and 0.4 * Lxx * Lyy < Lxy**2 < Lxx * Lyy and Lxx != abs(Lxy):
            return as_csv([("x", "y"), *zip(x.tolist(), y.tolist(), strict=True)])
