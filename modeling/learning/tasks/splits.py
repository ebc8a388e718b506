"""Repeated splits of the ads, 80 to 20, with as many of each rating as of any other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from labels.stats.estimate import Estimate, t_quantile
from modeling.learning.catalogue import TASKS
from modeling.learning.folds import assign_folds
from modeling.learning.targets import Targets, TooLittleData

REPEATS, FOLDS = 5, 5
RATINGS = range(1, 6)
FEWEST_OF_A_RATING = 10
NO_CLASS = -1


class Split(NamedTuple):
    """Rows. No group is on both sides."""

    train: np.ndarray
    test: np.ndarray
    unbalanced: np.ndarray  # `train`, and the ads that balancing dropped from its side


def are_ratings(values: np.ndarray) -> bool:
    found, ads = np.unique(values, return_counts=True)
    return found.tolist() == list(RATINGS) and int(ads.min()) >= FEWEST_OF_A_RATING


def fifths(normal_scores: np.ndarray) -> np.ndarray:
    """In place of ratings. Equal values get the same one."""
    return 1 + (len(RATINGS) * ndtr(normal_scores)).astype(int)


def classes_of(ratings: np.ndarray, task: str) -> np.ndarray:
    conditions = [np.isin(ratings, members) for members in TASKS[task]]
    return np.select(conditions, range(len(conditions)), NO_CLASS)


def balanced_splits(targets: Targets, ratings: np.ndarray, task: str, seed: int) -> list[Split]:
    """The scarcest rating sets how many of each are drawn, so every split draws anew."""
    used = [rating for members in TASKS[task] for rating in members]
    for rating in used:
        if (groups := len(set(targets.groups[ratings == rating]))) < FEWEST_OF_A_RATING:
            raise TooLittleData(
                f"There are too few ads for the {task} task: that takes {FEWEST_OF_A_RATING} of "
                f"each rating, from different advertisers or groups, and rating {rating} has "
                f"{groups}."
            )
    return list(_splits(replace(targets, classes=ratings), used, np.random.default_rng(seed)))


def _splits(rated: Targets, used: Sequence[int], rng: np.random.Generator) -> Iterator[Split]:
    def balanced(side: np.ndarray) -> np.ndarray:
        members = [np.flatnonzero(side & (rated.classes == rating)) for rating in used]
        if not (each := min(map(len, members))):
            raise TooLittleData("The groups are too uneven to give each split every rating.")
        return np.sort(np.hstack([rng.choice(rows, each, replace=False) for rows in members]))

    for _ in range(REPEATS):
        folds = assign_folds(rated, FOLDS, int(rng.integers(2**32)))
        for fold in range(FOLDS):
            learnt = folds != fold
            yield Split(balanced(learnt), balanced(~learnt), np.flatnonzero(learnt))


def mean_over_splits(figures: np.ndarray, least: float = 0) -> Estimate:
    """An accuracy, or with `least` at -1 a difference of two, from its figure in each split.

    The splits share their ads, so more of them soon add nothing. Nadeau and Bengio (2003) allow
    for that by adding the ratio of test to training ads to the usual 1/n.
    """
    n, mean = len(figures), float(figures.mean())
    reach = float(t_quantile(n - 1) * figures.std(ddof=1) * np.sqrt(1 / n + 1 / (FOLDS - 1)))
    return Estimate(mean, max(mean - reach, least), min(mean + reach, 1), n)
