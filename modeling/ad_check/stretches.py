"""The stretch of sound that stands for each second of a timeline."""

from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from modeling.features.feature_set import Span
from studies.media.sound import Sound

# Shorter stretches hold too few syllables to describe, and longer ones blur where a fault lies.
STRETCH_SECONDS = 3
SILENT_DB = -50  # against the ad's loudest second


class Second(NamedTuple):
    start: float
    end: float
    stretch: Span | None  # None for silence


def seconds_of(sound: Sound) -> list[Second]:
    """The last takes up what is left over. No stretch reaches into a silent second."""
    spans = list(pairwise([*range(max(1, round(sound.duration))), sound.duration]))
    powers = [_power(sound, span) for span in spans]
    floor = max(powers) * 10 ** (SILENT_DB / 10)
    seconds = []
    for sounding, pairs in groupby(zip(spans, powers, strict=True), lambda pair: pair[1] > floor):
        run = [span for span, _ in pairs]
        within = run[0][0], run[-1][1]
        seconds += [Second(*span, _around(span, within) if sounding else None) for span in run]
    return seconds


def _power(sound: Sound, span: Span) -> float:
    start, end = (round(time * sound.rate) for time in span)
    return float(np.square(sound.samples[:, start:end]).mean())


def _around(second: Span, within: Span) -> Span:
    """Near an edge it shifts and does not shrink, as many features depend on the length."""
    first, last = within
    start = max(first, min((sum(second) - STRETCH_SECONDS) / 2, last - STRETCH_SECONDS))
    return start, min(start + STRETCH_SECONDS, last)
