"""A model that is loaded and ready to hear ads."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

import numpy as np

from modeling.ad_check.hearing import Ear, Hearing
from modeling.ad_check.peers import Peers
from modeling.learning.predictor import Predictor
from modeling.models import TrainedModel
from modeling.scoring import loaded

MODELS_KEPT_LOADED = 4


@dataclass(frozen=True)
class Opinion:
    score: float
    chance: float
    line: list[float | None]  # a chance for each second, or None for silence and by a video model


@dataclass(frozen=True)
class Scorer:
    predictor: Predictor
    ear: Ear
    peers: Peers

    def chance(self, score: float) -> float:
        return float(self.predictor.chances(np.array([score]))[0])

    def opinion(self, hearing: Hearing) -> Opinion:
        scores = self.predictor.scores(hearing.described(self.ear))
        score, of_stretches = scores[0], scores[1:]
        if not self.ear.features.by_ear:
            return Opinion(float(score), self.chance(score), [None] * len(hearing.seconds))
        # The model learnt from whole ads, so only the differences between stretches mean anything.
        chances = self.predictor.chances(of_stretches - of_stretches.mean() + score)
        chance_of = dict(zip(hearing.stretches, chances.tolist(), strict=True))
        line = [chance_of[each.stretch] if each.stretch else None for each in hearing.seconds]
        return Opinion(float(score), self.chance(score), line)


def scorer_of(model: TrainedModel) -> Scorer:
    """Raises InputError for a model that cannot be used."""
    return _load(model, model.created_at)


@lru_cache(MODELS_KEPT_LOADED)
def _load(model: TrainedModel, _created_at: datetime) -> Scorer:
    """Rows are equal by their keys, which a restored database may give out again."""
    predictor, features = loaded(model)
    return Scorer(predictor, Ear(features, model.recipe["loudness_matched"]), Peers(model.held_out))
