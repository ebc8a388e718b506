"""Telling that two files are one recording, re-encoded or at another level."""

import numpy as np
from scipy import sparse

from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet
from modeling.features.spectra import decibels, framed, mel_filters, mel_power, mono_wave
from studies.media.sound import Sound

FRAME, HOP = 1024, 256
BANDS, KEPT_BANDS = 32, 16  # up to 3.4 kHz, which even a telephone keeps
SLICES, DEPTH_DB = 24, 50
LEAST_LIKENESS = 0.95
COMPARED_TOGETHER = 1000


def fingerprint(sound: Sound) -> np.ndarray:
    """How the spectrum's shape changes along the ad, with a norm of 1."""
    power = mel_power(framed(mono_wave(sound), FRAME, HOP), mel_filters(BANDS, FRAME)[:KEPT_BANDS])
    edges = np.linspace(0, len(power), SLICES, endpoint=False).astype(int)
    levels = decibels(np.add.reduceat(power, edges)).astype(float)
    levels = np.maximum(levels - levels.max(), -DEPTH_DB)  # Codecs differ most in what is faint.
    levels -= levels.mean(axis=0)
    levels -= levels.mean(axis=1, keepdims=True)
    # A steady sound has no change to be known by, and matches nothing.
    return levels.ravel() / max(np.linalg.norm(levels), np.sqrt(levels.size) / 10)


def recordings(fingerprints: np.ndarray) -> np.ndarray:
    """A number for each row, which the copies of one recording share."""
    if not len(fingerprints):
        return np.zeros(0, int)
    alike = [
        sparse.csr_array(
            fingerprints[at : at + COMPARED_TOGETHER] @ fingerprints.T > LEAST_LIKENESS
        )
        for at in range(0, len(fingerprints), COMPARED_TOGETHER)
    ]
    return sparse.csgraph.connected_components(sparse.vstack(alike), directed=False)[1]


FINGERPRINT = FeatureSet(
    "fingerprint",
    version=1,
    names=tuple(f"slice_{at}.band_{band}" for at in range(SLICES) for band in range(KEPT_BANDS)),
    compute=fingerprint,
    aspect=Aspect,
)
