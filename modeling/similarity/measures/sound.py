"""The two distances by sound."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from modeling.features.embedding import EMBEDDING
from modeling.features.feature_set import FeatureSet
from modeling.features.signature import COMPONENTS, SIGNATURE
from modeling.similarity.measures.mixtures import Mixtures
from modeling.similarity.measures.vantage import VantageIndex


class Space(Protocol):
    """Some ads, a row each, and the distances among them."""

    def nearest(self, row: int, top: int) -> tuple[np.ndarray, np.ndarray]:
        """Rows and their distances, the nearest first. The row itself is among them."""

    def matrix(self) -> np.ndarray:
        """The distance between every two."""


class Signatures:
    """The paper's: the earth mover's distance."""

    def __init__(self, signatures: np.ndarray) -> None:
        shape = len(signatures), COMPONENTS, signatures.shape[1] // COMPONENTS
        self.mixtures = Mixtures.of(signatures.reshape(shape))

    @cached_property
    def index(self) -> VantageIndex:
        return VantageIndex(self.mixtures)

    def nearest(self, row: int, top: int) -> tuple[np.ndarray, np.ndarray]:
        return self.index.nearest(self.mixtures.one(row), top)

    def matrix(self) -> np.ndarray:
        return self.mixtures.matrix()


class Embeddings:
    """The cosine distance, once each unit is standardised over these ads: from 0 to 2."""

    def __init__(self, embeddings: np.ndarray) -> None:
        scores = embeddings - embeddings.mean(axis=0)
        scores /= np.linalg.norm(scores, axis=0) + 1e-6
        self._directions = scores / (np.linalg.norm(scores, axis=1, keepdims=True) + 1e-6)
        # A half, but 0 for an ad that is the average, as it is where all the ads are one.
        self._halves = np.square(self._directions).sum(axis=1) / 2

    def nearest(self, row: int, top: int) -> tuple[np.ndarray, np.ndarray]:
        [distances] = self._from(slice(row, row + 1))
        rows = distances.argsort(kind="stable")[:top]
        return rows, distances[rows]

    def matrix(self) -> np.ndarray:
        upper = np.triu(self._from(slice(None)), 1).astype(float)
        return upper + upper.T

    def _from(self, rows: slice) -> np.ndarray:
        cosines = self._directions[rows] @ self._directions.T
        return (self._halves[rows, None] + self._halves - cosines).clip(0)


@dataclass(frozen=True)
class Distance:
    features: FeatureSet
    space: Callable[[np.ndarray], Space]  # of one ad or more

    @property
    def name(self) -> str:
        return self.features.name


BY_EMBEDDING, BY_SIGNATURE = Distance(EMBEDDING, Embeddings), Distance(SIGNATURE, Signatures)
DISTANCES = {each.name: each for each in (BY_EMBEDDING, BY_SIGNATURE)}
