"""Colour and brightness over all of a video's pixels, from 0 to 255."""

import numpy as np
lazy import cv2

CHANNELS = ("red", "green", "blue")
LUMA = np.array([0.299, 0.587, 0.114])  # ITU-R BT.601
# By family: the share of the picture's width and height that it covers, about the centre.
WINDOWS = {"whole_picture": 1.0, "middle_30": 0.3, "middle_60": 0.6}

NAMES = (
    *(f"{average}_colour.{channel}" for average in ("mean", "median") for channel in CHANNELS),
    *(f"{window}.intensity" for window in WINDOWS),
)


class Palette:
    def __init__(self) -> None:
        self._counts = np.zeros((3, 256))  # of each level of red, green and blue
        self._sums = np.zeros((len(WINDOWS), 3))
        self._frames = 0

    def add(self, frame: np.ndarray) -> None:
        """Its channels are in OpenCV's order: blue, green, red."""
        self._counts += [
            cv2.calcHist([frame], [at], None, [256], [0, 256]).ravel() for at in (2, 1, 0)
        ]
        self._sums += [cv2.mean(_middle(frame, share))[2::-1] for share in WINDOWS.values()]
        self._frames += 1

    def measures(self) -> dict[str, float]:
        means = self._sums / self._frames
        below = self._counts.cumsum(axis=1)
        medians = (below >= below[:, -1:] / 2).argmax(axis=1)
        return dict(zip(NAMES, [*means[0], *medians, *means @ LUMA], strict=True))


def _middle(frame: np.ndarray, share: float) -> np.ndarray:
    top, left = (round(side * (1 - share) / 2) for side in frame.shape[:2])
    return frame[top : frame.shape[0] - top, left : frame.shape[1] - left]
