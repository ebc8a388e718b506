"""Write MP4 files that play in every browser and say nothing about where they came from."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer

from studies.media.container import (
    Source,
    open_media,
    picture_stream,
    sound_stream,
    start_of,
    start_of_playing,
)
from studies.media.loudness import limit, match_loudness
from studies.media.pictures import Filter, browser_frames, frame_rate
from studies.media.sound import Sound, read_sound

AAC_BIT_RATES = {"mono": 96_000, "stereo": 160_000}
H264_OPTIONS = {"preset": "veryfast", "crf": "23", "maxrate": "2500k", "bufsize": "5000k"}
BT709 = 1


def write_rendition(source: Source, target: Path, *, matched: bool) -> None:
    """What participants are played. The gain is in the file, because iOS ignores `volume`."""
    transcode(source, target, match_loudness if matched else lambda sound: limit(sound, 1.0))


def transcode(
    source: Source,
    target: Path,
    change_sound: Callable[[Sound], Sound],
    picture_effects: Sequence[Filter] = (),
) -> None:
    """Encode as AAC and H.264, with the index first so that playing starts at once."""
    with open_media(source) as container:
        sound_track, start = sound_stream(container), start_of_playing(container)
        delay = start_of(sound_track) - start if sound_track else 0.0
    sound = _delayed(change_sound(read_sound(source)), delay) if sound_track else None

    options = {"movflags": "+faststart", "fflags": "+bitexact"}
    with (
        open_media(source) as container,
        av.open(str(target), "w", format="mp4", container_options=options) as output,
    ):
        tracks = []
        if picture := picture_stream(container):
            frames = browser_frames(container, picture, start, picture_effects)
            tracks.append(_picture_track(output, frames, picture))
        if sound:
            tracks.append(_sound_track(output, sound))
        for packet in heapq.merge(*tracks, key=lambda packet: (packet.dts or 0) * packet.time_base):
            output.mux(packet)


def _delayed(sound: Sound, seconds: float) -> Sound:
    """Keep lips in step where the sound starts after the picture."""
    frames = round(seconds * sound.rate)
    return sound.with_samples(np.pad(sound.samples, [(0, 0), (frames, 0)])) if frames else sound


def _sound_track(output: OutputContainer, sound: Sound) -> Iterator[av.Packet]:
    stream = output.add_stream(
        "aac",
        rate=44_100 if sound.rate % 11_025 == 0 else 48_000,
        layout=sound.layout,
        bit_rate=AAC_BIT_RATES[sound.layout],
        options={"aac_coder": "fast", "flags": "+bitexact"},
    )
    return (packet for frame in chain(sound.frames(), [None]) for packet in stream.encode(frame))


def _picture_track(
    output: OutputContainer, frames: Iterator[av.VideoFrame], original: av.VideoStream
) -> Iterator[av.Packet]:
    first = next(frames)
    rate = frame_rate(original)
    stream = output.add_stream("libx264", rate=rate, options=H264_OPTIONS)
    codec = stream.cctx
    codec.width, codec.height, codec.pix_fmt = first.width, first.height, "yuv420p"
    codec.colorspace = codec.color_primaries = codec.color_trc = BT709
    codec.thread_type = "AUTO"

    def packets() -> Iterator[av.Packet]:
        for number, frame in enumerate(chain([first], frames)):
            frame.pts, frame.time_base = number, 1 / rate
            frame.pict_type = av.video.frame.PictureType.NONE  # or x264 copies the source's
            yield from stream.encode(frame)
        yield from stream.encode(None)

    return packets()
