"""How far labels can be trusted, from their own standard errors."""

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

LEAST_RELIABILITY = 0.05  # Labels that seem to be all noise still weigh a little.


def normal_scores(values: np.ndarray, scopes: np.ndarray) -> np.ndarray:
    """Ranks within each scope on a bell curve, so that no skewed rate outweighs the others."""
    scoped = pd.Series(values).groupby(scopes)
    return ndtri((scoped.rank() / (scoped.transform("size") + 1)).to_numpy(float))


def reliabilities(
    values: np.ndarray, errors: np.ndarray, scopes: np.ndarray, *, shrunk: bool
) -> np.ndarray | None:
    """The share of each label's variance that is signal, or None without standard errors.

    Noise adds to the spread of plain values. Shrunk ones have had it taken off instead.
    """
    if np.isnan(errors).all() or len(values) <= len(set(scopes)):
        return None
    noise = np.nan_to_num(errors**2, nan=np.nanmedian(errors**2))
    deviations = values - pd.Series(values).groupby(scopes).transform("mean").to_numpy()
    spread = deviations @ deviations / (len(values) - len(set(scopes)))
    if spread == 0:
        return None
    if shrunk:
        shares = 1 - noise / (spread + noise.mean())
    else:
        # The median, or a few labels on next to no evidence would drown all the others.
        signal = max(spread - np.median(noise), LEAST_RELIABILITY * spread)
        shares = signal / (signal + noise)
    return shares.clip(LEAST_RELIABILITY, 1)


def auc_ceiling(reliability: float, good: float, bad: float) -> float:
    """The AUC of a model that knew each ad's true worth, against labels of this reliability.

    `good` and `bad` are the classes' shares of the ads. Worth and noise are taken to be normal.
    """
    worth = np.linspace(-6, 6, 2401)
    expected, noise = np.sqrt(reliability) * worth, np.sqrt(max(1 - reliability, 1e-9))
    density = np.exp(-(worth**2) / 2)
    among_good = density * ndtr((expected + ndtri(good)) / noise)
    among_bad = density * ndtr((ndtri(bad) - expected) / noise)
    beaten = np.cumsum(among_bad) - among_bad / 2
    return float(among_good @ beaten / (among_good.sum() * among_bad.sum()))
