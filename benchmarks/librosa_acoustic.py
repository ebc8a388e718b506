"""The acoustic set written plainly on librosa: the tests' reference, and the benchmark's peer.

It is given every saving that needs no code of its own: timbre and rhythm share their spectra, each
accent signal has one autocorrelation instead of librosa's frame-wise tempogram, and the beat
tracker is told the tempo.
"""

import math
from functools import cache

import librosa
import numpy as np
from scipy import ndimage

from modeling.features.harmony import KEYS

RATE, FRAME, HOP, ACCENT_HOP, BLOCK = 44_100, 2048, 1024, 256, 64
PER_MINUTE = 60 * RATE / ACCENT_HOP
RATIOS = np.array([96, 64, 72, 48, 32, 36, 24, 16, 18, 12, 8, 9, 6]) / 24
TRIADS = [np.isin(range(12), notes) for notes in ([0, 4, 7], [0, 3, 7])]


def acoustic_of_file(path: str) -> np.ndarray:
    return acoustic(librosa.load(path, sr=RATE)[0])


def acoustic(wave: np.ndarray) -> np.ndarray:
    power = np.abs(librosa.stft(wave, n_fft=FRAME, hop_length=ACCENT_HOP, center=False)) ** 2
    fine = librosa.feature.melspectrogram(S=power, sr=RATE, n_mels=128)
    coarse = librosa.feature.melspectrogram(S=power[:, ::4], sr=RATE, n_mels=32)
    return np.concatenate([timbre(wave, fine[:, ::4], coarse), rhythm(fine), harmony(wave)])


def timbre(wave: np.ndarray, fine: np.ndarray, coarse: np.ndarray) -> np.ndarray:
    framing = {"frame_length": FRAME, "hop_length": HOP, "center": False}
    mfcc = librosa.feature.mfcc(S=librosa.power_to_db(fine), n_mfcc=21)[1:]
    rms = librosa.feature.rms(y=wave, **framing)
    crossings = librosa.feature.zero_crossing_rate(wave, **framing)
    blocks = librosa.util.frame(librosa.power_to_db(coarse), frame_length=10, hop_length=10)
    summaries = map(summary, [np.vstack([rms, crossings]), mfcc, np.diff(mfcc)])
    return np.concatenate([*summaries, np.percentile(np.sort(blocks, axis=1), 60, axis=2).ravel()])


def summary(series: np.ndarray) -> np.ndarray:
    spare = max(0, series.shape[1] - BLOCK)
    starts = np.linspace(0, spare, math.ceil(spare / (BLOCK / 2)) + 1)
    blocks = [series[:, round(start) :][:, :BLOCK] for start in starts]
    upper = np.triu_indices(len(series))
    rows = np.array([np.hstack([block.mean(axis=1), np.cov(block)[upper]]) for block in blocks])
    return np.hstack([rows.mean(axis=0), rows.var(axis=0)])


def rhythm(fine: np.ndarray) -> np.ndarray:
    centres = librosa.mel_frequencies(130, fmax=RATE / 2)[1:-1]
    b, t, h, top = np.searchsorted(centres, [27.5, 220, 1760, 14_080])
    accents = librosa.onset.onset_strength_multi(
        S=librosa.power_to_db(fine),
        lag=2,
        max_size=3,
        center=False,
        channels=[slice(b, top), slice(b, t), slice(t, h), slice(h, top)],
    )
    accents = ndimage.gaussian_filter1d(accents[:, 2:].astype(float), 2)
    correlations = librosa.autocorrelate(accents - accents.mean(axis=1, keepdims=True))
    overall, *bands = librosa.util.normalize(correlations, axis=1)
    tempi = two_tempi(overall)
    _, beats = librosa.beat.beat_track(
        onset_envelope=accents[0], sr=RATE, hop_length=ACCENT_HOP, bpm=tempi[0], trim=False
    )
    steps = np.linspace(beats[:-1], beats[1:], 36, endpoint=False)
    lags = at(overall, np.arange(round(PER_MINUTE / 2)))
    scales = np.abs(librosa.fmt(lags, t_min=1, n_fmt=2**15, kind="linear")[:512])
    return np.concatenate(
        [
            tempi,
            at(overall, PER_MINUTE / np.arange(1, 501)),
            *(at(band, PER_MINUTE / (tempi[0] * RATIOS)) for band in bands),
            *(at(accent, steps).mean(axis=1) for accent in accents[1:]),
            scales / np.linalg.norm(scales),
        ]
    )


def two_tempi(correlation: np.ndarray) -> np.ndarray:
    found = []
    for lag in np.flatnonzero(librosa.util.localmax(correlation)[:-1]):
        a, b, c = correlation[lag - 1 : lag + 2]
        bpm = PER_MINUTE / (lag + (a - c) / (2 * (a - 2 * b + c)))
        if 30 <= bpm <= 300 and b > 0:
            found.append((b * math.exp(-0.5 * math.log2(bpm / 120) ** 2), bpm))
    return np.resize([bpm for _, bpm in sorted(found, reverse=True)], 2)


def at(series: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return np.interp(positions, np.arange(len(series)), series, right=0)


def harmony(wave: np.ndarray) -> np.ndarray:
    power = np.abs(librosa.stft(wave, n_fft=16_384, hop_length=8192, center=False)) ** 2
    chroma = np.sqrt(note_filters() @ power).reshape(6, 12, -1).sum(axis=0)
    chroma = chroma[:, chroma.any(axis=0)]
    overall = chroma.mean(axis=1)
    chords = correlate(chroma.T, TRIADS)
    keys = correlate(overall, KEYS)[0]
    histogram = np.bincount(chords.argmax(axis=1), minlength=24) / len(chords)
    values = [invariant(overall / overall.max()), [keys.argmax() < 12]]
    for both in (histogram, chords.mean(axis=0), keys):
        values += [invariant(both[:12] + both[12:]), invariant(both[:12] - both[12:])]
    return np.concatenate(values)


@cache
def note_filters() -> np.ndarray:
    hertz = librosa.fft_frequencies(sr=RATE, n_fft=16_384)
    low, high = (librosa.midi_to_hz(np.arange(33, 105)[:, None] + side) for side in (-0.5, 0.5))
    overlap = np.minimum(high, hertz + hertz[1] / 2) - np.maximum(low, hertz - hertz[1] / 2)
    return (overlap.clip(0) / hertz[1]).astype("f")


def correlate(chroma: np.ndarray, templates: list) -> np.ndarray:
    rolled = [np.roll(template, root) for template in templates for root in range(12)]
    return np.corrcoef(rolled, chroma)[24:, :24]


def invariant(twelve: np.ndarray) -> np.ndarray:
    return at(np.abs(np.fft.rfft(twelve)), np.linspace(0, 6, 9))
