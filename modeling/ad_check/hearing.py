"""One file's sound and features, worked out once however many models read them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from modeling.ad_check.stretches import seconds_of
from modeling.features.feature_set import FeatureSet, Recording
from studies.media.limits import NothingToHear
from studies.media.sound import Sound


class Ear(NamedTuple):
    """How a model listens, or watches."""

    features: FeatureSet
    matched: bool


class Hearing:
    def __init__(self, recording: Recording, ears: Sequence[Ear]) -> None:
        self._recording = recording
        self.sound: Sound | None = None
        with suppress(NothingToHear):
            self.sound = recording.sound(ears[0].matched)
        self.seconds = seconds_of(self.sound) if self.sound else []
        self.stretches = sorted({second.stretch for second in self.seconds if second.stretch})
        # Side by side, as whoever checks one ad is waiting for it with the other cores idle.
        with ThreadPoolExecutor() as pool:
            self._described = {ear: pool.submit(self._describe, ear) for ear in set(ears)}

    def described(self, ear: Ear) -> np.ndarray:
        """A row for the whole ad and, if it goes by sound, then one for each stretch.

        Raises MediaError where the file lacks what that model reads.
        """
        return self._described[ear].result()

    def _describe(self, ear: Ear) -> np.ndarray:
        features, content = ear.features, ear.features.read(self._recording, ear.matched)
        if not features.by_ear:
            return features.stacked([features.describe(content)])
        return features.describe_spans(content, [(0, content.duration), *self.stretches])
