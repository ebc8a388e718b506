"""The CNN's input in Ebrahimi et al. (2018), section 6: a log-compressed constant-Q transform.

One octave's filters serve every octave, on sound that is halved in rate each time (Schörkhuber
and Klapuri 2010). The paper used librosa, so the lowest note and the scaling are librosa's.
"""

import math
from functools import cache

import numpy as np
import soxr

from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet
from modeling.features.spectra import RATE, decibels, framed, mono_wave
from studies.media.sound import Sound

BINS, PER_OCTAVE, HOP = 100, 12, 1024
FRAMES_PER_SECOND = RATE / HOP
HERTZ = 440 * 2 ** ((np.arange(BINS) - 45) / PER_OCTAVE)  # C1 to D#9
# The cycles in each filter: enough to tell a note from its two neighbours.
Q = 1 / math.tanh(math.log(2) / PER_OCTAVE)


def spectrogram(sound: Sound) -> np.ndarray:
    """A tenth of each note's level in decibels, shape (frames, 100)."""
    return decibels(constant_q_power(mono_wave(sound))) / 10


def constant_q_power(wave: np.ndarray) -> np.ndarray:
    """Shape (frames, 100), with frame i centred on sample i × HOP."""
    filters, count = _top_octave_filters(), len(wave) // HOP + 1
    octaves = [_filtered(wave, filters, HOP, count)]
    for halvings in range(1, math.ceil(BINS / PER_OCTAVE)):
        wave = soxr.resample(wave, 2, 1)
        octaves.insert(0, _filtered(wave, filters, HOP >> halvings, count))
    # A filter's gain grows with its length, so that white noise is level across the notes.
    return np.hstack(octaves)[:, -BINS:] * (Q * RATE / HERTZ).astype(np.float32)


def _filtered(wave: np.ndarray, filters: np.ndarray, hop: int, count: int) -> np.ndarray:
    frames = framed(np.pad(wave, len(filters) // 2 + 1)[1:], len(filters), hop)[:count]
    return np.abs(frames @ filters) ** 2


@cache
def _top_octave_filters() -> np.ndarray:
    """Complex tones under Hann windows of Q cycles, shape (samples, 12)."""
    per_sample = HERTZ[-PER_OCTAVE:] / RATE
    reach = math.ceil(Q / per_sample[0] / 2)
    cycles = np.outer(np.arange(-reach, reach + 1), per_sample)
    windows = np.where(np.abs(cycles) < Q / 2, np.cos(np.pi * cycles / Q) ** 2, 0)
    return (windows / windows.sum(axis=0) * np.exp(2j * np.pi * cycles)).astype(np.complex64)


SPECTROGRAM = FeatureSet(
    "spectrogram",
    1,
    tuple(f"cqt.bin_{number:03}" for number in range(1, BINS + 1)),
    spectrogram,
    lambda name: Aspect("Level of one note"),
    framewise=True,
)
