"""An ad's sound as an array."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Self

import av
import numpy as np
from av.container import InputContainer
from av.filter import Graph

from studies.media.container import Source, open_media, sound_stream
from studies.media.limits import MAX_SECONDS, TOO_LONG, MediaError, NothingToHear

MAX_RATE = 48_000
# Tags and padding after the last frame show up as a broken packet or two in healthy files.
BROKEN_PACKETS_ALLOWED = 3
PIECE = 2**15  # Samples. A codec's own frames are so short that copying each would be slow.


@dataclass(frozen=True)
class Sound:
    samples: np.ndarray  # float32, shape (1 or 2 channels, frames), full scale at 1
    rate: int

    @property
    def duration(self) -> float:
        return self.samples.shape[1] / self.rate

    @property
    def layout(self) -> str:
        return "mono" if len(self.samples) == 1 else "stereo"

    @property
    def peak(self) -> float:
        return float(max(self.samples.max(), -self.samples.min()))

    def with_samples(self, samples: np.ndarray) -> Self:
        return type(self)(samples.astype(np.float32, copy=False), self.rate)

    def amplified(self, decibels: float) -> Self:
        return self.with_samples(self.samples * 10 ** (float(decibels) / 20))

    def frames(self) -> Iterator[av.AudioFrame]:
        """The sound in pieces of a second, for FFmpeg's filters and encoders."""
        for start in range(0, self.samples.shape[1], self.rate):
            piece = np.ascontiguousarray(self.samples[:, start : start + self.rate])
            frame = av.AudioFrame.from_ndarray(piece, format="fltp", layout=self.layout)
            frame.sample_rate = self.rate
            frame.time_base = Fraction(1, self.rate)
            frame.pts = start
            yield frame

    def filtered(self, name: str, arguments: str) -> Iterator[av.AudioFrame]:
        """The frames that one of FFmpeg's audio filters makes of this sound."""
        return filter_sound(self.frames(), self.layout, self.rate, name, arguments)


def filter_sound(
    frames: Iterator[av.AudioFrame], layout: str, rate: int, name: str, arguments: str
) -> Iterator[av.AudioFrame]:
    graph = Graph()
    graph.threads = 1
    graph.link_nodes(
        graph.add_abuffer(
            sample_rate=rate, format="fltp", layout=layout, time_base=Fraction(1, rate)
        ),
        graph.add(name, arguments),
        graph.add("abuffersink"),
    ).configure()
    return run_graph(graph, frames)


def run_graph(graph: Graph, frames: Iterator) -> Iterator:
    """Push frames through a filter graph, yielding what comes out as soon as it does."""
    while True:
        try:
            yield graph.pull()
        except av.BlockingIOError:
            graph.push(next(frames, None))
        except av.EOFError:
            return


def read_sound(source: Source) -> Sound:
    with open_media(source) as container:
        stream = sound_stream(container)
        if stream is None:
            raise NothingToHear("It has no sound.")
        return decode_sound(container, stream)


def stream_sound(
    container: InputContainer, stream: av.AudioStream
) -> tuple[Iterator[av.AudioFrame], str, int]:
    """Its frames, layout and rate. Surround is mixed down to stereo, as a browser would."""
    rate = min(stream.cctx.sample_rate, MAX_RATE) or MAX_RATE
    layout = "mono" if stream.cctx.layout.nb_channels == 1 else "stereo"
    return _converted(_decoded(container, stream), layout, rate), layout, rate


def decode_sound(container: InputContainer, stream: av.AudioStream) -> Sound:
    frames, layout, rate = stream_sound(container, stream)
    channels = av.AudioLayout(layout).nb_channels
    # Room for the longest ad takes no memory until it is written, and spares copying as it grows.
    room, end = np.empty((channels, MAX_SECONDS * rate), np.float32), 0
    for frame in frames:
        start, end = end, end + frame.samples
        if end > room.shape[1]:
            raise MediaError(TOO_LONG)
        room[:, start:end] = frame.to_ndarray()
    if end == 0:
        raise MediaError("Its sound track is empty.")
    samples = room[:, :end]
    if not np.isfinite(samples).all():
        raise MediaError("It is damaged: some of its samples are not numbers.")
    return Sound(samples, rate)


def _decoded(container: InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    broken = 0
    for packet in container.demux(stream):
        try:
            yield from packet.decode()
        except av.FFmpegError:
            broken += 1
            if broken > BROKEN_PACKETS_ALLOWED:
                raise


def _converted(frames: Iterator[av.AudioFrame], layout: str, rate: int) -> Iterator[av.AudioFrame]:
    # Files joined end to end, and broadcast recordings, change rate or layout part way.
    for _, run in groupby(frames, lambda f: (f.sample_rate, f.layout.name, f.format.name)):
        resampler = av.AudioResampler("fltp", layout, rate, frame_size=PIECE, threads=1)
        for frame in run:
            yield from resampler.resample(frame)
        yield from resampler.resample(None)
