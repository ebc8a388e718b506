"""Which range of each plain feature goes with good ads.

A feature gets two tests: a trend, and a middle that does better than both of its sides. Both hold
category constant and count a group of ads once. Benjamini-Hochberg runs over all of them together.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple, Self

import numpy as np
from scipy import stats

from modeling.learning.targets import GOOD, Targets
from modeling.learning.welch import FALSE_DISCOVERY_RATE

MIN_ADS_A_SIDE = 5
MIN_GROUPS = 6
# Where a best middle is looked for, as shares of the ads. Few, because each costs some power.
MIDDLES = ((0.2, 0.5), (0.35, 0.65), (0.5, 0.8))


@dataclass(frozen=True)
class Pattern:
    """Ads with the feature in this range were good more often than the others."""

    feature: str
    low: float | None  # None where less is better
    high: float | None  # None where more is better
    q: float
    inside: int
    good_inside: int
    outside: int
    good_outside: int


class Candidate(NamedTuple):
    low: float
    high: float
    p: float


UNTESTABLE = Candidate(-inf, inf, 1.0)


class Sample(NamedTuple):
    """The ads that have a value for one feature."""

    values: np.ndarray
    classes: np.ndarray
    categories: np.ndarray
    groups: np.ndarray

    def where(self, rows: np.ndarray) -> Self:
        return type(self)(*(column[rows] for column in self))


def find_patterns(
    features: Mapping[str, np.ndarray], targets: Targets, categories: np.ndarray
) -> list[Pattern]:
    """At most one for each feature, the clearest first. NaN marks an ad that lacks the feature."""
    samples = {
        name: Sample(values.astype(float), targets.classes, categories, targets.groups).where(
            targets.judged & np.isfinite(values)
        )
        for name, values in features.items()
    }
    tests = [(name, test(each)) for name, each in samples.items() for test in (_trend, _middle)]
    q_values = stats.false_discovery_control([candidate.p for _, candidate in tests])
    found = {}
    for (name, candidate), q in zip(tests, q_values.tolist(), strict=True):
        if q <= FALSE_DISCOVERY_RATE and (pattern := _pattern(name, samples[name], candidate, q)):
            found[name] = pattern  # A middle comes second, and says more than a trend.
    return sorted(found.values(), key=lambda pattern: pattern.q)


def _trend(sample: Sample) -> Candidate:
    if (median := _cut(sample.values, 0.5)) is None:
        return UNTESTABLE
    rising = _p_of_association(stats.rankdata(sample.values), sample)
    if rising < 0.5:
        return Candidate(median, inf, 2 * rising)
    return Candidate(-inf, median, 2 * (1 - rising))


def _middle(sample: Sample) -> Candidate:
    """A curve that only levels off would pass a quadratic test, so each side must do worse."""
    candidates = [UNTESTABLE]
    for shares in MIDDLES:
        low, high = (_cut(sample.values, share) for share in shares)
        if low is None or high is None:
            continue
        inside = (low < sample.values) & (sample.values < high)
        if inside.sum() >= MIN_ADS_A_SIDE:
            sides = sample.values < high, sample.values > low
            p = max(_p_of_association(inside[rows], sample.where(rows)) for rows in sides)
            candidates.append(Candidate(low, high, p * len(MIDDLES)))
    return min(candidates, key=lambda candidate: candidate.p)


def _cut(values: np.ndarray, share: float) -> float | None:
    """The gap between values that has nearest this share of the ads below it."""
    distinct, counts = np.unique(values, return_counts=True)
    below = counts.cumsum()[:-1]
    usable = np.flatnonzero(np.minimum(below, len(values) - below) >= MIN_ADS_A_SIDE)
    if not len(usable):
        return None
    at = usable[np.abs(below[usable] - share * len(values)).argmin()]
    return float(distinct[at : at + 2].mean())


def _p_of_association(predictor: np.ndarray, sample: Sample) -> float:
    """One-sided, that better classes go with more of it: a score test, clustered by group."""
    names, category = np.unique(sample.categories, return_inverse=True)
    _, group, sizes = np.unique(sample.groups, return_inverse=True, return_counts=True)
    weights = 1 / sizes[group]

    def within_category(column: np.ndarray) -> np.ndarray:
        means = np.bincount(category, weights * column) / np.bincount(category, weights)
        return column - means[category]

    products = within_category(predictor.astype(float)) * within_category(sample.classes)
    evidence = np.bincount(group, weights * products)
    evidence = evidence[np.abs(evidence) > 1e-9]
    if len(evidence) < MIN_GROUPS:
        return 0.5
    # Each category's mean used up an ad, which matters where categories are tiny.
    error = stats.sem(evidence) / sqrt(1 - len(names) / len(predictor))
    return float(stats.t.sf(evidence.mean() / max(error, 1e-12), len(evidence) - 1))


def _pattern(feature: str, sample: Sample, candidate: Candidate, q: float) -> Pattern | None:
    """None where categories differ so much that no one range holds the better ads."""
    inside = (candidate.low < sample.values) & (sample.values < candidate.high)
    good = sample.classes == GOOD
    if good[inside].mean() <= good[~inside].mean():
        return None
    return Pattern(
        feature,
        low=None if candidate.low == -inf else candidate.low,
        high=None if candidate.high == inf else candidate.high,
        q=q,
        inside=int(inside.sum()),
        good_inside=int(good[inside].sum()),
        outside=int((~inside).sum()),
        good_outside=int(good[~inside].sum()),
    )
