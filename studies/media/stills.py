"""A moving picture as arrays, for measuring it."""

import math
from collections.abc import Iterator

import av
import numpy as np
from av.container import InputContainer

from studies.media.container import start_of_playing
from studies.media.pictures import (
    even_frames,
    filter_graph,
    frame_rate,
    required_picture,
    square_pixel_size,
    upright,
)

LEAST_RATE = 10  # A slide show repeats its frames, to keep time as finely as any video.
SHORTEST_SIDE = 48  # A thinner banner is stretched: optical flow needs room for its patches.


class Stills:
    """Iterating decodes the frames, evenly spaced at `rate` from where a player starts."""

    def __init__(self, container: InputContainer) -> None:
        stream = required_picture(container)
        rate, start = frame_rate(stream), start_of_playing(container)
        rate *= math.ceil(LEAST_RATE / rate)
        self._first, self._frames = even_frames(container, stream, start, rate)
        self._size = square_pixel_size(stream, self._first)
        self.rate = float(rate)
        self.long_side = max(self._size)

    def __iter__(self) -> Iterator[av.VideoFrame]:
        return self._frames

    def scaler(self, long_side: int) -> Scaler:
        width, height = (
            max(SHORTEST_SIDE, round(side * long_side / self.long_side)) for side in self._size
        )
        return Scaler(self._first, (width, height))


class Scaler:
    def __init__(self, like: av.VideoFrame, size: tuple[int, int]) -> None:
        scaling = "flags=area+accurate_rnd:threads=1"
        self._graph = filter_graph(like, upright(like, size, "bgr24", scaling))

    def __call__(self, frame: av.VideoFrame) -> np.ndarray:
        """Upright, with shape (height, width, 3) in OpenCV's order: blue, green, red."""
        self._graph.push(frame)
        return self._graph.vpull().to_ndarray()
