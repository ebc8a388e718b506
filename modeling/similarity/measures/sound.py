"""The two distances by sound. Each reads a feature set as mixtures, so one search serves both."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from modeling.features.embedding import EMBEDDING
from modeling.features.feature_set import FeatureSet
from modeling.features.signature import COMPONENTS, SIGNATURE
from modeling.features.speech_encoder import LAYERS, WIDTH
from modeling.similarity.measures.mixtures import Mixtures

LEAST_UNIT_VARIANCE = 1e-4


@dataclass(frozen=True)
class Distance:
    features: FeatureSet
    components: Callable[[np.ndarray], np.ndarray]  # of one ad's features, as `Mixtures` takes them

    @property
    def name(self) -> str:
        return self.features.name

    def mixtures(self, components: list[np.ndarray]) -> Mixtures:
        """Of any number of ads, even none."""
        shape = self.components(np.ones(len(self.features.names))).shape
        return Mixtures.of(np.reshape(components, (-1, *shape)))


def _middle_layer(embedding: np.ndarray) -> np.ndarray:
    """Its units' means and deviations over time are a mixture of one Gaussian."""
    means, deviations = embedding.reshape(LAYERS, 2, WIDTH)[LAYERS // 2]
    return np.hstack([1, means, deviations**2 + LEAST_UNIT_VARIANCE])[None]


BY_SIGNATURE = Distance(SIGNATURE, lambda signature: signature.reshape(COMPONENTS, -1))
BY_EMBEDDING = Distance(EMBEDDING, _middle_layer)
DISTANCES = {each.name: each for each in (BY_EMBEDDING, BY_SIGNATURE)}
