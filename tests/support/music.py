"""Rhythms and harmonies whose answers are known, and their features by name."""

import numpy as np

from modeling.features.acoustic import ACOUSTIC
from studies.media.sound import Sound
from tests.support.sounds import RATE, tone


def struck(bpm, pattern=(1,), beats=24, hertz=None):
    """A beat is split evenly among `pattern`'s amplitudes. Clicks, or notes at `hertz`."""
    time = np.arange(RATE // 12) / RATE
    if hertz:
        stroke = tone(hertz, len(time) / RATE, level=0.5) * np.hanning(len(time))
    else:
        stroke = np.random.default_rng(0).normal(0, 0.2, len(time)) * np.exp(-200 * time)
    gap = 60 * RATE / bpm / len(pattern)
    wave = np.zeros(round((beats * len(pattern) + 1) * gap) + len(stroke))
    for number, amplitude in enumerate(np.tile(pattern, beats), 1):
        wave[round(number * gap) :][: len(stroke)] += amplitude * stroke
    return wave


def played(*chords, shift=0):
    """Each chord, in semitones above middle C, for a second on an organ of three octaves."""
    pitches = 261.63 * 2 ** ((np.array(chords) + shift) / 12)
    waves = [sum(tone(f * n, level=0.1 / n) for f in chord for n in (1, 2, 4)) for chord in pitches]
    return (waves * np.hanning(RATE)).ravel()  # a sudden change of chord would click


def named(wave, rate=RATE, features=ACOUSTIC):
    values = features.describe(Sound(np.atleast_2d(wave).astype("f"), rate))
    return dict(zip(features.names, values, strict=True))


def family(features, prefix):
    return np.array([value for name, value in features.items() if name.startswith(prefix)])
