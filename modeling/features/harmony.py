"""The harmony features of Ebrahimi et al. (2018), 4.3, which follow Gómez (2006)."""

from functools import cache

import numpy as np
from scipy import fft, linalg, sparse

from modeling.features.spectra import RATE, framed, mel_power

FRAME, HOP = 16_384, 8192
LOWEST_HERTZ, OCTAVES = 55, 6  # under this A, notes lie closer together than the spectrum's bins
TERMS = 9

# Major and then minor, by semitones above the root.
CHORDS = ([1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0])
# How well listeners found that each note fits a key (Krumhansl and Kessler 1982).
KEYS = (
    [6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88],
    [6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17],
)


def harmony(wave: np.ndarray) -> np.ndarray:
    """The 64 values that NAMES names."""
    profiles = pitch_classes(wave)
    overall = profiles.mean(axis=0)
    chords, keys = correlations(profiles, CHORDS), correlations(overall, KEYS)
    likeliest = chords[chords.any(axis=1)].argmax(axis=1)  # a silent frame has no chord
    histogram = np.bincount(likeliest, minlength=24) / max(1, len(likeliest))
    return np.concatenate(
        [
            shift_invariant(overall / (overall.max() or 1)),
            [np.heaviside(keys[:12].max() - keys[12:].max(), 0.5)],  # major is 1, and minor 0
            *map(_sum_and_difference, [histogram, chords.mean(axis=0), keys]),
        ]
    )


def pitch_classes(wave: np.ndarray) -> np.ndarray:
    """The amplitude of A, A#, B and so on, summed over the octaves: shape (frames, 12)."""
    if len(wave) < FRAME:
        wave = np.pad(wave, (FRAME - len(wave) + 1) // 2)
    notes = np.sqrt(mel_power(framed(wave, FRAME, HOP), _note_filters()), dtype=float)
    return notes.reshape(-1, OCTAVES, 12).sum(axis=1)


@cache
def _note_filters() -> sparse.csr_array:
    """The share of each bin that lies within half a semitone of each note: shape (notes, bins)."""
    edges = LOWEST_HERTZ * 2 ** ((np.arange(12 * OCTAVES + 1) - 0.5) / 12) * FRAME / RATE
    share_below = (edges[:, None] - np.arange(FRAME // 2 + 1) + 0.5).clip(0, 1)
    return sparse.csr_array(np.diff(share_below, axis=0), dtype=np.float32)


def correlations(profiles: np.ndarray, templates: tuple[list, list]) -> np.ndarray:
    """With the major template on each of the 12 roots, and then the minor: shape (..., 24)."""
    on_each_root = np.vstack([linalg.circulant(template).T for template in templates])
    return _standardised(profiles) @ _standardised(on_each_root).T


def _standardised(rows: np.ndarray) -> np.ndarray:
    centred = rows - rows.mean(axis=-1, keepdims=True)
    return centred / np.maximum(np.linalg.norm(centred, axis=-1, keepdims=True), 1e-12)


def shift_invariant(by_root: np.ndarray) -> np.ndarray:
    """Nine values that stay the same when the 12 are rotated, as a change of key does.

    The paper's 16-point transform would not: its padding breaks the circle of notes. So we take
    the 12-point transform's magnitudes, and read them at the 16-point one's nine frequencies.
    """
    magnitudes = np.abs(fft.rfft(by_root))
    terms = np.interp(fft.rfftfreq(16), fft.rfftfreq(12), magnitudes)
    # A few terms are constant by construction, and a learner's scaling would magnify their noise.
    return terms.round(10)


def _sum_and_difference(activations: np.ndarray) -> np.ndarray:
    major, minor = activations.reshape(2, 12)
    return np.concatenate([shift_invariant(major + minor), shift_invariant(major - minor)])


NAMES = (
    *(f"sihpcp.term_{term}" for term in range(TERMS)),
    "mode.major",
    *(
        f"{family}.{part}_{term}"
        for family in ("sich", "sichc", "sikc")
        for part in ("sum", "diff")
        for term in range(TERMS)
    ),
)
