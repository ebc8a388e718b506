"""The paper's classifiers, its ensemble and our own learners, on the same balanced splits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np
from sklearn.metrics import confusion_matrix

from labels.stats.estimate import Estimate
from modeling.learning.candidates import Candidate
from modeling.learning.catalogue import AUTO, AUTO_UNBALANCED, ENSEMBLE, YARDSTICK
from modeling.learning.cross_validation import CrossValidation, without_solvers_warnings
from modeling.learning.folds import assign_folds
from modeling.learning.targets import Targets
from modeling.learning.tasks.classifiers import Classifiers
from modeling.learning.tasks.ensemble import ensemble
from modeling.learning.tasks.members import EVERY_FAMILY, Member, members_of
from modeling.learning.tasks.splits import (
    Split,
    balanced_splits,
    classes_of,
    mean_over_splits,
)
from modeling.learning.tuning import FOLDS
from studies.media.parallel import Progress, in_parallel, no_progress

type Votes = dict[tuple[Candidate, bool], np.ndarray]  # by who gave them, and if it is a member


@dataclass(frozen=True)
class Standing:
    features: str
    learner: str
    is_member: bool  # of the ensemble
    accuracy: Estimate
    lead: Estimate  # over the contest's yardstick on the first set, split by split
    by_split: list[float]
    confusion: list[list[int]]  # by what it is and what it was called, over all the splits


@dataclass
class Contest:
    task: str
    targets: Targets
    ratings: np.ndarray
    kinds: np.ndarray  # each ad's topic and sentiment
    features: Mapping[str, np.ndarray]
    names: Mapping[str, Sequence[str]]
    learners: Sequence[str] = ()  # beside those that always take part
    seed: int = 0

    yardstick: ClassVar[str] = YARDSTICK

    def __post_init__(self) -> None:
        self.splits = balanced_splits(self.targets, self.ratings, self.task, self.seed)
        self.classes = classes_of(self.ratings, self.task)
        # For our learners, 4 and 5 are good, and 1 and 2 bad.
        graded = replace(self.targets, classes=np.sign(self.ratings - 3))
        self._validation = CrossValidation(graded, self.seed)

    def standings(self, progress: Progress = no_progress) -> list[Standing]:
        """The best first."""
        with without_solvers_warnings():
            votes = [each for _, each in in_parallel(self._votes, self.splits, progress)]
        truth = [self.classes[split.test] for split in self.splits]
        accuracies = {
            who: np.array([np.mean(own[who] == t) for own, t in zip(votes, truth, strict=True)])
            for who in votes[0]
        }
        yardstick = accuracies[Candidate(next(iter(self.features)), self.yardstick), False]
        standings = [
            Standing(
                *who[0],
                is_member=who[1],
                accuracy=mean_over_splits(own),
                lead=mean_over_splits(own - yardstick, least=-1),
                by_split=own.tolist(),
                confusion=confusion_matrix(
                    np.hstack(truth), np.hstack([each[who] for each in votes])
                ).tolist(),
            )
            for who, own in accuracies.items()
        ]
        return sorted(standings, key=lambda standing: -standing.accuracy.value)

    def _votes(self, split: Split) -> Votes:
        return self._of_learners(split) | self._of_the_paper(split)

    def _classifiers(self, split: Split, features: Mapping[str, np.ndarray]) -> Classifiers:
        return Classifiers(
            self._validation, features, self.ratings, self.classes, split.train, split.test
        )

    @property
    def _named_learners(self) -> list[str]:
        return [name for name in dict.fromkeys(self.learners) if name != AUTO]

    def _of_learners(self, split: Split) -> Votes:
        ours = self._classifiers(split, self.features)
        votes = {
            Candidate(AUTO, AUTO): ours.auto(),
            Candidate(AUTO, AUTO_UNBALANCED): replace(ours, learnt=split.unbalanced).auto(),
            **{Candidate(name, YARDSTICK): ours.plain_logistic(name) for name in self.features},
            **ours.named(self._named_learners),
        }
        return {(who, False): classes for who, classes in votes.items()}

    @cached_property
    def _members(self) -> tuple[np.ndarray, list[Member]]:
        return members_of(self.features, self.names)

    def _of_the_paper(self, split: Split) -> Votes:
        (table, members), train = self._members, split.train

        def vote(learnt: np.ndarray, new: np.ndarray) -> np.ndarray:
            cast = [each.votes(table, self.classes, learnt, new, self.seed) for each in members]
            return np.column_stack(cast)

        folds = assign_folds(replace(self.targets, classes=self.ratings)[train], FOLDS, self.seed)
        correct = np.empty((len(train), len(members)), bool)
        for held in (folds == fold for fold in np.unique(folds)):
            correct[held] = vote(train[~held], train[held]) == self.classes[train[held], None]
        votes = vote(train, split.test)
        picked = ensemble(correct, self.kinds[train], self.kinds[split.test], votes)
        return {(each.name, True): own for each, own in zip(members, votes.T, strict=True)} | {
            (Candidate(EVERY_FAMILY, ENSEMBLE), False): picked
        }
