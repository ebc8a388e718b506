"""The classic features, and what pretrained networks find in the key frames."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from modeling.features.feature_set import FeatureSet, Recording
from modeling.features.video import look, objects, word_statistics
from modeling.features.video.classic import CLASSIC, classic, footage_of, moments
from modeling.features.video.footage import Footage
from modeling.features.video.reading import read_screen
from modeling.features.video.video_words import video_aspect
from modeling.sentiment.published import positive_chances, sentiment_folder

NEUTRAL = 0.5


class Viewing(NamedTuple):
    footage: Footage
    text: list[str]
    objects: Counter[str]
    look: np.ndarray


def view(recording: Recording, matched: bool) -> Viewing:
    footage = footage_of(recording, matched)
    pictures = footage.key_frames.pictures
    # The detector takes as long as the rest, so they share two cores evenly.
    with ThreadPoolExecutor(1) as pool:
        found = pool.submit(objects.find_objects, pictures())
        text, pooled = read_screen(pictures()), look.pooled_look(pictures())
        return Viewing(footage, text, found.result(), pooled)


def whole(viewing: Viewing) -> np.ndarray:
    text = viewing.text
    return np.concatenate(
        [
            classic(viewing.footage),
            list(word_statistics.word_statistics(text).values()),
            positive_chances([" ".join(text)]) if text else [NEUTRAL],
            objects.object_shares(viewing.objects),
            viewing.look,
        ]
    )


def sights(viewing: Viewing) -> dict[str, Any]:
    stems = word_statistics.meaningful_stems(viewing.text)
    return moments(viewing.footage) | {
        "text": viewing.text,
        "common_word": max(stems, key=stems.__getitem__, default=None),
        "objects": dict(viewing.objects.most_common()),
    }


def fetch_networks() -> None:
    for fetch in (CLASSIC.load, objects.detector_folder, look.encoder_folder, sentiment_folder):
        fetch()


VIDEO = FeatureSet(
    "video",
    version=1,
    names=(
        *CLASSIC.names,
        *word_statistics.NAMES,
        "text_sentiment.positive",
        *objects.NAMES,
        *look.NAMES,
    ),
    read=view,
    compute=whole,
    details=sights,
    aspect=video_aspect,
    load=fetch_networks,
)
