"""A fitted model, and its weights as bytes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
lazy import skops.io  # It imports every estimator there is, which takes seconds.

from modeling.learning.learner import Scorer

# Beyond the scikit-learn and NumPy types that skops itself vouches for.
TRUSTED_TYPES = [
    "modeling.learning.networks.cnn.Cnn",
    "modeling.learning.networks.mlp.Mlp",
    "modeling.learning.scaling.SoftScaler",
    "sklearn.feature_selection._univariate_selection.f_classif",
    "sklearn.tree._tree.Tree",
]


class UnreadableWeights(Exception):
    pass


@dataclass(frozen=True)
class Predictor:
    scaler: BaseEstimator
    scorer: Scorer
    slope: float
    intercept: float

    def scores(self, features: np.ndarray) -> np.ndarray:
        return self.scorer.scores(self.scaler.transform(features))

    def chances(self, scores: np.ndarray) -> np.ndarray:
        """Each ad's chance of being a good one, among all ads and not only the extremes."""
        return expit(self.slope * scores + self.intercept)

    def to_bytes(self) -> bytes:
        return skops.io.dumps([self.scaler, list(self.scorer), self.slope, self.intercept])

    @classmethod
    def from_bytes(cls, weights: bytes) -> Self:
        try:
            scaler, scorer, *calibrated = skops.io.loads(weights, trusted=TRUSTED_TYPES)
            return cls(scaler, Scorer(*scorer), *calibrated)
        except Exception as error:  # An upgraded library can fail here in any way.
            raise UnreadableWeights(str(error)) from error


def calibration(scores: np.ndarray, good: np.ndarray) -> tuple[float, float]:
    """Platt's slope and intercept from held-out scores. Scores that mislead get the base rate."""
    n_good, n_other = good.sum(), (~good).sum()
    # Platt's softened targets keep the slope finite when the scores separate the classes.
    target = np.where(good, (n_good + 1) / (n_good + 2), 1 / (n_other + 2))
    fit = LogisticRegression(alpha=0.01).fit(
        np.tile(scores, 2)[:, None],
        np.repeat([True, False], len(scores)),
        sample_weight=np.concatenate([target, 1 - target]),
    )
    if fit.coef_.item() <= 0:
        return 0.0, float(logit(good.mean()))
    return fit.coef_.item(), fit.intercept_.item()
