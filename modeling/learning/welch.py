"""Welch's t-test and Hedges' g, generalised to strata and to groups of alike ads.

A group's ads in one class and stratum are averaged into one *unit*. The units are regressed on
their class and stratum, with a variance that is robust to unequal spread and to groups, and
corrected for leverage. With one stratum and no shared groups, every figure is the textbook's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse, stats

from labels.stats.estimate import Z
from modeling.learning.contrast import Contrast, numbered

FALSE_DISCOVERY_RATE = 0.05
ROUNDING = 1e-9  # An error this small beside the values is none.


@dataclass(frozen=True)
class FeatureTest:
    """`good` stands for the first class and `bad` for the second, whichever they are."""

    feature: str
    t: float
    p: float
    q: float  # Benjamini-Hochberg, over all the features tested
    g: float  # Hedges' g: positive where the first class has more
    g_low: float
    g_high: float
    n_good: int
    n_bad: int

    @property
    def varies(self) -> bool:
        """If not, its figures only stand in for none."""
        return self.g_low < self.g_high

    @property
    def is_discovery(self) -> bool:
        return self.q <= FALSE_DISCOVERY_RATE


def welch_tests(values: np.ndarray, names: Sequence[str], contrast: Contrast) -> list[FeatureTest]:
    """One test for each column of `values`, the clearest difference first.

    An ad sits out the tests of features that are NaN for it. A feature that is then left with too
    few ads gets no test.
    """
    known = ~np.isnan(values[contrast.rows])
    patterns = numbered(np.array([column.tobytes() for column in np.packbits(known.T, 1)], object))
    tested, figures = [], []
    for pattern in np.unique(patterns):
        columns = np.flatnonzero(patterns == pattern)
        ads = contrast.only(known[:, columns[0]])
        if ads.is_testable:
            tested += [(names[column], ads.counts) for column in columns.tolist()]
            figures.append(_figures(values[np.ix_(ads.rows, columns)].astype(np.float64), ads))
    t, p, g, low, high = np.hstack(figures)
    rows = np.column_stack([t, p, stats.false_discovery_control(p), g, low, high]).tolist()
    tests = [
        FeatureTest(name, t, p, q, g, low, high, *counts)
        for (name, counts), (t, p, q, g, low, high) in zip(tested, rows, strict=True)
    ]
    return sorted(tests, key=lambda test: test.p)


def _figures(values: np.ndarray, ads: Contrast) -> np.ndarray:
    """Rows of t, p, g and the ends of g's interval."""
    unit = numbered(ads.groups, ads.strata, ads.first)
    _, leader, sizes = np.unique(unit, return_index=True, return_counts=True)
    means = _sums(unit, 1 / sizes[unit]) @ values
    within_units = (1 / sizes[unit]) @ (values - means[unit]) ** 2

    first, groups = ads.first[leader], ads.groups[leader]
    basis, weights = _design(first, ads.strata[leader])
    difference, residuals = weights @ means, means - basis @ (basis.T @ means)
    spare = len(means) - basis.shape[1]
    with np.errstate(divide="ignore", invalid="ignore"):
        error, freedom = _error(residuals, basis, weights, first, groups)
        deviation = np.sqrt(((residuals**2).sum(axis=0) + within_units) / spare)
        t = difference / error
        g = difference / deviation * (1 - 3 / (4 * spare - 1))
        # The noncentral t's normal approximation, so that the interval agrees with p.
        centre, margin = t * (1 - 1 / (4 * freedom)), Z * np.sqrt(1 + t**2 / (2 * freedom))
        low, high = np.array([centre - margin, centre + margin]) * error / deviation
    # A feature that varies within neither class has no error to test a difference against.
    testable = error > ROUNDING * np.abs(values).max(axis=0)
    p = 2 * stats.t.sf(np.abs(t), freedom)
    return np.where(testable, [t, p, g, low, high], [[0], [1], [0], [0], [0]])


def _design(first: np.ndarray, strata: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The regression's orthonormal basis, and each unit's weight in the classes' difference."""
    members = strata[:, None] == np.unique(strata)
    levels = members / np.sqrt(members.sum(axis=0))
    side = first - levels @ (levels.T @ first)
    return np.column_stack([levels, side / np.linalg.norm(side)]), side / (side @ side)


def _error(
    residuals: np.ndarray,
    basis: np.ndarray,
    weights: np.ndarray,
    first: np.ndarray,
    groups: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The difference's standard error, and Satterthwaite's degrees of freedom for it."""

    def variance(units: np.ndarray) -> tuple[np.ndarray, float]:
        by_group = _sums(groups[units], weights[units])
        shares = by_group @ weights[units]
        # A fit leans towards each group, and so leaves its residuals too small by this much.
        leverage = ((by_group @ basis[units]) ** 2).sum(axis=1) / shares
        freedom = (shares @ (1 - leverage)) * shares.sum() / (shares @ shares)
        return (1 / (1 - leverage)) @ (by_group @ residuals[units]) ** 2, freedom

    (one, one_freedom), (other, other_freedom) = variance(first), variance(~first)
    whole, _ = variance(np.ones_like(first))
    freedom = (one + other) ** 2 / (one**2 / one_freedom + other**2 / other_freedom)
    # A group that is in both classes has been counted in each.
    return np.sqrt(whole), np.fmin(freedom, len(np.unique(groups)) - 1)


def _sums(labels: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    """The matrix that adds up the weighted rows of each label."""
    rows = np.unique(labels, return_inverse=True)[1]
    return sparse.csr_array((weights, (rows, np.arange(len(labels)))))
