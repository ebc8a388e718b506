"""The plain measures of the voice, and of what lies under it."""

import numpy as np
from scipy import fft, ndimage, signal

from modeling.features.plain_mix import ratio_db
from modeling.features.spectra import framed

RATE, FRAME, HOP, FFT = 8000, 376, 80, 512


def voice(wave: np.ndarray) -> dict[str, float]:
    window = np.hanning(FRAME).astype(np.float32)
    power = np.abs(fft.rfft(framed(wave, FRAME, HOP) * window, FFT)) ** 2
    held = ndimage.grey_opening(power, size=(30, 1))
    moving = (power - 2 * held).clip(0)
    lags = fft.irfft(moving)[:, :134]
    lags = lags[:, 16:] / np.maximum(lags[:, :1], 1e-20)
    hertz = RATE / (16 + lags.argmax(axis=1))
    energy = moving[:, 19:200].sum(axis=1)
    level = ndimage.gaussian_filter1d(ratio_db(energy, energy.max()), 1)
    voiced = (lags.max(axis=1) > 0.4) & (level > -25)
    peaks = signal.find_peaks(level, prominence=2, distance=8)[0]
    talking = ndimage.grey_closing(voiced, 25)
    gaps = np.diff(np.flatnonzero(talking)) - 1
    gaps = gaps[gaps > 0] / 100
    semitones = 12 * np.log2(hertz[voiced]) if voiced.any() else np.zeros(1)
    low, middle, high = np.percentile(semitones, [16, 50, 84])
    total = power.sum(axis=1)
    return {
        "speech.share": 100 * talking.mean(),
        "speech.pace": 100 * voiced[peaks].sum() / max(talking.sum(), 1),
        "speech.pauses": 6000 * len(gaps) / len(talking),
        "speech.pause_length": gaps.mean() if len(gaps) else 0,
        "pitch.height": 2 ** (middle / 12),
        "pitch.variation": (high - low) / 2,
        "background.music": float(ratio_db(held.sum(), moving.sum())),
        "background.noise": float(ratio_db(np.percentile(total, 5), total.mean())),
    }
