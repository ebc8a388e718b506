"""The timbre features of Ebrahimi et al. (2018), "Predicting Audio Advertisement Quality", 4.1.

The paper leaves the sample rate and the block length open. We take 44.1 kHz, which its other
features need, and half-overlapping blocks of 64 frames (1.5 s): enough frames to estimate a
20 × 20 covariance, and several blocks even in a six-second ad.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from scipy import fft, sparse

from modeling.features.spectra import decibels, framed, mel_filters, mel_power

FRAME, HOP = 2048, 1024
BLOCK = 64
MFCC_BANDS, COEFFICIENTS = 128, 20
PATTERN_BANDS, PATTERN_FRAMES, PATTERN_PERCENTILE = 32, 10, 60


def mel_spectra(wave: np.ndarray, hop: int) -> list[np.ndarray]:
    """Power in the fine bands, shape (frames, 128), and in the coarse ones, (frames, 32)."""
    return np.hsplit(mel_power(framed(wave, FRAME, hop), _both_filters()), [MFCC_BANDS])


@cache
def _both_filters() -> sparse.csr_array:
    filters = [mel_filters(bands, FRAME) for bands in (MFCC_BANDS, PATTERN_BANDS)]
    return sparse.csr_array(np.vstack(filters))


def timbre(wave: np.ndarray, fine: np.ndarray, coarse: np.ndarray) -> np.ndarray:
    """The 1,250 values that NAMES names, from a wave and its `mel_spectra` at HOP."""
    cepstrum = mfcc(fine)
    return np.concatenate(
        [
            block_summary(dynamics(wave)),
            block_summary(cepstrum),
            block_summary(np.diff(cepstrum, axis=0)),
            spectral_pattern(decibels(coarse)),
        ]
    )


def dynamics(wave: np.ndarray) -> np.ndarray:
    """Each frame's RMS amplitude and zero-crossing rate, shape (frames, 2)."""
    frames = framed(wave, FRAME, HOP)
    rms = np.sqrt(np.einsum("ij,ij->i", frames, frames) / FRAME)
    negative = wave < -1e-10  # so that a resampler's ripple in silence is no crossing
    crossings = framed(negative[1:] != negative[:-1], FRAME - 1, HOP).sum(axis=1, dtype=np.int16)
    return np.column_stack([rms, crossings / FRAME])


def mfcc(power: np.ndarray) -> np.ndarray:
    """Without the first coefficient, which is the level rather than the spectrum's shape."""
    return fft.dct(decibels(power), norm="ortho")[:, 1 : COEFFICIENTS + 1]


def block_summary(series: np.ndarray) -> np.ndarray:
    """The mean and the variance, over blocks, of each block's means and covariances.

    `series` has shape (frames, d). Blocks are spread evenly, so that none of the ad is left out.
    """
    length = min(BLOCK, len(series))
    spare = len(series) - length
    starts = np.linspace(0, spare, math.ceil(spare / (BLOCK / 2)) + 1).round().astype(int)
    blocks = series.astype(np.float64)[starts[:, None] + np.arange(length)]
    means = blocks.mean(axis=1)
    centred = blocks - means[:, None]
    covariances = centred.transpose(0, 2, 1) @ centred / (length - 1)
    rows, columns = np.triu_indices(series.shape[1])
    per_block = np.hstack([means, covariances[:, rows, columns]])
    return np.concatenate([per_block.mean(axis=0), per_block.var(axis=0)])


def spectral_pattern(levels: np.ndarray) -> np.ndarray:
    """Each band's typical levels within a quarter second, from the quietest to the loudest."""
    whole = len(levels) // PATTERN_FRAMES * PATTERN_FRAMES
    blocks = np.sort(levels[:whole].reshape(-1, PATTERN_FRAMES, PATTERN_BANDS), axis=1)
    return np.percentile(blocks, PATTERN_PERCENTILE, axis=0).T.ravel()


def _summary_names(family: str, dimensions: Sequence[str]) -> list[str]:
    per_block = [f"mean_{name}" for name in dimensions] + [
        f"var_{a}" if a == b else f"cov_{a}_{b}"
        for a, b in combinations_with_replacement(dimensions, 2)
    ]
    return [f"{family}.{name}.{overall}" for overall in ("mean", "var") for name in per_block]


_COEFFICIENTS = [f"{number:02}" for number in range(1, COEFFICIENTS + 1)]
NAMES = (
    *_summary_names("tfd", ["rms", "zcr"]),
    *_summary_names("mfcc", _COEFFICIENTS),
    *_summary_names("dmfcc", _COEFFICIENTS),
    *(
        f"msp.band_{band:02}.rank_{rank:02}"
        for band in range(1, PATTERN_BANDS + 1)
        for rank in range(1, PATTERN_FRAMES + 1)
    ),
)
