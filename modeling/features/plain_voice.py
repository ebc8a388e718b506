"""The plain measures of the voice, and of what lies under it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage, stats

from modeling.features.plain_mix import ratio_db
from modeling.features.voice import HERTZ, PER_SECOND, Voice, bridged

BLOCK = 50  # frames
GAPS = 0.25  # Even fast speech leaves each frequency free for this share of a block.
NOTE_BINS = 31  # A note stands out of the 500 Hz around it, and noise does not.
RUMBLE_HERTZ = 90
SILENT = 1e-3  # of the speech's power


def speech(voice: Voice) -> dict[str, float]:
    gaps = np.diff(np.flatnonzero(voice.talking)) - 1
    pauses = gaps[gaps > 0] / PER_SECOND
    # A breath is part of the pace. A longer break is the music's turn.
    frames = max(bridged(voice.talking, PER_SECOND).sum(), 1)
    return {
        "speech.share": 100 * voice.talking.mean(),
        "speech.pace": voice.syllables * PER_SECOND / frames,
        "speech.pauses": 60 * len(pauses) * PER_SECOND / len(voice.talking),
        "speech.pause_length": float(np.median(pauses)) if len(pauses) else 0,
    }


def pitch(voice: Voice) -> dict[str, float]:
    if not len(voice.semitones):
        return {"pitch.height": 0, "pitch.variation": 0}
    # About a running median, or two monotones of different heights would make a lively read.
    swings = voice.semitones - ndimage.median_filter(voice.semitones, PER_SECOND + 1)
    return {
        "pitch.height": float(2 ** (np.median(voice.semitones) / 12)),
        "pitch.variation": stats.median_abs_deviation(swings, scale="normal"),
    }


def background(voice: Voice) -> dict[str, float]:
    """Beside the level of the speech, or of the whole sound where it has none."""
    power = voice.power[:, HERTZ > RUMBLE_HERTZ]
    talking = voice.talking if voice.talking.any() else ~voice.talking
    strength = power.sum(axis=1)
    mix = strength[talking].mean()
    # Silence at either end says nothing about the recording.
    first, last = np.flatnonzero(strength >= SILENT * mix)[[0, -1]]
    return {
        "background.music": float(ratio_db(_held_notes(power, talking), mix)),
        "background.noise": float(ratio_db(_noise_floor(power[first : last + 1]), mix)),
    }


def _held_notes(power: np.ndarray, talking: np.ndarray) -> float:
    """The power of the spectral peaks that sound on between the syllables."""
    length = min(BLOCK, len(power))
    blocks, spoken = (
        sliding_window_view(each, length, axis=0)[:: length // 2] for each in (power, talking)
    )
    shares = spoken.mean(axis=1)
    steady = np.sort(blocks[shares >= shares.max() / 2])[..., int(GAPS * length)]
    # One at a time, because SciPy's median filter is far faster in one dimension.
    around = np.array([ndimage.median_filter(spectrum, NOTE_BINS) for spectrum in steady])
    return float(np.median((steady - 2 * around).clip(0).sum(axis=1)))


def _noise_floor(power: np.ndarray) -> float:
    """The power between the spectral peaks, at each band's quietest moments."""
    bands = sliding_window_view(power, NOTE_BINS, axis=1)[:, ::NOTE_BINS]
    medians = np.sort(bands)[..., NOTE_BINS // 2]
    # The power of noise is exponentially distributed, which gives its mean from its median.
    return np.percentile(medians, 5, axis=0).sum() * NOTE_BINS / np.log(2)
