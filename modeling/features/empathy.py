"""The three feature sets of "An Empathy Evaluation System Using Spectrogram Image Features of
Audio", each summarised over a whole ad.

The paper is vague, and docs/features-plain.md gives the reasons for this reading of it.
"""

import numpy as np
from scipy import fft

from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet
from modeling.features.spectra import RATE, framed, mono_wave
from studies.media.sound import Sound

EMPHASIS = 0.97
FRAME, HOP = 512, 256
HERTZ = fft.rfftfreq(FRAME, 1 / RATE)
FILTERS, COEFFICIENTS = 40, 12
BANDS = {"low": "below 7.5 kHz", "middle": "from 7.5 to 15 kHz", "high": "above 15 kHz"}
BAND_EDGES = np.searchsorted(HERTZ, [7500, 15_000])
# The ends of the colour scale. The floor is about the rounding noise of 16-bit sound.
FLOOR_DB, CEILING_DB = -120, -20
# The jet colour map: each channel is brightest at this share of the way from floor to ceiling.
COLOURS = {"red": 0.75, "green": 0.5, "blue": 0.25}
LEVELS_IN_WORDS = {"red": "loud", "green": "moderate", "blue": "faint"}


def mfcc(sound: Sound) -> np.ndarray:
    levels = _decibels(_power(_emphasised(sound)) @ _mel_filters().T)
    # The transform is linear, so the mean's coefficients are the coefficients' means.
    return fft.dct(levels.mean(axis=0, dtype=np.float64), norm="ortho")[1 : COEFFICIENTS + 1]


def rgb(sound: Sound) -> np.ndarray:
    """Each band's mean red, green and blue, from 0 to 255."""
    levels = _decibels(_power(mono_wave(sound)))
    heights = np.minimum((levels - FLOOR_DB) / (CEILING_DB - FLOOR_DB), 1)
    return np.array(
        [
            255 * (1.5 - 4 * np.abs(band - brightest)).clip(0, 1).mean(dtype=np.float64)
            for band in np.hsplit(heights, BAND_EDGES)
            for brightest in COLOURS.values()
        ]
    )


def hybrid(sound: Sound) -> np.ndarray:
    """The mean and the deviation, over frames, of each band's power. Both are then put in dB."""
    power = _power(_emphasised(sound))
    bands = [band.sum(axis=1, dtype=np.float64) for band in np.hsplit(power, BAND_EDGES)]
    return _decibels(np.ravel([(band.mean(), band.std()) for band in bands]))


def _emphasised(sound: Sound) -> np.ndarray:
    wave = mono_wave(sound)
    return wave[1:] - EMPHASIS * wave[:-1]


def _power(wave: np.ndarray) -> np.ndarray:
    """Shape (frames, bins). A frame's bins add up to its mean square."""
    window = np.hamming(FRAME).astype(np.float32)
    window /= np.sqrt(window @ window * FRAME / 2)
    return np.abs(fft.rfft(framed(wave, FRAME, HOP) * window, overwrite_x=True)) ** 2


def _decibels(power: np.ndarray) -> np.ndarray:
    """On a fixed floor, so that a stretch of an ad measures the same alone as within the ad."""
    return 10 * np.log10(np.maximum(power, 10 ** (FLOOR_DB / 10)))


def _mel_filters() -> np.ndarray:
    """Triangles of equal height, evenly spaced on the paper's scale: 2595·log₁₀(1 + f/700)."""
    edges = np.geomspace(700, 700 + RATE / 2, FILTERS + 2) - 700
    corners = framed(edges, 3, 1)
    return np.array([np.interp(HERTZ, each, [0, 1, 0]) for each in corners], np.float32)


def _mfcc_aspect(name: str) -> Aspect:
    number = int(name.removeprefix("cepstrum.mean_"))
    if number == 1:
        return Aspect("Tilt towards the bass", "a darker sound", "a brighter sound")
    return Aspect(f"Tone colour {number}", theme="colour")


def _rgb_aspect(name: str) -> Aspect:
    _, band, colour = name.split(".")
    what = f"{LEVELS_IN_WORDS[colour]} sound {BANDS[band]}"
    return Aspect(what[0].upper() + what[1:], f"more {what}", f"less {what}", theme=band)


def _hybrid_aspect(name: str) -> Aspect:
    _, band, summary = name.split(".")
    where = BANDS[band]
    if summary == "mean":
        return Aspect(f"Power {where}", f"more power {where}", f"less power {where}", theme=band)
    more, less = (f"{how} swings in power {where}" for how in ("wider", "narrower"))
    return Aspect(f"Swings in power {where}", more, less, theme=band)


_MFCC_NAMES = tuple(f"cepstrum.mean_{number:02}" for number in range(1, COEFFICIENTS + 1))
_RGB_NAMES = tuple(f"rgb.{band}.{colour}" for band in BANDS for colour in COLOURS)
_HYBRID_NAMES = tuple(f"power.{band}.{each}" for band in BANDS for each in ("mean", "deviation"))

MFCC = FeatureSet("empathy-mfcc", 1, _MFCC_NAMES, mfcc, _mfcc_aspect)
RGB = FeatureSet("empathy-rgb", 1, _RGB_NAMES, rgb, _rgb_aspect)
HYBRID = FeatureSet("empathy-hybrid", 1, _HYBRID_NAMES, hybrid, _hybrid_aspect)
