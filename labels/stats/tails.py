"""What is over-represented among the ads at one end of a ranking."""

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from labels.stats.proportions import wilson


def highest(values: pd.Series, about: int) -> pd.Series:
    """True for the highest values. Equal ones stay together, as near to `about` as that allows."""
    reached = values.rank(ascending=False, method="max")
    return reached <= reached.iloc[np.argmin(np.abs(reached - about))]


def over_representation(has: pd.DataFrame, among: pd.Series) -> pd.DataFrame:
    """For each column, its share of the ads `among` over its share of all the ads.

    The interval is Wilson's, on the column's own ads, and p is hypergeometric and two-sided.
    """
    ads, found = has.sum(), has[among].sum()
    chance = hypergeom(len(has), ads, among.sum())
    low, high = wilson(found, ads)
    shares = pd.DataFrame({"ratio": found / ads, "low": low, "high": high})
    p = np.minimum(2 * np.minimum(chance.cdf(found), chance.sf(found - 1)), 1)
    return (shares / among.mean()).assign(ads=ads, found=found, p=p)
