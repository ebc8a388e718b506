"""The one place where a user's file is handed to FFmpeg."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import av
from av.container import InputContainer
from av.stream import Disposition

from studies.media.limits import MediaError

Source = Path | IO[bytes]

# Left to itself, FFmpeg follows playlists to other files and shows a text file as video.
FORMATS = (
    "aac,ac3,aiff,amr,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,mxf,ogg,w64,wav,wv"
)
NOT_MEDIA = "It is not an audio or video file, or too much of it is missing."


@contextmanager
def open_media(source: Source) -> Iterator[InputContainer]:
    """Open a path or a seekable file from its start; FFmpeg's errors become MediaErrors."""
    if isinstance(source, Path):
        # An absolute path, because FFmpeg reads "take:2.mp3" as a protocol and an address.
        file: str | IO[bytes] = str(source.absolute())
    else:
        file = source
        file.seek(0)
    options = {"format_whitelist": FORMATS, "protocol_whitelist": "file"}
    try:
        container = av.open(file, "r", container_options=options)
    except av.FFmpegError as error:
        raise MediaError(NOT_MEDIA) from error
    try:
        with container:
            yield container
    except av.FFmpegError as error:
        raise MediaError(f"It is damaged or cut short ({error.strerror}).") from error


def sound_stream(container: InputContainer) -> av.AudioStream | None:
    """The track that a player would choose."""
    streams = [stream for stream in container.streams.audio if stream.cctx]
    if container.streams.audio and not streams:
        raise MediaError("Its sound is in a format that cannot be decoded.")
    return max(streams, key=lambda stream: Disposition.default in stream.disposition, default=None)


def picture_stream(container: InputContainer) -> av.VideoStream | None:
    """The moving picture. FFmpeg lists cover art and thumbnails as video too."""
    stills = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image
    streams = [stream for stream in container.streams.video if not stream.disposition & stills]
    if streams and not streams[0].cctx:
        raise MediaError("Its picture is in a format that cannot be decoded.")
    return streams[0] if streams else None


def start_of_playing(container: InputContainer) -> float:
    """Where a player's clock reads 0: the start of the earlier track."""
    streams = sound_stream(container), picture_stream(container)
    return min(start_of(stream) for stream in streams if stream)


def start_of(stream: av.AudioStream | av.VideoStream) -> float:
    return float((stream.start_time or 0) * stream.time_base)
