"""One file's sound and features, worked out once however many models read them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from modeling.ad_check.stretches import seconds_of
from modeling.features.feature_set import FeatureSet, heard, matched_in_loudness


class Ear(NamedTuple):
    """How a model listens."""

    features: FeatureSet
    matched: bool


class Hearing:
    def __init__(self, path: Path, ears: Sequence[Ear]) -> None:
        self._sounds = {False: heard(path, matched=False)}
        if any(ear.matched for ear in ears):
            self._sounds[True] = matched_in_loudness(self._sounds[False])
        self.sound = self._sounds[ears[0].matched]
        self.seconds = seconds_of(self.sound)
        self.stretches = sorted({second.stretch for second in self.seconds if second.stretch})
        # Side by side, as whoever checks one ad is waiting for it with the other cores idle.
        distinct = set(ears)
        with ThreadPoolExecutor() as pool:
            self.described = dict(zip(distinct, pool.map(self._describe, distinct), strict=True))

    def _describe(self, ear: Ear) -> np.ndarray:
        """A row for the whole ad and then one for each stretch, so an encoder makes one pass."""
        spans = [(0, self.sound.duration), *self.stretches]
        return ear.features.describe_spans(self._sounds[ear.matched], spans)
