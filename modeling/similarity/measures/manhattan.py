"""The distance between items that have only a table's features."""

import numpy as np
import pandas as pd


def manhattan_distances(features: pd.DataFrame, row: int) -> pd.Series:
    """From `row` to each row, in standard deviations, lest tempo outweigh everything else.

    Empty cells are passed over and the sum is scaled up for them. NaN if no feature is shared.
    """
    varying = features.loc[:, features.std(ddof=0) > 0]
    gaps = np.abs(varying - varying.loc[row]) / varying.std(ddof=0)
    return gaps.mean(axis=1) * varying.shape[1]
