"""A candidate is a learner on a feature set. Each fold's training ads choose among them."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.base import BaseEstimator

from modeling.features.sets import SPECTROGRAM
from modeling.learning.catalogue import CNNS
from modeling.learning.learner import Scorer
from modeling.learning.tuning import Choice


class Candidate(NamedTuple):
    features: str
    learner: str


def pairings(sets: Iterable[str], learners: Sequence[str]) -> list[Candidate]:
    """Every learner on every set that it can read."""
    return [
        Candidate(name, learner)
        for name in sets
        for learner in learners
        if (name == SPECTROGRAM) == (learner in CNNS)
    ]


class Fitted(NamedTuple):
    candidate: Candidate
    choice: Choice
    scaler: BaseEstimator
    scorer: Scorer
    seconds: float

    def trial(self, features: Mapping[str, np.ndarray], held_out: np.ndarray) -> Trial:
        start = time.perf_counter()
        scores = self.scorer.scores(
            self.scaler.transform(features[self.candidate.features][held_out])
        )
        return Trial(self.choice.merit, scores, self.seconds, time.perf_counter() - start)


class Trial(NamedTuple):
    """How one candidate did in one fold."""

    merit: float  # on the training ads
    scores: np.ndarray  # of the held-out ads
    training_seconds: float
    scoring_seconds: float


type Trials = list[dict[Candidate, Trial]]  # by fold


def favoured(trials: Trials, among: Sequence[Candidate] = ()) -> list[Trial]:
    """In each fold, the trial of the candidate that did best on the training ads."""
    return [
        max((fold[each] for each in among or fold), key=lambda trial: trial.merit)
        for fold in trials
    ]
