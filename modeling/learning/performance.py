"""What held-out scores show, beside their AUC."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support, roc_curve

from labels.stats.proportions import share
from modeling.learning.scaling import evenly_spread
from modeling.learning.targets import Targets

MOST_ROC_POINTS = 200
MOST_BINS, ADS_A_BIN = 8, 15


@dataclass(frozen=True)
class Decisions:
    """Calling each good or bad ad good where its score is above 0."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    confusion: list[list[int]]  # by what it is and what it was called, good first


@dataclass(frozen=True)
class Bin:
    """Ads with about the same chance, and the share of them that were good."""

    chance: float
    observed: float
    low: float
    high: float
    ads: int


def decisions(scores: np.ndarray, targets: Targets) -> Decisions:
    good, called = targets.good[targets.tested], scores[targets.tested] > 0
    precision, recall, f1, _ = precision_recall_fscore_support(
        good, called, average="binary", zero_division=0
    )
    confusion = confusion_matrix(good, called, labels=[True, False]).tolist()
    return Decisions(float(np.mean(good == called)), precision, recall, f1, confusion)


def roc_points(scores: np.ndarray, targets: Targets) -> list[list[float]]:
    """The shares of bad and of good ads that are let through, as the bar is lowered."""
    curve = np.array(roc_curve(targets.good[targets.tested], scores[targets.tested])[:2])
    return curve[:, [*evenly_spread(curve.shape[1] - 1, MOST_ROC_POINTS), -1]].round(4).tolist()


def calibration_bins(chances: np.ndarray, targets: Targets) -> list[Bin]:
    chances, targets = chances[targets.judged], targets[targets.judged]
    count = int(np.clip(len(chances) // ADS_A_BIN, 2, MOST_BINS))
    edges = np.quantile(chances, np.linspace(0, 1, count + 1)[1:-1])
    bins = np.searchsorted(edges, chances)
    return [
        Bin(float(chances[rows].mean()), good.value, good.low, good.high, good.n)
        for rows in (bins == each for each in np.unique(bins))
        if (good := share(targets.good[rows], targets.groups[rows]))
    ]
