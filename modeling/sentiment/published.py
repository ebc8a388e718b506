"""A published sentiment model for English text, which needs no training step."""

from collections.abc import Sequence
from functools import cache

import numpy as np
lazy import transformers

from modeling.features.hub import model_folder

REPOSITORY = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
FILES = ["config.json", "model.safetensors", "tokenizer_config.json", "vocab.txt"]


def positive_chances(texts: Sequence[str]) -> np.ndarray:
    verdicts = _classifier()(list(texts), top_k=None, truncation=True)
    return np.array([{v["label"]: v["score"] for v in each}["POSITIVE"] for each in verdicts])


def sentiment_folder() -> str:
    return model_folder(REPOSITORY, FILES, what="Sentiment", megabytes=270)


@cache
def _classifier() -> transformers.Pipeline:
    return transformers.pipeline("text-classification", sentiment_folder())
