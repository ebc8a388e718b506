"""The area under the ROC curve, with an interval that holds for few, grouped ads."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.stats import rankdata

from labels.stats.estimate import t_quantile


@dataclass(frozen=True)
class Auc:
    value: float
    low: float
    high: float


def auc_with_interval(
    scores: np.ndarray, good: np.ndarray, groups: np.ndarray, *, inflation: float = 1.0
) -> Auc:
    """The chance that a good ad scores above a bad one, and its 95% interval.

    The interval is a score interval on Hanley and McNeil's variance, so it keeps its width at an
    AUC of 1, where a bootstrap has none. It is widened where a group's ads err together, and
    by `inflation`, a factor on the variance.
    """
    n_good, n_bad = int(good.sum()), int((~good).sum())
    value, influence = _auc_and_influence(scores, good)

    def variance(auc: float) -> float:
        others = (n_good + n_bad) / 2 - 1
        spread = 1 + others * ((1 - auc) / (2 - auc) + auc / (1 + auc))
        return auc * (1 - auc) * spread / (n_good * n_bad)

    per_group = _by_group(influence, groups)
    if influence.any():
        design_effect = max(1.0, _variance_of_sum(per_group) / _variance_of_sum(influence))
    else:  # Without errors there is no telling, so a group counts as one ad.
        design_effect = len(scores) / len(per_group)

    reach = _reach(groups)

    def excess(auc: float) -> float:
        return abs(value - auc) - reach * np.sqrt(inflation * design_effect * variance(auc))

    low = brentq(excess, 0, value - 1e-9) if value > 0 else 0.0
    high = brentq(excess, value + 1e-9, 1) if value < 1 else 1.0
    return Auc(value, low, high)


def auc_gain(
    scores: np.ndarray, others: np.ndarray, good: np.ndarray, groups: np.ndarray, inflation: float
) -> Auc:
    """How far one AUC lies above another on the same ads, with DeLong's paired interval."""
    (first, first_influence), (second, second_influence) = (
        _auc_and_influence(each, good) for each in (scores, others)
    )
    gain, per_group = first - second, _by_group(first_influence - second_influence, groups)
    reach = float(_reach(groups) * np.sqrt(inflation * _variance_of_sum(per_group)))
    return Auc(gain, max(gain - reach, -1), min(gain + reach, 1))


def _auc_and_influence(scores: np.ndarray, good: np.ndarray) -> tuple[float, np.ndarray]:
    """Each ad's influence is its part in the AUC's error."""
    n_good, n_bad = good.sum(), (~good).sum()
    ranks = rankdata(scores)
    beaten = (ranks[good] - rankdata(scores[good])) / n_bad
    beaten_by = 1 - (ranks[~good] - rankdata(scores[~good])) / n_good
    value, influence = float(beaten.mean()), np.empty(len(scores))
    influence[good], influence[~good] = (beaten - value) / n_good, (beaten_by - value) / n_bad
    return value, influence


def _by_group(influence: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """A large group pulls the AUC towards itself, and so hides that share of its own error."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.bincount(group, influence) / np.maximum(1 - sizes / len(groups), 1 / len(groups))


def _reach(groups: np.ndarray) -> float:
    """In standard errors. Groups of unequal size count as fewer than they are."""
    sizes = np.unique(groups, return_counts=True)[1]
    return float(t_quantile(max(1, sizes.sum() ** 2 / (sizes @ sizes) - 1)))


def _variance_of_sum(deviations: np.ndarray) -> float:
    return float(deviations @ deviations) * len(deviations) / max(1, len(deviations) - 1)
