"""A figure with its interval and its count, and the arithmetic that intervals share."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

# NumPy's stubs lose the width of a float in arithmetic, and take weighted counts for integers.
Floats = NDArray[Any]
Codes = NDArray[np.intp]

Z = float(special.ndtri(0.975))
# How many people's worth of evidence a pooled variance counts for beside an item's own.
POOLED_FREEDOM = 6


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    n: int

    def excludes(self, value: float) -> bool:
        return self.low > value or self.high < value


def t_quantile(freedom: Any, level: float = 0.95) -> Any:
    """How many standard errors an interval reaches either way; NaN without any freedom."""
    return special.stdtrit(freedom, (1 + level) / 2)


def own_where_unknown(people: Codes) -> Codes:
    """Codes in which each unsigned answer, -1, has become a person of its own."""
    unknown = people < 0
    return np.where(unknown, people.max(initial=-1) + np.cumsum(unknown), people)


def clustered_mean(values: pd.Series, people: pd.Series) -> Estimate | None:
    """The mean of the people's own means."""
    means = values.groupby(people).mean()
    if len(means) < 3:
        return None
    reach = float(t_quantile(len(means) - 1) * means.sem())
    return Estimate(float(means.mean()), means.mean() - reach, means.mean() + reach, len(means))


def moderated(variances: Floats, freedom: Floats) -> tuple[Floats, Floats]:
    """Variances pulled towards their pooled value, and the freedom that they then have.

    A handful of people who happen to agree would otherwise give an interval of no width.
    Smyth (2004), Statistical Applications in Genetics and Molecular Biology 3(1).
    """
    total = freedom.sum()
    if total <= 0:
        return np.full(len(variances), np.nan), freedom
    own = np.where(freedom > 0, variances, 0) * freedom
    borrowed = np.minimum(POOLED_FREEDOM, total - freedom)
    return (own + borrowed * own.sum() / total) / (freedom + borrowed), freedom + borrowed
