"""What a pretrained speech encoder hears: the mean and deviation over time of each of its units."""

import math
from collections.abc import Sequence

import numpy as np
import soxr

from modeling.features import spectra
from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet, Span
from modeling.features.speech_encoder import (
    FRAMES_PER_SECOND,
    LAYERS,
    RATE,
    WIDTH,
    encoder_folder,
    speech_encoder,
)
from studies.media.sound import Sound


def embed_spans(sound: Sound, spans: Sequence[Span]) -> np.ndarray:
    states = speech_encoder().states(soxr.resample(spectra.mono_wave(sound), spectra.RATE, RATE))
    pooled = []
    for start, end in spans:
        first = min(int(start * FRAMES_PER_SECOND), len(states) - 1)
        frames = states[first : math.ceil(end * FRAMES_PER_SECOND)]
        pooled.append(np.hstack([frames.mean(axis=0), frames.std(axis=0)]).ravel())
    return np.array(pooled)


def layer_aspect(name: str) -> Aspect:
    return Aspect(f"The speech encoder's {name.partition('.')[0].replace('_', ' ')}")


EMBEDDING = FeatureSet(
    "embedding",
    version=1,
    names=tuple(
        f"layer_{layer}.{statistic}_{unit:03}"
        for layer in range(LAYERS)
        for statistic in ("mean", "sd")
        for unit in range(WIDTH)
    ),
    compute=lambda sound: embed_spans(sound, [(0, sound.duration)])[0],
    compute_spans=embed_spans,
    aspect=layer_aspect,
    load=encoder_folder,
)
