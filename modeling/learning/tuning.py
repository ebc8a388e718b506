"""Choosing a learner's setting from the training ads alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from modeling.learning.folds import assign_folds
from modeling.learning.learner import Learner, Lesson
from modeling.learning.scaling import evenly_spread
from modeling.learning.targets import Targets

FOLDS = 4
# More ads than these would cost time, and choose no better.
ENOUGH_TO_TEST, ENOUGH_TO_LEARN = 1000, 2500


class Choice(NamedTuple):
    setting: float
    merit: float  # comparable between learners and feature sets


@dataclass(frozen=True)
class Tuning:
    """Folds of the training ads, on which every candidate is tried alike."""

    targets: Targets
    splits: list[tuple[np.ndarray, np.ndarray]]  # the rows to learn from, and to test on
    seed: int

    @classmethod
    def of(cls, targets: Targets, seed: int) -> Tuning:
        return cls(targets, list(_splits(targets, seed)), seed)

    @property
    def tested(self) -> np.ndarray:
        return np.concatenate([rows for _, rows in self.splits])

    def held_out(self, learner: Learner, features: np.ndarray) -> Callable[[float], np.ndarray]:
        """From a setting to the scores of the `tested` rows."""
        lessons = [
            (Lesson(learner, features[learnt], self.targets[learnt], self.seed), features[tested])
            for learnt, tested in self.splits
        ]
        return lambda setting: np.concatenate(
            [lesson.fit(setting).scores(unseen) for lesson, unseen in lessons]
        )

    def choose(self, learner: Learner, features: np.ndarray) -> Choice:
        if not self.splits:
            return Choice(learner.settings[len(learner.settings) // 2], 0)
        scores_at, tested = self.held_out(learner, features), self.targets[self.tested]
        merits: list[float] = []
        for setting in learner.settings:
            merits.append(_correlation(scores_at(setting), tested))
            # Flexible models are slow to fit, and once they overfit they only get worse.
            if len(merits) > 2 and max(merits[-2:]) < max(merits):
                break
        return Choice(learner.settings[np.argmax(merits)], max(merits))


def _splits(targets: Targets, seed: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    folds = assign_folds(targets, FOLDS, seed)
    # With no judged label to learn from, the extra ones have to judge.
    judged = targets.judged | (not targets.judged.any())
    tested_so_far = 0
    for fold in range(folds.max() + 1):
        learnt, tested = np.flatnonzero(folds != fold), np.flatnonzero((folds == fold) & judged)
        learnt = learnt[evenly_spread(len(learnt), ENOUGH_TO_LEARN)]
        if len(tested) and targets[learnt].has_both_classes and tested_so_far < ENOUGH_TO_TEST:
            tested_so_far += len(tested)
            yield learnt, tested


def _correlation(scores: np.ndarray, targets: Targets) -> float:
    """With every ad's value, which is steadier than an AUC of the extremes."""
    if np.ptp(scores) < 1e-6 or np.ptp(targets.values) == 0:
        return 0.0
    covariance = np.cov(scores, targets.values, aweights=targets.weights)
    return float(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1]))
