"""A sequence of any length as one row of features."""

from collections.abc import Sequence

import numpy as np

QUARTERS = 4


def quarter_features(items: np.ndarray) -> np.ndarray:
    """From (items, features): each feature's median in each quarter, and the number of items.

    An item that straddles two quarters counts in both, so no quarter is ever empty.
    """
    n = len(items)
    quarters = (items[q * n // QUARTERS : -(-(q + 1) * n // QUARTERS)] for q in range(QUARTERS))
    return np.concatenate([*map(_median, quarters), [n]])


def unordered_features(items: np.ndarray) -> np.ndarray:
    """The same over the whole sequence, to show what the order adds."""
    return np.append(_median(items), len(items))


def quarter_names(names: Sequence[str]) -> list[str]:
    return [*(f"{name}, quarter {q + 1}" for q in range(QUARTERS) for name in names), "items"]


def _median(items: np.ndarray) -> np.ndarray:
    """On so few rows `np.median` takes five times as long, and the search calls this often."""
    ranked, n = np.sort(items, axis=0), len(items)
    return (ranked[(n - 1) // 2] + ranked[n // 2]) / 2
