"""What every feature set has in common."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from modeling.features.aspects import Aspect
from studies.media.container import Source
from studies.media.limits import NothingToHear
from studies.media.loudness import loudness, matching_gain
from studies.media.sound import Sound, read_sound

MIN_SECONDS = 0.3

Span = tuple[float, float]  # from and to, in seconds


class Recording:
    """One file, decoded once in each way that it is asked for, however many sets ask."""

    def __init__(self, source: Source, level: float | None = None) -> None:
        """`level` is the file's loudness, where that has been measured already."""
        self._source, self._level = source, level
        self._decoded: dict[Callable, Any] = {}
        self._lock = threading.Lock()

    def decoded[Result](self, decode: Callable[[Source], Result]) -> Result:
        with self._lock:
            if decode not in self._decoded:
                self._decoded[decode] = decode(self._source)
            return self._decoded[decode]

    def sound(self, matched: bool) -> Sound:
        """As it is, or at the level of a loudness-matched study."""
        sound = self.decoded(_audible)
        if not matched:
            return sound
        self._level = self._level or loudness(sound)
        return sound.amplified(matching_gain(self._level))


def heard(source: Source, *, matched: bool, level: float | None = None) -> Sound:
    return Recording(source, level).sound(matched)


def _audible(source: Source) -> Sound:
    sound = read_sound(source)
    if sound.peak == 0:
        raise NothingToHear("It is silent.")
    if sound.duration < MIN_SECONDS:
        raise NothingToHear(f"It is too short to describe: that takes {MIN_SECONDS} s of sound.")
    return sound


@dataclass(frozen=True)
class FeatureSet:
    name: str
    version: int  # Raise it when any value changes: stored features and models go by it.
    names: tuple[str, ...]  # each starts with its family and a dot
    compute: Callable[[Any], np.ndarray]  # of a Sound, unless `read` gives something else
    aspect: Callable[[str], Aspect]
    # A row for each frame, and so a different length for each ad: shape (frames, names).
    framewise: bool = False
    # For a set that can describe many stretches of a sound in one pass.
    compute_spans: Callable[[Sound, Sequence[Span]], np.ndarray] | None = None
    # Raises InputError where an extra or a download is missing.
    load: Callable[[], object] = lambda: None
    # What it needs of a file, at matched loudness or not. Raises MediaError where that is absent.
    read: Callable[[Recording, bool], Any] = Recording.sound
    # What a person would check the values against, such as the words that were read.
    details: Callable[[Any], dict[str, Any]] = lambda _: {}

    @property
    def by_ear(self) -> bool:
        return self.read is Recording.sound

    def describe(self, content: Any) -> np.ndarray:
        return self.compute(content).astype(np.float32)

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
