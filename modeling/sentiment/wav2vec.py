"""The chance of each letter at each moment, by wav2vec 2.0 (Baevski et al. 2020)."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
lazy import torch
lazy import transformers

from modeling.features.hub import loaded_once, model_folder
from modeling.sentiment.activity import Piece

REPOSITORY = "facebook/wav2vec2-base-960h"
FILES = ["config.json", "model.safetensors", "vocab.json"]
FRAMES_PER_SECOND = 50
BLANK, SPACE = "_", " "


@dataclass(frozen=True)
class Posteriors:
    """A CTC recogniser's whole output, which holds every transcript that it considers."""

    log_chances: np.ndarray  # shape (frames, letters)
    letters: str  # BLANK comes first
    start: float = 0.0  # seconds into the sound


def posteriors_of(piece: Piece) -> Posteriors:
    network, letters = _recogniser()
    wave = (piece.wave - piece.wave.mean()) / piece.wave.std()
    with torch.inference_mode():
        scores = network(torch.from_numpy(wave)[None]).logits[0]
        scores = scores[:, list(letters.values())].log_softmax(dim=1)
    return Posteriors(scores.numpy(), "".join(letters), piece.start)


def wav2vec_folder() -> str:
    return model_folder(REPOSITORY, FILES, what="Keyword spotting", megabytes=380)


@loaded_once
def _recogniser() -> tuple[transformers.Wav2Vec2ForCTC, dict[str, int]]:
    folder = wav2vec_folder()
    units = json.loads(Path(folder, "vocab.json").read_text())
    letters = {BLANK: units.pop("<pad>"), SPACE: units.pop("|")}
    letters |= {unit.lower(): at for unit, at in units.items() if len(unit) == 1}
    return transformers.Wav2Vec2ForCTC.from_pretrained(folder), letters
