"""The paper's classifiers, its ensemble and our own learners, on the same balanced splits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.utils.class_weight import compute_sample_weight

from labels.stats.estimate import Estimate
from modeling.learning.candidates import Candidate, Fitted, pairings
from modeling.learning.catalogue import AUTO, AUTO_UNBALANCED, ENSEMBLE, QUICK, YARDSTICK
from modeling.learning.cross_validation import CrossValidation, without_solvers_warnings
from modeling.learning.folds import assign_folds
from modeling.learning.learners import LEARNERS
from modeling.learning.targets import Targets
from modeling.learning.tasks.ensemble import ensemble
from modeling.learning.tasks.members import EVERY_FAMILY, Member, members_of
from modeling.learning.tasks.splits import (
    NO_CLASS,
    Split,
    balanced_splits,
    classes_of,
    mean_over_splits,
)
from modeling.learning.tuning import FOLDS, Tuning
from studies.media.parallel import Progress, in_parallel, no_progress

type Votes = dict[tuple[Candidate, bool], np.ndarray]  # by who gave them, and if it is a member


@dataclass(frozen=True)
class Standing:
    features: str
    learner: str
    is_member: bool  # of the ensemble
    accuracy: Estimate
    lead: Estimate  # over logistic regression on the first set, split by split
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
        yardstick = accuracies[Candidate(next(iter(self.features)), YARDSTICK), False]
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

    def _of_learners(self, split: Split) -> Votes:
        listed = pairings(self.features, [YARDSTICK, *(n for n in self.learners if n != AUTO)])
        for_auto = pairings(self.features, QUICK)
        fits = self._fits(sorted({*listed, *for_auto}), split.train)
        on_all = self._fits(for_auto, split.unbalanced)
        chosen = {each: (fits[each], split.train) for each in listed} | {
            Candidate(AUTO, AUTO): (_best(fits, for_auto), split.train),
            Candidate(AUTO, AUTO_UNBALANCED): (_best(on_all, for_auto), split.unbalanced),
        }
        return {
            (who, False): self._classes(fit, learnt, split.test)
            for who, (fit, learnt) in chosen.items()
        }

    def _fits(self, candidates: Sequence[Candidate], rows: np.ndarray) -> dict[Candidate, Fitted]:
        fits = self._validation.fits(self.features, candidates, rows)
        return {fit.candidate: fit for fit in fits}

    def _classes(self, fit: Fitted, learnt: np.ndarray, new: np.ndarray) -> np.ndarray:
        """A learner gives one score. Its held-out scores show where to cut that into classes."""
        tuning = Tuning.of(self._validation.targets[learnt], self.seed)
        scaled = fit.scaler.transform(self.features[fit.candidate.features][learnt])
        scores = tuning.held_out(LEARNERS[fit.candidate.learner], scaled)(fit.choice.setting)
        rows = learnt[tuning.tested]
        scores, rows = (each[self.classes[rows] != NO_CLASS] for each in (scores, rows))
        weights = compute_sample_weight("balanced", self.ratings[rows])
        cuts = LogisticRegression().fit(scores[:, None], self.classes[rows], sample_weight=weights)
        return cuts.predict(fit.trial(self.features, new).scores[:, None])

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


def _best(fits: Mapping[Candidate, Fitted], among: Sequence[Candidate]) -> Fitted:
    return max((fits[each] for each in among), key=lambda fit: fit.choice.merit)
