"""What every feature set has in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from modeling.features.aspects import Aspect
from studies.media.container import Source
from studies.media.limits import MediaError
from studies.media.loudness import loudness, matching_gain
from studies.media.sound import Sound, read_sound

MIN_SECONDS = 0.3

Span = tuple[float, float]  # from and to, in seconds


@dataclass(frozen=True)
class FeatureSet:
    name: str
    version: int  # Raise it when any value changes: stored features and models go by it.
    names: tuple[str, ...]  # each starts with its family and a dot
    compute: Callable[[Sound], np.ndarray]
    aspect: Callable[[str], Aspect]
    # A row for each frame, and so a different length for each ad: shape (frames, names).
    framewise: bool = False
    # For a set that can describe many stretches of a sound in one pass.
    compute_spans: Callable[[Sound, Sequence[Span]], np.ndarray] | None = None
    # Raises InputError where an extra or a download is missing.
    load: Callable[[], object] = lambda: None

    def describe(self, sound: Sound) -> np.ndarray:
        return self.compute(sound).astype(np.float32)

    def describe_spans(self, sound: Sound, spans: Sequence[Span]) -> np.ndarray:
        """A row for each span, as if it were an ad."""
        if self.compute_spans:
            return self.compute_spans(sound, spans).astype(np.float32)
        edges = (slice(round(start * sound.rate), round(end * sound.rate)) for start, end in spans)
        return self.stacked(
            [self.describe(sound.with_samples(sound.samples[:, at])) for at in edges]
        )

    def stacked(self, described: Sequence[np.ndarray]) -> np.ndarray:
        """What a learner takes: a row for each ad, which is itself an array if framewise."""
        if self.framewise:
            return np.fromiter(described, object, len(described))
        return np.array(described, np.float32).reshape(-1, len(self.names))


def heard(source: Source, *, matched: bool, level: float | None = None) -> Sound:
    """A file's sound as it is, or at the level of a loudness-matched study.

    `level` is the file's loudness, where that has been measured already.
    """
    sound = read_sound(source)
    if sound.peak == 0:
        raise MediaError("It is silent.")
    if sound.duration < MIN_SECONDS:
        raise MediaError(f"It is too short to describe: that takes {MIN_SECONDS} s of sound.")
    return matched_in_loudness(sound, level) if matched else sound


def matched_in_loudness(sound: Sound, level: float | None = None) -> Sound:
    return sound.amplified(matching_gain(level or loudness(sound)))
