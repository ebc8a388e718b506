"""One file's sound and features, worked out once however many models ask for them."""

from pathlib import Path

import numpy as np

from modeling.ad_check.stretches import seconds_of
from modeling.features.feature_set import FeatureSet, heard
from studies.media.sound import Sound


class Hearing:
    def __init__(self, path: Path, *, matched: bool) -> None:
        self._path = path
        self._sounds = {matched: heard(path, matched=matched)}
        self._described: dict[tuple[str, bool], np.ndarray] = {}
        self.seconds = seconds_of(self._sounds[matched])
        self.stretches = sorted({second.stretch for second in self.seconds if second.stretch})

    def sound(self, *, matched: bool) -> Sound:
        if matched not in self._sounds:
            self._sounds[matched] = heard(self._path, matched=matched)
        return self._sounds[matched]

    def described(self, features: FeatureSet, *, matched: bool) -> np.ndarray:
        """A row for the whole ad and then one for each stretch, so an encoder makes one pass."""
        key = features.name, matched
        if key not in self._described:
            sound = self.sound(matched=matched)
            spans = [(0, sound.duration), *self.stretches]
            self._described[key] = features.describe_spans(sound, spans)
        return self._described[key]
