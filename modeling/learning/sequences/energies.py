"""What the search lowers: from 0 for a perfect sequence to 10,000 for the worst."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from modeling.learning.sequences.forest import OrdinalForest
from modeling.learning.sequences.quarters import quarter_features
from modeling.learning.sequences.rules import Order

type Energy = Callable[[Sequence[Order]], np.ndarray]

WORST = 10_000
WORTH_OF_CLASSES = np.array([0, 0, 0, 0.25, 0.75])
UNKNOWN = 0.5  # the rank of an item without a score, or of a transition without a distance


def class_chances(forest: OrdinalForest, items: np.ndarray, orders: Sequence[Order]) -> np.ndarray:
    return forest.chances(np.array([quarter_features(items[list(each)]) for each in orders]))


def outcome_energy(forest: OrdinalForest, items: np.ndarray) -> Energy:
    """The paper's, from the chances of the top two classes. `items` is (items, features)."""
    return lambda orders: WORST * (1 - class_chances(forest, items, orders) @ WORTH_OF_CLASSES)


def score_energy(scores: np.ndarray, jumps: np.ndarray, smoothness: float) -> Energy:
    """The items' mean shortfall and the mean jump between neighbours, both ranks from 0 to 1."""
    shortfalls = (1 - np.nan_to_num(scores, nan=UNKNOWN)).tolist()
    steps = np.nan_to_num(jumps, nan=UNKNOWN).tolist()

    def of(order: Order) -> float:
        shortfall = sum(shortfalls[item] for item in order) / len(order)
        jump = sum(steps[before][after] for before, after in pairwise(order)) / (len(order) - 1)
        return WORST * ((1 - smoothness) * shortfall + smoothness * jump)

    return lambda orders: np.array([of(order) for order in orders])


def ranked_jumps(distances: np.ndarray) -> np.ndarray:
    """Each pair's rank among all pairs, so that no distance's scale or tail matters."""
    pairs = np.where(np.eye(len(distances), dtype=bool), np.nan, distances)
    return pd.Series(pairs.ravel()).rank(pct=True).to_numpy().reshape(pairs.shape)
