"""Our learners, which give an ad one score, as classifiers of any number of classes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from modeling.learning.candidates import Candidate, Fitted, pairings
from modeling.learning.catalogue import QUICK
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.learners import LEARNERS
from modeling.learning.tasks.splits import NO_CLASS
from modeling.learning.tuning import Tuning


class Verdict(NamedTuple):
    merit: float  # accuracy in the inner folds
    classes: np.ndarray  # of the new ads


@dataclass
class Classifiers:
    """Each learns from the rows `learnt`, and classes the rows `new`."""

    validation: CrossValidation
    features: Mapping[str, np.ndarray]
    ratings: np.ndarray
    classes: np.ndarray
    learnt: np.ndarray
    new: np.ndarray

    def auto(self) -> np.ndarray:
        """One score can only order the classes, so for more than two it has a multinomial rival."""
        fits = self._fits(pairings(self.features, QUICK))
        verdicts = [self._by_score(max(fits, key=lambda fit: fit.choice.merit))]
        if self.classes.max() > 1:
            verdicts += map(self._by_multinomial, self.features)
        return max(verdicts, key=lambda verdict: verdict.merit).classes

    def named(self, learners: Sequence[str]) -> dict[Candidate, np.ndarray]:
        fits = self._fits(pairings(self.features, learners))
        return {fit.candidate: self._by_score(fit).classes for fit in fits}

    def plain_logistic(self, name: str) -> np.ndarray:
        return self._multinomial(name, self.learnt, self.new)

    def _fits(self, candidates: Sequence[Candidate]) -> list[Fitted]:
        return list(self.validation.fits(self.features, candidates, self.learnt))

    @cached_property
    def _tuning(self) -> Tuning:
        return Tuning.of(self.validation.targets[self.learnt], self.validation.seed)

    def _by_score(self, fit: Fitted) -> Verdict:
        """Its held-out scores show where to cut a score into classes."""
        scaled = fit.scaler.transform(self.features[fit.candidate.features][self.learnt])
        scores_at = self._tuning.held_out(LEARNERS[fit.candidate.learner], scaled)
        scores, rows = scores_at(fit.choice.setting)[:, None], self.learnt[self._tuning.tested]
        cuts = self._logistic(scores, rows)
        new_scores = fit.trial(self.features, self.new).scores[:, None]
        return Verdict(self._merit(cuts.predict(scores)), cuts.predict(new_scores))

    def _by_multinomial(self, name: str) -> Verdict:
        held_out = [
            self._multinomial(name, self.learnt[inner], self.learnt[tested])
            for inner, tested in self._tuning.splits
        ]
        return Verdict(self._merit(np.hstack(held_out)), self.plain_logistic(name))

    def _multinomial(self, name: str, learnt: np.ndarray, new: np.ndarray) -> np.ndarray:
        scaler, table = StandardScaler(), self.features[name]
        model = self._logistic(scaler.fit_transform(table[learnt]), learnt)
        return model.predict(scaler.transform(table[new]))

    def _logistic(self, table: np.ndarray, rows: np.ndarray) -> LogisticRegression:
        used = self.classes[rows] != NO_CLASS
        model, rows = LogisticRegression(max_iter=1000), rows[used]
        return model.fit(table[used], self.classes[rows], sample_weight=self._weights(rows))

    def _merit(self, called: np.ndarray) -> float:
        rows = self.learnt[self._tuning.tested]
        return float(np.average(called == self.classes[rows], weights=self._weights(rows)))

    def _weights(self, rows: np.ndarray) -> np.ndarray:
        """Every rating counts alike, as it will in the test."""
        return compute_sample_weight("balanced", self.ratings[rows])
