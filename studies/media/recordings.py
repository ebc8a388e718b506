"""What a participant's browser records. Checking one decodes nothing, so it takes milliseconds."""

import base64
import io
from dataclasses import dataclass

from studies.media.container import open_media, sound_stream
from studies.media.limits import MediaError

MOST_SECONDS = 60
# Two of these, in base64, fit in the 2.5 MB that Django allows a request.
MOST_BYTES = 900_000
FEWEST_SECONDS = 0.3
# A browser stops its recorder a moment after it is told to.
SLACK_SECONDS = 5
# Chrome and Firefox record WebM, Safari MP4, and older Firefoxes Ogg.
CONTENT_TYPES = {"matroska": "audio/webm", "mov": "audio/mp4", "ogg": "audio/ogg"}


class TooLong(MediaError):
    pass


@dataclass(frozen=True)
class Spoken:
    sound: bytes
    content_type: str
    seconds: float


def read_recording(encoded: str) -> Spoken:
    """From base64. A recorder writes no length into its file, so the packets are timed."""
    if len(encoded) > MOST_BYTES * 4 / 3:
        raise TooLong("It is too large.")
    try:
        sound = base64.b64decode(encoded, validate=True)
    except ValueError as error:
        raise MediaError("It is not base64.") from error
    with open_media(io.BytesIO(sound)) as container:
        content_type = CONTENT_TYPES.get(container.format.name.partition(",")[0])
        # A picture is more than anybody agreed to.
        if not (content_type and len(container.streams) == 1 and sound_stream(container)):
            raise MediaError("It is not a browser's recording of sound.")
        packets = container.demux()
        times = [float(p.pts * p.time_base) for p in packets if p.pts is not None and p.time_base]
    seconds = max(times, default=0) - min(times, default=0)
    if seconds > MOST_SECONDS + SLACK_SECONDS:
        raise TooLong("It is too long.")
    if seconds < FEWEST_SECONDS:
        raise MediaError("It is empty.")
    return Spoken(sound, content_type, seconds)
