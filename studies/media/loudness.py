"""Loudness by ITU-R BS.1770, and bringing ads to one level."""

import math
from typing import NamedTuple

import av
import numpy as np

from studies.media.container import Source, open_media, sound_stream, start_of, start_of_playing
from studies.media.sound import Sound, filter_sound, stream_sound

# The EBU R 128 level. It leaves so much headroom that the limiter rarely touches an ad.
TARGET_LUFS = -23.0
# Two decibels under full scale, because AAC overshoots the samples that it was given.
CEILING = 10 ** (-2 / 20)
SILENCE_LUFS = -70.0
GATE_SECONDS = 0.5
METER = "ebur128", "metadata=1:dualmono=1"
# The meter is read ten times a second, and each reading covers the last four tenths.
READINGS_A_SECOND, READING_SECONDS = 10, 0.4


class Readings(NamedTuple):
    times: np.ndarray  # the middle of each, by a player's clock
    levels: np.ndarray  # momentary loudness in LUFS, no lower than SILENCE_LUFS
    overall: float | None  # as `loudness` gives it

    def matched(self) -> Readings:
        if self.overall is None:
            return self
        return Readings(self.times, self.levels + matching_gain(self.overall), TARGET_LUFS)


def loudness(sound: Sound) -> float | None:
    """Integrated loudness in LUFS, or None for silence.

    Mono is measured as it is heard, from both speakers: 3 LU above a meter's usual reading.
    """
    if sound.duration < GATE_SECONDS:
        sound = sound.with_samples(np.tile(sound.samples, math.ceil(GATE_SECONDS / sound.duration)))
    level = SILENCE_LUFS
    for frame in sound.filtered(*METER):
        level = float(frame.metadata.get("lavfi.r128.I", level))
    return level if level > SILENCE_LUFS else None


def loudness_over_time(source: Source) -> Readings:
    """Metered as it is decoded, so the sound is never in memory. A mute file has no readings."""
    levels, overall, delay = [], SILENCE_LUFS, 0.0
    with open_media(source) as container:
        if stream := sound_stream(container):
            delay = start_of(stream) - start_of_playing(container)
            for frame in filter_sound(*stream_sound(container, stream), *METER):
                if reading := frame.metadata:
                    levels.append(float(reading["lavfi.r128.M"]))
                    overall = float(reading["lavfi.r128.I"])
    ends = np.arange(1, len(levels) + 1) / READINGS_A_SECOND
    whole = ends >= READING_SECONDS
    return Readings(
        delay + ends[whole] - READING_SECONDS / 2,
        np.fmax(levels, SILENCE_LUFS)[whole],
        overall if overall > SILENCE_LUFS else None,
    )


def matching_gain(level: float | None) -> float:
    """The decibels that bring an ad of this loudness to the target. Silence is left alone."""
    return 0.0 if level is None else TARGET_LUFS - level


def match_loudness(sound: Sound, target: float = TARGET_LUFS) -> Sound:
    """The sound at the target loudness, with any peak that would clip held down."""
    level = loudness(sound)
    if level is None:
        return sound
    gain = target - level
    for _ in range(6):
        louder = sound.amplified(gain)
        matched = limit(louder, CEILING)
        # Limiting takes some loudness away, so make that up and limit again.
        shortfall = 0.0 if matched is louder else target - (loudness(matched) or target)
        if shortfall < 0.1:
            break
        gain += shortfall
    return matched


def limit(sound: Sound, ceiling: float) -> Sound:
    if sound.peak <= ceiling:
        return sound
    planar = av.AudioResampler("fltp")
    frames = sound.filtered("alimiter", f"limit={ceiling}:level=0:latency=1")
    pieces = [piece.to_ndarray() for frame in frames for piece in planar.resample(frame)]
    return sound.with_samples(np.concatenate(pieces, axis=1))
