"""Short-time spectra and the mel scale, matching librosa's without its start-up cost."""

import math
from functools import cache

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, sparse

from studies.media.sound import Sound

RATE = 44_100
DYNAMIC_RANGE_DB = 80
CACHED_SAMPLES = 2**18  # Frames are transformed in pieces that stay in the processor's cache.
# Slaney's mel scale: linear up to 1 kHz, which is mel 15, and logarithmic above.
KNEE_HERTZ, KNEE_MEL, LOG_STEP = 1000, 15, np.log(6.4) / 27


def mono_wave(sound: Sound) -> np.ndarray:
    wave = sound.samples[0]
    if sound.layout == "stereo":
        right = sound.samples[1]
        # A miswired channel is plain to hear on headphones, but would cancel the other out.
        wave = wave - right if np.einsum("i,i", wave, right) < 0 else wave + right
        wave /= 2
    return wave if sound.rate == RATE else soxr.resample(wave, sound.rate, RATE)


def framed(wave: np.ndarray, length: int, hop: int) -> np.ndarray:
    """A view of shape (frames, length)."""
    return sliding_window_view(wave, length)[::hop]


def mel_power(frames: np.ndarray, filters: np.ndarray | sparse.csr_array) -> np.ndarray:
    """(frames, length) to (frames, bands), through a Hann window. Any filters will do."""
    count, length = frames.shape
    window, step = _hann(length), max(1, CACHED_SAMPLES // length)
    filters = sparse.csr_array(filters)  # a band takes few of the bins
    bands = np.empty((filters.shape[0], count), np.result_type(frames, filters.dtype))
    for start in range(0, count, step):
        piece = slice(start, start + step)
        # A column for each frame: the sparse product is quick only along rows.
        spectra = np.ascontiguousarray(fft.rfft((frames[piece] * window).T, axis=0))
        parts = spectra.view(spectra.real.dtype)  # real and imaginary, side by side
        filtered = filters @ np.square(parts, out=parts)
        bands[:, piece] = filtered[:, ::2] + filtered[:, 1::2]
    return bands.T


@cache
def _hann(length: int) -> np.ndarray:
    return np.hanning(length + 1)[:-1].astype(np.float32)


def decibels(power: np.ndarray) -> np.ndarray:
    """Floored well under the loudest value, so that digital silence does not dominate."""
    floor = max(float(power.max()) / 10 ** (DYNAMIC_RANGE_DB / 10), 1e-10)
    return np.log(np.maximum(power, floor)) * (10 / math.log(10))  # NumPy's log10 is much slower


def mel_edges(bands: int) -> np.ndarray:
    """In hertz: band i rises from edge i to its peak at i + 1, and falls to i + 2."""
    mels = np.linspace(0, KNEE_MEL + np.log(RATE / 2 / KNEE_HERTZ) / LOG_STEP, bands + 2)
    above = KNEE_HERTZ * np.exp(LOG_STEP * (mels - KNEE_MEL))
    return np.where(mels < KNEE_MEL, mels * KNEE_HERTZ / KNEE_MEL, above)


@cache
def mel_filters(bands: int, length: int) -> np.ndarray:
    """Triangles of equal area, shape (bands, length // 2 + 1)."""
    edges = mel_edges(bands)[:, None]
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = fft.rfftfreq(length, 1 / RATE)
    triangles = np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak))
    return (triangles.clip(0) * 2 / (high - low)).astype(np.float32)
