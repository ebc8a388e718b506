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
    """What sounds on between the syllables: music where it has notes, and noise where not."""
    power = voice.power[:, HERTZ > RUMBLE_HERTZ]
    length = min(BLOCK, len(power))
    blocks, talking = (
        sliding_window_view(each, length, axis=0)[:: length // 2] for each in (power, voice.talking)
    )
    steady = np.sort(blocks)[..., round(GAPS * length)]
    flat = np.array([ndimage.median_filter(block, NOTE_BINS) for block in steady])
    notes = (steady - 2 * flat).clip(0).sum(axis=1)
    # The power of noise is exponentially distributed, which gives its mean from a quantile.
    noise = flat.sum(axis=1) / -np.log(1 - GAPS)
    spoken = talking.mean(axis=1) >= talking.mean(axis=1).max() / 2
    mix = blocks[spoken].sum(axis=1).mean()
    return {
        "background.music": float(ratio_db(np.median(notes[spoken]), mix)),
        "background.noise": float(ratio_db(np.percentile(noise, 20), mix)),
    }
