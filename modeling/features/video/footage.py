"""The one pass over a video's frames, which keeps a few numbers of each and a few whole."""

from dataclasses import dataclass

import numpy as np
lazy import cv2

from modeling.features.video.album import Album
from modeling.features.video.colour import Palette
from modeling.features.video.motion import Tracker
from modeling.features.video.shots import ShotFinder
from studies.media.container import Source, open_media
from studies.media.loudness import Readings, loudness_over_time
from studies.media.stills import Stills

# Long sides, in pixels. Small print needs the key frames' size, and nothing else does.
MEASURED_SIDE, KEY_FRAME_SIDE, THUMBNAIL_SIDE = 256, 960, 128
KEY_FRAME_SECONDS, MOST_KEY_FRAMES = 1.5, 40
THUMBNAIL_SECONDS, MOST_THUMBNAILS = 0.2, 400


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
        for number, frame in enumerate(stills):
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
    loudness = loudness_over_time(source)
    return Footage(rate, motion, boundaries, palette.measures(), loudness, *albums)
