"""The plain measures of the whole mix: its level, its tone and its faults."""

import math

import numpy as np
from scipy import fft

from modeling.features.spectra import RATE, framed, mel_power
from studies.media.loudness import GATE_SECONDS, SILENCE_LUFS
from studies.media.sound import Sound

QUIETEST_DB = -60
GATE_DB = 20  # What is this far under the rest is a gap, as in the EBU's loudness range.
FRAME = 2048
# In hertz. The whole stops where a low bit rate may, so that the codec does not set the balance.
BANDS = {"bass": (20, 150), "presence": (2000, 6000), "treble": (6000, 12_000)}
WHOLE = (20, 12_000)
# A sine spends half of its time this near its crest, and a flattened wave much more.
NEAR_CEILING, FLAT_SHARE = 0.7, 0.65
SHORTEST_TOP = 4  # samples


def ratio_db(part: np.ndarray | float, whole: np.ndarray | float) -> np.ndarray:
    return 10 * np.log10(np.maximum(part / np.maximum(whole, 1e-20), 10 ** (QUIETEST_DB / 10)))


def levels(sound: Sound) -> dict[str, float]:
    """From the meter that matches ads in loudness, with its readings of every 400 ms."""
    looped = sound.with_samples(np.tile(sound.samples, math.ceil(GATE_SECONDS / sound.duration)))
    frames = looped.filtered("ebur128", "metadata=1:dualmono=1")
    meter = [frame.metadata for frame in frames if frame.metadata]
    moments = np.fmax([float(reading["lavfi.r128.M"]) for reading in meter], SILENCE_LUFS)
    whole = max(float(meter[-1]["lavfi.r128.I"]), SILENCE_LUFS)
    quiet, loud = np.percentile(moments[moments > min(whole, moments.max()) - GATE_DB], [10, 95])
    return {
        # Rounded, or t-tests would find differences in what is left of it after matching.
        "level.loudness": round(whole, 1),
        "level.range": loud - quiet,
        "level.peaks": max(20 * math.log10(sound.peak) - whole, 0) if sound.peak else 0,
        "level.loudest_moment": moments.max() - whole,
    }


def tone(wave: np.ndarray) -> dict[str, float]:
    hertz = fft.rfftfreq(FRAME, 1 / RATE)
    bands = [(low <= hertz) & (hertz < high) for low, high in [*BANDS.values(), WHOLE]]
    power = mel_power(framed(wave, FRAME, FRAME // 2), np.array(bands, np.float32))
    *overall, _ = ratio_db(power.sum(axis=0), power[:, -1].sum())

    seconds = np.array_split(power, max(1, round(len(wave) / RATE)))
    bass, _, treble, whole = np.transpose([second.sum(axis=0) for second in seconds])
    heard = whole >= whole.mean() * 10 ** (-GATE_DB / 10)
    return {
        **{f"tone.{band}": share for band, share in zip(BANDS, overall, strict=True)},
        "tone.unevenness": ratio_db(np.array([bass, treble]), whole)[:, heard].std(axis=1).mean(),
    }


def width(sound: Sound) -> float:
    """The side signal, in per cent of the middle. A miswired channel does not make it wide."""
    left, right = sound.samples[0], sound.samples[-1]
    side, middle = sorted(np.square(each).sum() for each in (left - right, left + right))
    return 100 * math.sqrt(side / middle) if middle else 0


def clipping(wave: np.ndarray) -> float:
    """The per cent of the time in flat-topped half-cycles at the wave's ceiling.

    The ceiling may be at any level, and a codec ripples it, so equal samples would not do.
    """
    heights = np.abs(wave)
    near_ceiling = heights > NEAR_CEILING * np.percentile(heights[::7], 99.9)
    starts = np.flatnonzero(np.diff(wave > 0, prepend=wave[0] <= 0))
    tops = np.add.reduceat(near_ceiling, starts, dtype=np.int32)
    flat = (tops >= SHORTEST_TOP) & (tops > FLAT_SHARE * np.diff(starts, append=len(wave)))
    # Rounded, because any mix has a few such crests by chance, and one with more bass has more.
    return round(100 * tops[flat].sum() / len(wave), 1)
