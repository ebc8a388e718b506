"""A published sentiment model for English text, which needs no training step."""

import math
import threading
from collections.abc import Sequence

import numpy as np
lazy import transformers

from modeling.features.hub import loaded_once, model_folder

REPOSITORY = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
FILES = ["config.json", "model.safetensors", "tokenizer_config.json", "vocab.txt"]
MOST_WORDS = 250  # The model reads 512 tokens, and a rare word is several.

_tokenising = threading.Lock()  # Its tokenizer cannot serve two threads at once.


def positive_chances(texts: Sequence[str]) -> np.ndarray:
    """A long text gets the mean of its equal parts."""
    return np.array([np.mean([_positive(part) for part in _parts(text)]) for text in texts])


def sentiment_folder() -> str:
    return model_folder(REPOSITORY, FILES, what="Sentiment", megabytes=270)


def _parts(text: str) -> list[str]:
    words = np.array(text.split(), object)
    return [
        " ".join(each) for each in np.array_split(words, math.ceil(len(words) / MOST_WORDS) or 1)
    ]


def _positive(text: str) -> float:
    with _tokenising:
        verdicts = _classifier()(text, top_k=None, truncation=True)
    return next(each["score"] for each in verdicts if each["label"] == "POSITIVE")


@loaded_once
def _classifier() -> transformers.Pipeline:
    return transformers.pipeline("text-classification", sentiment_folder())
