"""The one pass over a video's frames, which keeps a few numbers of each and a few whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import av
import numpy as np
lazy import cv2

from modeling.features.video.album import Album
from modeling.features.video.colour import Palette
from modeling.features.video.motion import Tracker
from modeling.features.video.shots import ShotFinder
from studies.media.container import Source, open_media
from studies.media.loudness import READING_SECONDS, Readings, loudness_over_time
from studies.media.stills import Stills

# Long sides, in pixels. Small print needs the key frames' size, and nothing else does.
MEASURED_SIDE, KEY_FRAME_SIDE, THUMBNAIL_SIDE = 256, 960, 128
KEY_FRAME_SECONDS, MOST_KEY_FRAMES = 1.5, 40
THUMBNAIL_SECONDS, MOST_THUMBNAILS = 0.2, 400
PADDING_SECONDS = 0.5  # An encoder may leave the sound this much longer than the picture.


@dataclass(frozen=True)
class Footage:
    rate: float  # frames a second
    motion: np.ndarray  # in each frame, in long sides a second
    boundaries: list[int]  # the frames at which a new shot starts
    colour: dict[str, float]
    loudness: Readings
    key_frames: Album
    thumbnails: Album

    @property
    def duration(self) -> float:
        return len(self.motion) / self.rate


def watch(source: Source) -> Footage:
    cv2.setNumThreads(0)  # On frames this small its threads cost more than they save.
    loudness = loudness_over_time(source)
    with open_media(source) as container:
        stills = Stills(container)
        rate, shrink = stills.rate, stills.scaler(MEASURED_SIDE)
        key_frames = Album(
            stills.scaler(min(KEY_FRAME_SIDE, stills.long_side)),
            every=KEY_FRAME_SECONDS * rate,
            most=MOST_KEY_FRAMES,
            quality=95,
        )
        thumbnails = Album(
            stills.scaler(THUMBNAIL_SIDE),
            every=THUMBNAIL_SECONDS * rate,
            most=MOST_THUMBNAILS,
            quality=75,
        )
        albums = key_frames, thumbnails
        palette, tracker, shots, distances = Palette(), Tracker(), ShotFinder(rate), []
        for number, frame in enumerate(_as_played(stills, loudness)):
            small = shrink(frame)
            palette.add(small)
            shots.add(step := tracker.step(small))
            distances.append(step.distance)
            for album in albums:
                album.offer(number, frame)
        for album in albums:
            if not album.jpegs:  # The video ended before its first was due.
                album.keep(number, frame)

    motion, boundaries = rate * np.array(distances), shots.finish()
    for boundary in boundaries:  # Nothing flows across a cut.
        motion[boundary] = motion[boundary - 1 : boundary + 2].min()
    return Footage(rate, motion, boundaries, palette.measures(), loudness, *albums)


def _as_played(stills: Stills, sound: Readings) -> Iterator[av.VideoFrame]:
    """A player holds the last frame for as long as the sound goes on."""
    left = sound.times.max(initial=0) + READING_SECONDS / 2
    for frame in stills:
        left -= 1 / stills.rate
        yield frame
    if left > PADDING_SECONDS:
        yield from repeat(frame, round(left * stills.rate))
