"""Evenly spaced pictures of a video whose length is not known ahead, in bounded memory."""

from collections.abc import Iterator

import av
import numpy as np
lazy import cv2

from studies.media.stills import Scaler


class Album:
    def __init__(self, scaler: Scaler, *, every: float, most: int, quality: int) -> None:
        """`every` is in frames, and doubles whenever there would be more than `most`."""
        self._scaler, self._most, self._quality = scaler, most, quality
        self._every = max(1, round(every))
        self._first = self._every // 2
        self.jpegs: dict[int, bytes] = {}  # by frame number

    def offer(self, number: int, frame: av.VideoFrame) -> None:
        if number % self._every == self._first:
            self.keep(number, frame)
        if len(self.jpegs) > self._most:
            self.jpegs = dict(list(self.jpegs.items())[::2])
            self._every *= 2

    def keep(self, number: int, frame: av.VideoFrame) -> None:
        options = [cv2.IMWRITE_JPEG_QUALITY, self._quality]
        self.jpegs[number] = cv2.imencode(".jpg", self._scaler(frame), options)[1].tobytes()

    def pictures(self) -> Iterator[np.ndarray]:
        """In OpenCV's order: blue, green, red."""
        for jpeg in self.jpegs.values():
            yield np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
