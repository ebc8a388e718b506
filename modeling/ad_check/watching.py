"""What a checked video shows as it plays, whatever its model goes by."""

from base64 import b64encode
from itertools import pairwise

import numpy as np

from adjury.errors import InputError
from modeling.ad_check.wording import THUMBNAILS, Document
from modeling.extras import require_video
from modeling.features.feature_set import Recording
from modeling.features.video.climaxes import climaxes
from modeling.features.video.footage import Footage, watch

STEP_SECONDS = 0.2


def watched(recording: Recording) -> Document:
    """A picture that cannot be measured costs the ad its strip, and not its score."""
    try:
        require_video("Showing a video's shots")
        footage = recording.decoded(watch)
    except InputError as error:
        return {"no_picture": str(error)}
    shots = list(pairwise([0, *footage.boundaries, len(footage.motion)]))
    picture = {
        "shots": [
            {"start": start / footage.rate, "end": end / footage.rate} for start, end in shots
        ],
        "climaxes": climaxes(footage),
        **_curves(footage),
    }
    return {"picture": picture, THUMBNAILS: [_thumbnail(footage, *shot) for shot in shots]}


def _curves(footage: Footage) -> Document:
    frames = max(1, round(STEP_SECONDS * footage.rate))
    starts = np.arange(0, len(footage.motion), frames)
    lengths = np.diff(starts, append=len(footage.motion))
    times, heard = (starts + lengths / 2) / footage.rate, footage.loudness
    motion = np.add.reduceat(footage.motion, starts) / lengths
    levels = np.interp(times, heard.times, heard.levels) if heard.overall else np.zeros(0)
    return {
        "times": times.round(2).tolist(),
        "motion": motion.round(4).tolist(),
        "loudness": levels.round(1).tolist(),
    }


def _thumbnail(footage: Footage, start: int, end: int) -> str:
    """The nearest to the shot's middle, as a data URL. A very brief shot may have none."""
    jpegs = footage.thumbnails.jpegs
    nearest = min(jpegs, key=lambda frame: abs(2 * frame - (start + end - 1)))
    if not start <= nearest < end:
        return ""
    return f"data:image/jpeg;base64,{b64encode(jpegs[nearest]).decode()}"
