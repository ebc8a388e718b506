"""Whether a new ad is like those that a model learnt from. It can only guess at any other."""

from collections.abc import Mapping

import numpy as np

# One odd measure is common among ordinary ads, and two are not.
FEWEST_ODD_MEASURES = 2

type Ranges = Mapping[str, list[float]]


def familiar_ranges(measures: Mapping[str, np.ndarray]) -> Ranges:
    """Each measure's range over the ads that have it, made twice as wide."""
    known = {name: values[np.isfinite(values)] for name, values in measures.items()}
    return {
        name: [float(values.min() - np.ptp(values) / 2), float(values.max() + np.ptp(values) / 2)]
        for name, values in known.items()
        if len(values)
    }


def odd_measures(ranges: Ranges, ad: Mapping[str, float]) -> list[str]:
    """None for a familiar ad."""
    odd = [name for name, (low, high) in ranges.items() if ad[name] < low or ad[name] > high]
    return odd if len(odd) >= FEWEST_ODD_MEASURES else []
