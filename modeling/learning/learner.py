"""The one interface that every learner stands behind."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import has_fit_parameter

from modeling.learning.scaling import evenly_spread
from modeling.learning.targets import Targets

REFERENCE_ADS = 200  # of each class, to put a model's scores on the common scale


class Task(NamedTuple):
    """What a learner may size itself by."""

    ads: int
    features: int
    seed: int
    checkpoints: Path | None


@dataclass(frozen=True)
class Learner:
    build: Callable[[float, Task], BaseEstimator]  # from a setting
    # From the simplest model to the most flexible, for tuning to walk along.
    settings: tuple[float, ...] = (1,)
    # Projection or selection, which is fitted once for all the settings.
    prepare: Callable[[Task], BaseEstimator] = lambda task: FunctionTransformer()
    # A regression learns every ad's value. A classifier learns the good and the bad ads' classes.
    regresses: bool = False


class Scorer(NamedTuple):
    """Scores of any learner on one scale, so that folds can be pooled: above 0 is good."""

    preparation: BaseEstimator
    model: BaseEstimator
    centre: float
    spread: float

    def scores(self, features: np.ndarray) -> np.ndarray:
        raw = _raw_scores(self.model, self.preparation.transform(features))
        return (raw - self.centre) / self.spread

    @property
    def coefficients(self) -> np.ndarray | None:
        """Per standard deviation of each feature, where the model is linear in them."""
        is_direct = isinstance(self.preparation, FunctionTransformer)
        return self.model.coef_.ravel() if is_direct and hasattr(self.model, "coef_") else None


class Lesson:
    """Some ads as one learner takes them, ready to be fitted at any of its settings."""

    def __init__(
        self,
        learner: Learner,
        features: np.ndarray,
        targets: Targets,
        seed: int,
        checkpoints: Path | None = None,
    ) -> None:
        if not learner.regresses:
            features, targets = features[targets.extreme], targets[targets.extreme]
        self.learner, self.targets = learner, targets
        self.task = Task(len(targets), features[0].shape[-1], seed, checkpoints)
        self.preparation = learner.prepare(self.task)
        self.features = self.preparation.fit_transform(features, targets.good)
        self._last: BaseEstimator | None = None
        good, bad = (
            rows[evenly_spread(len(rows), REFERENCE_ADS)]
            for rows in map(np.flatnonzero, [targets.good, targets.bad])
        )
        self._reference, self._first_bad = self.features[np.hstack([good, bad])], len(good)

    def fit(self, setting: float) -> Scorer:
        """The model may be that of the last setting, carried on from where it was."""
        targets, model = self.targets, self.learner.build(setting, self.task)
        if self._last is not None and getattr(model, "warm_start", False):
            model = self._last.set_params(**model.get_params())
        truth = targets.values.astype(np.float32) if self.learner.regresses else targets.good
        weighted = has_fit_parameter(model, "sample_weight")
        model.fit(self.features, truth, **{"sample_weight": self._weights()} if weighted else {})
        self._last = model

        raw = _raw_scores(model, self._reference)
        centre = float(raw[: self._first_bad].mean() + raw[self._first_bad :].mean()) / 2
        spread = float(np.std(raw, mean=centre))
        return Scorer(self.preparation, model, centre, spread if spread > 1e-6 else 1)

    def _weights(self) -> np.ndarray:
        """By certainty, with a classifier's two classes made equal. Their mean is 1."""
        weights, good = self.targets.weights, self.targets.good
        if not self.learner.regresses:
            weights = weights / np.where(good, weights[good].sum(), weights[~good].sum())
        return (weights / weights.mean()).astype(np.float32)


def _raw_scores(model: BaseEstimator, features: np.ndarray) -> np.ndarray:
    if hasattr(model, "decision_function"):
        return model.decision_function(features).astype(float)
    if hasattr(model, "predict_proba"):
        return model.predict_proba(features)[:, 1]
    return model.predict(features).astype(float)
