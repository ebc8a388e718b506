"""The video features that need no neural model."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import entropy

from modeling.extras import require_video
from modeling.features.feature_set import FeatureSet, Recording
from modeling.features.video import colour
from modeling.features.video.climaxes import climaxes
from modeling.features.video.footage import Footage, watch
from modeling.features.video.motion import BINS, flow_bins
from modeling.features.video.video_words import video_aspect
from studies.media.loudness import SILENCE_LUFS

FLOW_NAMES = tuple(f"flow.bin_{number:02}" for number in range(1, BINS + 1))
NAMES = (
    *colour.NAMES,
    "duration.seconds",
    "shots",
    "shots.per_second",
    "motion.mean",
    *FLOW_NAMES,
    "flow_entropy.bits",
    "loudness.lufs",
    "climaxes.count",
)


def footage_of(recording: Recording, matched: bool) -> Footage:
    footage = recording.decoded(watch)
    return replace(footage, loudness=footage.loudness.matched()) if matched else footage


def classic(footage: Footage) -> np.ndarray:
    bins = flow_bins(footage.motion)
    measured = {
        **footage.colour,
        "duration.seconds": footage.duration,
        "shots": len(footage.boundaries),
        "shots.per_second": len(footage.boundaries) / footage.duration,
        "motion.mean": footage.motion.mean(),
        **dict(zip(FLOW_NAMES, bins, strict=True)),
        "flow_entropy.bits": entropy(bins, base=2),
        "loudness.lufs": footage.loudness.overall or SILENCE_LUFS,
        "climaxes.count": len(climaxes(footage)),
    }
    return np.array([measured[name] for name in NAMES])


def moments(footage: Footage) -> dict[str, Any]:
    return {
        "frame_rate": footage.rate,
        "shot_boundaries": footage.boundaries,
        "climaxes": climaxes(footage),
    }


CLASSIC = FeatureSet(
    "video-classic",
    version=1,
    names=NAMES,
    read=footage_of,
    compute=classic,
    details=moments,
    aspect=video_aspect,
    load=lambda: require_video("Measuring a video"),
)
