"""The rhythm features of Ebrahimi et al. (2018), 4.2, which follow Prockup et al. (2015).

All come from the accent signals, which rise wherever a new sound begins, and from one
autocorrelation of each over the whole ad. A sound with no accents has zeros throughout.
"""

from fractions import Fraction

import numpy as np
from scipy import fft, ndimage

from modeling.features.beats import beat_frames, pulse_periods
from modeling.features.spectra import RATE, decibels, mel_edges

HOP = 256
FRAMES_PER_MINUTE = 60 * RATE / HOP
BANDS = {"b": (27.5, 220), "t": (220, 1760), "h": (1760, 14_080)}  # bass, treble, high; in hertz
RISE_FRAMES, SMOOTHING_FRAMES = 2, 2
TEMPOGRAM_BPM = np.arange(1, 501)
# In 24ths of the tempo: from sixteenth notes to whole ones, with the dotted and the triplets.
RATIOS = [Fraction(n, 24) for n in (96, 64, 72, 48, 32, 36, 24, 16, 18, 12, 8, 9, 6)]
PROFILE_STEPS = 36
SCALES = 512
# From one frame to 30 s, spaced evenly in the logarithm, and closely enough to miss no peak.
SCALE_LAGS = np.geomspace(1, FRAMES_PER_MINUTE / 2, 2**15, endpoint=False)


def rhythm(power: np.ndarray) -> np.ndarray:
    """The 1,161 values that NAMES names, from mel power at HOP, shape (frames, bands)."""
    accents = accent_signals(power)
    overall, *by_band = autocorrelation(accents)
    periods = pulse_periods(overall, FRAMES_PER_MINUTE)
    tempi = np.pad(FRAMES_PER_MINUTE / periods, (0, 2 - len(periods)))
    beats = beat_frames(accents[0], periods[0]) if len(periods) else []
    return np.concatenate(
        [
            tempi,
            tempogram(overall, TEMPOGRAM_BPM),
            *(tempogram(band, tempi[0] * np.array(RATIOS, float)) for band in by_band),
            *(beat_profile(accent, beats) for accent in accents[1:]),
            scale_transform(overall),
        ]
    )


def accent_signals(power: np.ndarray) -> np.ndarray:
    """The mean rise in decibels, over all of BANDS and then in each: shape (4, frames).

    A band must rise above its neighbours' earlier levels too, so that a voice's glide or vibrato
    is no accent (Böck and Widmer 2013).
    """
    levels = decibels(power).T
    earlier = levels[:, :-RISE_FRAMES]
    hurdles = earlier.copy()
    np.maximum(hurdles[1:], earlier[:-1], out=hurdles[1:])
    np.maximum(hurdles[:-1], earlier[1:], out=hurdles[:-1])
    rises = np.maximum(levels[:, RISE_FRAMES:], hurdles)
    rises -= hurdles
    centres = mel_edges(len(levels))[1:-1]
    ranges = [(BANDS["b"][0], BANDS["h"][1]), *BANDS.values()]
    accents = [rises[slice(*centres.searchsorted(hertz))].mean(axis=0) for hertz in ranges]
    # Unsmoothed, a peak's height would depend on where it falls between two frames.
    return ndimage.gaussian_filter1d(np.array(accents, float), SMOOTHING_FRAMES)


def autocorrelation(signals: np.ndarray) -> np.ndarray:
    """Of each row about its mean, and 1 at no lag."""
    count = signals.shape[1]
    size = fft.next_fast_len(2 * count, real=True)
    spectra = fft.rfft(signals - signals.mean(axis=1, keepdims=True), size)
    products = fft.irfft(np.abs(spectra) ** 2, size)[:, :count]
    return products / np.maximum(products[:, :1], 1e-12)


def tempogram(correlation: np.ndarray, bpm: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore"):  # no tempo is an endless lag, where nothing repeats
        return _at(correlation, FRAMES_PER_MINUTE / bpm)


def beat_profile(accent: np.ndarray, beats: list[int]) -> np.ndarray:
    """The mean accent at each step of the way from one beat to the next."""
    if len(beats) < 2:
        return np.zeros(PROFILE_STEPS)
    steps = np.linspace(beats[:-1], beats[1:], PROFILE_STEPS, endpoint=False)
    return _at(accent, steps).mean(axis=1)


def scale_transform(correlation: np.ndarray) -> np.ndarray:
    """A rhythm's pattern whatever its tempo (Holzapfel and Stylianou 2011), with a norm of 1.

    A change of tempo is a shift along logarithmic lags, which a spectrum's magnitude ignores.
    """
    scales = np.abs(fft.rfft(_at(correlation, SCALE_LAGS) * np.sqrt(SCALE_LAGS))[:SCALES])
    return scales / (np.linalg.norm(scales) or 1)


def _at(series: np.ndarray, frames: np.ndarray) -> np.ndarray:
    return np.interp(frames, np.arange(len(series)), series, right=0)


NAMES = (
    "tempo.primary",
    "tempo.secondary",
    *(f"tg_lin.bpm_{bpm:03}" for bpm in TEMPOGRAM_BPM),
    *(f"tgr.{band}.ratio_{r.numerator}_{r.denominator}" for band in BANDS for r in RATIOS),
    *(f"bpdist.{band}.step_{step:02}" for band in BANDS for step in range(PROFILE_STEPS)),
    *(f"mellin.scale_{scale:03}" for scale in range(SCALES)),
)
