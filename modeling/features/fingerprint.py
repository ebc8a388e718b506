"""Hashes that a recording keeps through re-encoding, a change of level and cutting.

A landmark is a row of a hash and a time. Both fit a 32-bit float exactly, as the store needs.
"""

from functools import cache

import numpy as np
import soxr
from scipy import fft, ndimage

from modeling.features import spectra
from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet, Recording
from studies.media.container import Source, open_media, picture_stream
from studies.media.limits import NothingToHear
from studies.media.sound import Sound
from studies.media.stills import SHORTEST_SIDE, Stills

RATE, FRAME = 8000, 512
HOP = 32  # So short that a cut, wherever it starts, finds the same peaks.
STEPS_A_SECOND = RATE / HOP
FRAMES_AT_ONCE = 2_000
BINS = slice(10, 220)  # 150 Hz to 3.4 kHz, which even a telephone keeps
PEAK_STEPS, PEAK_BINS = 49, 19  # A peak is the loudest in a patch of this size.
DEPTH_DB = 45  # Codecs differ most in what is faint.
PARTNERS = 3
GAP_STEPS, LONGEST_GAP = 8, 63  # Gaps count in coarser steps, as a peak may move by one.

GRID, SLICES = 4, 24  # cells on a side of a silent video, and parts of its length
PICTURE_HASHES, PICTURE_BITS = 255, 16


def sound_landmarks(sound: Sound) -> np.ndarray:
    """Pairs of spectral peaks (Wang 2003): two pitches and the gap between them make a hash."""
    wave = soxr.resample(spectra.mono_wave(sound), spectra.RATE, RATE)
    frames, window = spectra.framed(wave, FRAME, HOP), np.hanning(FRAME).astype(np.float32)
    # A piece at a time, as the frames of ten minutes would take most of a gigabyte.
    pieces = np.array_split(frames, len(frames) // FRAMES_AT_ONCE + 1)
    levels = np.vstack([np.abs(fft.rfft(each * window)[:, BINS]) for each in pieces])
    is_peak = levels == ndimage.maximum_filter(levels, (PEAK_STEPS, PEAK_BINS))
    times, pitches = np.nonzero(is_peak & (levels > levels.max() * 10 ** (-DEPTH_DB / 20)))
    # Peaks of one moment are harmonics, which every voice at that pitch shares.
    later = np.searchsorted(times, times + GAP_STEPS)[:, None] + np.arange(PARTNERS)
    first, nth = np.nonzero(later < len(times))
    second = later[first, nth]
    gaps = (times[second] - times[first]) // GAP_STEPS
    hashes = pitches[first] << 14 | pitches[second] << 6 | gaps
    return np.column_stack([hashes, times[first]])[gaps <= LONGEST_GAP]


def picture_landmarks(source: Source) -> np.ndarray | None:
    """How the light in a grid of cells changes along the whole ad. None without a picture.

    Each hash says on which side of some fixed planes those changes lie, so copies share many.
    """
    with open_media(source) as container:
        if not picture_stream(container):
            return None
        stills = Stills(container)
        shrink = stills.scaler(SHORTEST_SIDE)  # Stretched to a square, which the grid divides.
        cell = SHORTEST_SIDE // GRID
        light = [shrink(each).reshape(GRID, cell, GRID, -1).mean(axis=(1, 3)) for each in stills]
    frames = np.reshape(light, (-1, GRID * GRID))
    changes = _sliced(frames) / _sliced(np.ones_like(frames))
    changes -= changes.mean(axis=0)
    changes -= changes.mean(axis=1, keepdims=True)
    if changes.std() < 1:  # A still has nothing to be known by.
        return np.zeros((0, 2))
    sides = (_planes() @ changes.ravel() > 0) @ (1 << np.arange(PICTURE_BITS))
    hashes = np.arange(PICTURE_HASHES) << PICTURE_BITS | sides
    return np.column_stack([-1 - hashes, np.zeros(PICTURE_HASHES)])  # A sound's are never negative.


@cache
def _planes() -> np.ndarray:
    # Stored hashes depend on these, and only NumPy's legacy generator promises never to change.
    return np.random.RandomState(0).randn(PICTURE_HASHES, PICTURE_BITS, SLICES * GRID * GRID)


def _sliced(frames: np.ndarray) -> np.ndarray:
    return np.add.reduceat(frames, np.linspace(0, len(frames), SLICES, endpoint=False).astype(int))


def _sound_or_picture(recording: Recording, matched: bool) -> Sound | np.ndarray:
    try:
        return recording.sound(matched)
    except NothingToHear:
        if (seen := recording.decoded(picture_landmarks)) is None:
            raise
        return seen


FINGERPRINT = FeatureSet(
    "fingerprint",
    version=3,
    names=("landmark.hash", "landmark.time"),
    read=_sound_or_picture,
    compute=lambda content: sound_landmarks(content) if isinstance(content, Sound) else content,
    aspect=Aspect,
    framewise=True,
)
