"""The moments at which an ad's sound, motion and cutting peak (after Ye et al. 2018)."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks

from modeling.features.video.footage import Footage

BLUR_SECONDS, APART_SECONDS = 0.75, 3
# Each cue counts in its own deviations, but in no unit under these, so a steady ad has no climax.
LEAST_LU, LEAST_MOTION, LEAST_CUTS_A_SECOND = 3, 0.03, 0.5
# A pause is no more of a lull for being deeper than this.
LULL_LU = 10
HEIGHT, PROMINENCE = 1.5, 1


def climaxes(footage: Footage) -> list[float]:
    """In seconds."""
    rate = footage.rate
    cutting = rate * np.bincount(footage.boundaries, minlength=len(footage.motion))
    cues = [
        (_loudness(footage), LEAST_LU),
        (footage.motion, LEAST_MOTION),
        (cutting, LEAST_CUTS_A_SECOND),
    ]
    excitement = sum(
        _above_usual(gaussian_filter1d(cue, BLUR_SECONDS * rate, mode="nearest"), least)
        for cue, least in cues
    )
    peaks, _ = find_peaks(
        np.pad(excitement, 1),  # An ad may open or close on its climax.
        height=HEIGHT,
        prominence=PROMINENCE,
        distance=max(1, APART_SECONDS * rate),
    )
    return ((peaks - 1) / rate).tolist()


def _loudness(footage: Footage) -> np.ndarray:
    """In each frame."""
    times, levels, overall = footage.loudness
    frames = np.arange(len(footage.motion)) / footage.rate
    if overall is None:
        return np.zeros(len(frames))
    return np.interp(frames, times, np.maximum(levels, overall - LULL_LU))


def _above_usual(cue: np.ndarray, least_unit: float) -> np.ndarray:
    return (cue - np.median(cue)) / max(cue.std(), least_unit)
