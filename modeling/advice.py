"""What a team's own labels say about the plain features, to be kept with its model."""

from dataclasses import asdict
from math import ceil, floor
from typing import Any

import numpy as np

from modeling.features.plain import where_meaningful
from modeling.features.plain_words import MEASURES
from modeling.labelled_ads import LabelledAds
from modeling.learning.advice import Pattern, find_patterns
from modeling.recipes import ADVICE_SET


def learn_advice(ads: LabelledAds) -> list[dict[str, Any]]:
    measured = readings(ads.features[ADVICE_SET])
    patterns = find_patterns(measured, ads.targets, np.array(ads.categories))
    return [_with_round_ends(pattern) for pattern in patterns]


def readings(plain: np.ndarray) -> dict[str, np.ndarray]:
    """Each measure of each ad as a producer is shown it, or NaN where it would need a voice.

    Rounding also keeps loudness out of it where all the ads were matched to one level.
    """
    columns = zip(MEASURES.items(), where_meaningful(plain.astype(float)).T, strict=True)
    return {name: values.round(measure.places) for (name, measure), values in columns}


def _with_round_ends(pattern: Pattern) -> dict[str, Any]:
    """Rounded inwards, so that the range holds the same readings and includes its ends."""
    scale = 10 ** MEASURES[pattern.feature].places
    return asdict(pattern) | {
        "low": None if pattern.low is None else ceil(pattern.low * scale) / scale,
        "high": None if pattern.high is None else floor(pattern.high * scale) / scale,
    }
