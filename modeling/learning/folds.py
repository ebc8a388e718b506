"""Splitting ads so that no group is on both sides."""

import numpy as np

from modeling.learning.targets import Targets, TooLittleData

MIN_PER_CLASS = 6  # With fewer, even a perfect AUC's interval would include chance.
MIN_GROUPS = 4


def assign_folds(targets: Targets, most: int, seed: int) -> np.ndarray:
    """Fold numbers from 0, with groups whole and classes as even as the groups allow.

    The largest groups go first, each to the fold that has least of what it brings. Extra labels
    count as classes of their own, so that the judged ones are spread evenly too.
    """
    groups = np.unique(targets.groups, return_inverse=True)[1]
    strata = np.unique(2 * targets.classes + targets.judged, return_inverse=True)[1]
    shares = np.zeros((groups.max() + 1, strata.max() + 1))
    np.add.at(shares, (groups, strata), 1 / np.bincount(strata)[strata])

    shuffled = np.random.default_rng(seed).permutation(len(shares))
    filled = np.zeros((min(most, len(shares)), shares.shape[1]))
    fold_of = np.empty(len(shares), int)
    for group in shuffled[np.argsort(-shares[shuffled].sum(axis=1).round(9), kind="stable")]:
        fold_of[group] = np.argmin(filled @ shares[group] + 1e-9 * filled.sum(axis=1))
        filled[fold_of[group]] += shares[group]
    return np.unique(fold_of[groups], return_inverse=True)[1]


def require_enough(targets: Targets) -> None:
    targets.require(MIN_PER_CLASS, "to train and test a model")
    for name, members in [("good", targets.good), ("bad", targets.bad)]:
        groups = len(np.unique(targets.groups[members & targets.judged]))
        if groups < MIN_GROUPS:
            raise TooLittleData(
                f"The {name} ads come from too few advertisers or groups to test a model on "
                f"ones that it has not heard: that takes {MIN_GROUPS}, and there are {groups}."
            )
