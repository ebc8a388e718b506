"""An ad's moving picture, the way up and the shape that a player would show it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

import av
from av.container import InputContainer
from av.filter import Graph

from studies.media.container import Source, open_media, picture_stream
from studies.media.limits import MediaError
from studies.media.sound import run_graph

Filter = tuple[str, str]  # the name of an FFmpeg filter, and its arguments

# Within H.264 level 3.1, which every phone decodes.
LONG_SIDE, SHORT_SIDE, MAX_FRAME_RATE = 1280, 720, 30
UNDECODABLE = "It is damaged: none of its picture can be decoded."
HDR_TRANSFERS = (16, 18)  # PQ and HLG, by their numbers in ITU-T H.273
UPRIGHT: dict[int, list[Filter]] = {
    90: [("transpose", "cclock")],
    180: [("hflip", ""), ("vflip", "")],
    270: [("transpose", "clock")],
}


def required_picture(container: InputContainer) -> av.VideoStream:
    stream = picture_stream(container)
    if stream is None:
        raise MediaError("It is not a video: it has no picture.")
    return stream


def displayed_size(source: Source) -> tuple[int, int]:
    with open_media(source) as container:
        stream = required_picture(container)
        first, _ = _first_and_rest(container, stream)
        width, height = square_pixel_size(stream, first)
        return (height, width) if first.rotation % 180 == 90 else (width, height)


def frame_rate(stream: av.VideoStream) -> Fraction:
    """The stream's rate, halved until it is in bounds, so that motion stays even."""
    guess = stream.guessed_rate or stream.average_rate
    rate = Fraction(guess.numerator, guess.denominator) if guess else Fraction(25)
    while rate > MAX_FRAME_RATE:
        rate /= 2
    return rate.limit_denominator(1001)


def browser_frames(
    container: InputContainer, stream: av.VideoStream, start: float, effects: Sequence[Filter] = ()
) -> Iterator[av.VideoFrame]:
    """Upright, progressive, 8-bit BT.709 frames of at most 720p, evenly spaced from `start`."""
    stream.cctx.thread_type = "AUTO"
    first, frames = even_frames(container, stream, start, frame_rate(stream))
    size = _fitted(*square_pixel_size(stream, first))
    filters = [
        *upright(first, size, "yuv420p", "out_color_matrix=bt709:out_range=tv"),
        *effects,
        ("setsar", "1"),
        ("sidedata", "mode=delete"),
    ]
    return run_graph(filter_graph(first, filters), frames)


def even_frames(
    container: InputContainer, stream: av.VideoStream, start: float, rate: Fraction
) -> tuple[av.VideoFrame, Iterator[av.VideoFrame]]:
    """The first frame, and all of them: progressive, and at `rate` from `start`."""
    decoded, rest = _first_and_rest(container, stream)
    decoded.time_base = stream.time_base
    filters = [
        ("bwdif", "mode=send_frame:deint=interlaced"),
        ("fps", f"fps={rate}:start_time={start}"),
    ]
    frames = run_graph(filter_graph(decoded, filters), chain([decoded], rest))
    first = next(frames, None)
    if first is None:
        raise MediaError(UNDECODABLE)
    return first, chain([first], frames)


def upright(
    like: av.VideoFrame, size: tuple[int, int], pixel_format: str, scaling: str
) -> list[Filter]:
    """Scale to `size`, bring HDR down to an ordinary screen, and then turn the right way up."""
    if like.color_trc in HDR_TRANSFERS:
        scaling += ":out_primaries=bt709:out_transfer=bt709:intent=perceptual"
    return [
        ("scale", f"{size[0]}:{size[1]}:{scaling}"),
        ("format", pixel_format),
        *UPRIGHT.get(like.rotation % 360, []),
    ]


def filter_graph(like: av.VideoFrame, filters: Sequence[Filter]) -> Graph:
    graph = Graph()
    graph.link_nodes(
        graph.add_buffer(template=like, time_base=like.time_base),
        *(graph.add(name, arguments or None) for name, arguments in filters),
        graph.add("buffersink"),
    ).configure()
    return graph


def _first_and_rest(
    container: InputContainer, stream: av.VideoStream
) -> tuple[av.VideoFrame, Iterator[av.VideoFrame]]:
    frames = _decoded(container, stream)
    first = next(frames, None)
    if first is None:
        raise MediaError(UNDECODABLE)
    # Screen recordings and broadcasts change size on the way, and a filter graph cannot follow.
    return first, (frame.reformat(first.width, first.height, first.format) for frame in frames)


def _decoded(container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    latest = None
    for packet in container.demux(stream):
        try:
            frames = packet.decode()
        except av.InvalidDataError:
            continue  # A player holds the frame before, and so does the fps filter.
        for frame in frames:
            # AVI has no presentation times, and the last frames out of a decoder have no guess.
            guess = frame.best_effort_timestamp
            latest = (latest or 0) + (frame.duration or 1) if guess is None else guess
            frame.pts = latest
            yield frame


def square_pixel_size(stream: av.VideoStream, frame: av.VideoFrame) -> tuple[int, int]:
    return round(frame.width * float(stream.sample_aspect_ratio or 1)), frame.height


def _fitted(width: int, height: int) -> tuple[int, int]:
    scale = min(1, LONG_SIDE / max(width, height), SHORT_SIDE / min(width, height))
    return max(2, round(width * scale / 2) * 2), max(2, round(height * scale / 2) * 2)
