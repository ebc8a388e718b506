"""How the key frames look to DINOv2 (Oquab et al. 2023): the mean of their class tokens."""

from collections.abc import Iterable

import numpy as np
lazy import torch
lazy import transformers

from modeling.features.hub import loaded_once, model_folder
from modeling.features.video.networks import FILES, as_input

REPOSITORY = "facebook/dinov2-small"
PIXELS, PATCH, WIDTH = 224 * 224, 14, 384
NAMES = tuple(f"look.unit_{unit:03}" for unit in range(WIDTH))


def pooled_look(pictures: Iterable[np.ndarray]) -> np.ndarray:
    encoder = _encoder()
    with torch.inference_mode():
        tokens = [encoder(as_input(each, PIXELS, PATCH)).pooler_output for each in pictures]
    return torch.cat(tokens).mean(dim=0).numpy()


def encoder_folder() -> str:
    return model_folder(REPOSITORY, FILES, what="A video's look", megabytes=90)


@loaded_once
def _encoder() -> transformers.Dinov2Model:
    return transformers.Dinov2Model.from_pretrained(encoder_folder())
