"""Linear correlation, with an interval that does not need the figures to be normal."""

import numpy as np
from numpy.typing import ArrayLike

from labels.stats.correlation import ALMOST_ONE, FEWEST_ADS, fisher_interval
from labels.stats.estimate import Estimate


def pearson(x: ArrayLike, y: ArrayLike) -> Estimate | None:
    """Of the pairs without NaN.

    The error is the larger of Fisher's and the delta method's, as a few rare answers can make
    the whole of a correlation.
    """
    pairs = np.array([x, y], dtype=float)
    pairs = pairs[:, np.isfinite(pairs).all(axis=0)]
    n = pairs.shape[1]
    if n < FEWEST_ADS or not np.ptp(pairs, axis=1).all():
        return None
    first, second = ((each - each.mean()) / each.std() for each in pairs)
    r = float(np.clip(first @ second / n, -ALMOST_ONE, ALMOST_ONE))
    influence = (first * second - r * (first**2 + second**2) / 2) / (1 - r * r)
    return Estimate(r, *fisher_interval(r, max(influence.std(), 1) / np.sqrt(n - 3)), n)
