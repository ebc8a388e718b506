"""Telling that two files are one recording, re-encoded or at another level."""

import numpy as np
from scipy import sparse

from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet, Recording
from modeling.features.spectra import decibels, framed, mel_filters, mel_power, mono_wave
from studies.media.container import Source, open_media, picture_stream
from studies.media.limits import NothingToHear
from studies.media.sound import Sound
from studies.media.stills import SHORTEST_SIDE, Stills

FRAME, HOP = 1024, 256
BANDS, KEPT_BANDS = 32, 16  # up to 3.4 kHz, which even a telephone keeps
GRID = 4  # cells on a side of a silent video: as many in all as there are bands
SLICES, DEPTH_DB = 24, 50
LEAST_LIKENESS = 0.95
COMPARED_TOGETHER = 1000


def fingerprint(sound: Sound) -> np.ndarray:
    """How the spectrum's shape changes along the ad, with a norm of 1."""
    power = mel_power(framed(mono_wave(sound), FRAME, HOP), mel_filters(BANDS, FRAME)[:KEPT_BANDS])
    levels = decibels(_sliced(power)).astype(float)
    # Codecs differ most in what is faint.
    return _changes(np.maximum(levels - levels.max(), -DEPTH_DB), least=0.1)


def picture_fingerprint(source: Source) -> np.ndarray | None:
    """How the light in a grid of cells changes along the ad. None without a picture."""
    with open_media(source) as container:
        if not picture_stream(container):
            return None
        stills = Stills(container)
        shrink = stills.scaler(SHORTEST_SIDE)  # Stretched to a square, which the grid divides.
        cell = SHORTEST_SIDE // GRID
        light = [shrink(each).reshape(GRID, cell, GRID, -1).mean(axis=(1, 3)) for each in stills]
    frames = np.reshape(light, (-1, GRID * GRID))
    return _changes(_sliced(frames) / _sliced(np.ones_like(frames)), least=1)


def _sound_or_picture(recording: Recording, matched: bool) -> Sound | np.ndarray:
    try:
        return recording.sound(matched)
    except NothingToHear:
        if (seen := recording.decoded(picture_fingerprint)) is None:
            raise
        return seen


def _sliced(frames: np.ndarray) -> np.ndarray:
    return np.add.reduceat(frames, np.linspace(0, len(frames), SLICES, endpoint=False).astype(int))


def _changes(levels: np.ndarray, least: float) -> np.ndarray:
    """An ad whose levels vary by much less than `least` has nothing to be known by or to match."""
    levels = levels - levels.mean(axis=0)
    levels -= levels.mean(axis=1, keepdims=True)
    return levels.ravel() / max(np.linalg.norm(levels), least * np.sqrt(levels.size))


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
    version=2,
    names=tuple(f"slice_{at}.band_{band}" for at in range(SLICES) for band in range(KEPT_BANDS)),
    read=_sound_or_picture,
    compute=lambda content: fingerprint(content) if isinstance(content, Sound) else content,
    aspect=Aspect,
)
