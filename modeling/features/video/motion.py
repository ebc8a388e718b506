"""Optical flow from frame to frame, by dense inverse search (Kroeger et al. 2016)."""

from typing import NamedTuple

import numpy as np
lazy import cv2

BINS = 30
# The search ends at a quarter of the frame's size, so every fourth pixel has all that it found.
STRIDE = 4


class Step(NamedTuple):
    distance: float  # that the average pixel moved, as a share of the frame's long side
    surprise: float  # the mean change of colour, from 0 to 255, that movement does not explain
    sketch: np.ndarray  # the new frame, at a quarter of its size


class Tracker:
    def __init__(self) -> None:
        self._search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._last: tuple[np.ndarray, np.ndarray] | None = None

    def step(self, frame: np.ndarray) -> Step:
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        sketch = cv2.resize(frame, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA)
        last_grey, last_sketch = self._last or (grey, sketch)
        self._last = grey, sketch

        back = self._search.calc(grey, last_grey, None)  # type: ignore[call-overload]
        back = cv2.resize(back, sketch.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        offsets = cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP
        expected = cv2.remap(last_sketch, back / STRIDE, None, offsets, None, cv2.BORDER_REPLICATE)
        pixels = float(np.hypot(back[..., 0], back[..., 1]).mean())
        return Step(pixels / max(grey.shape), difference(sketch, expected), sketch)


def difference(one: np.ndarray, other: np.ndarray) -> float:
    """The mean over pixels and colours."""
    return cv2.norm(one, other, cv2.NORM_L1) / one.size


def flow_bins(motion: np.ndarray) -> np.ndarray:
    """Each thirtieth of the video's share of all its motion. A still picture's are even."""
    so_far = np.concatenate([[0], np.cumsum(motion, dtype=float)])
    if not so_far[-1]:
        return np.full(BINS, 1 / BINS)
    edges = np.linspace(0, len(motion), BINS + 1)
    return np.diff(np.interp(edges, np.arange(len(so_far)), so_far)) / so_far[-1]
