from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

ENOUGH_ADS = 2000  # to place each feature's centre and spread


class SoftScaler(TransformerMixin, BaseEstimator):
    """Standardise each feature, having first pulled in its tails.

    Variances of variances span orders of magnitude, and would otherwise let one odd ad set a
    weight, or get an extreme score.
    """

    def fit(self, features: np.ndarray, classes: np.ndarray | None = None) -> Self:
        sample = features[evenly_spread(len(features), ENOUGH_ADS)]
        self.centre_ = np.median(sample, axis=0)
        self.spread_ = _nonzero(np.abs(sample - self.centre_).mean(axis=0))
        softened = self._softened(sample)
        self.mean_, self.deviation_ = softened.mean(axis=0), _nonzero(softened.std(axis=0))
        return self

    def transform(self, features: np.ndarray) -> np.ndarray:
        scaled = self._softened(features)
        scaled -= self.mean_
        scaled /= self.deviation_
        return scaled

    def _softened(self, features: np.ndarray) -> np.ndarray:
        softened = features - self.centre_
        softened /= self.spread_
        return np.arcsinh(softened, out=softened)


def evenly_spread(count: int, most: int) -> np.ndarray:
    """Up to `most` of the numbers under `count`."""
    return np.linspace(0, count, min(count, most), endpoint=False).astype(int)


def _nonzero(spread: np.ndarray) -> np.ndarray:
    return np.where(spread > 0, spread, 1)
