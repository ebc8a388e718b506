"""A stored model, ready to score."""

from adjury.errors import InputError
from modeling.extras import require_deep
from modeling.features.feature_set import FeatureSet
from modeling.features.sets import stored_set
from modeling.learning.catalogue import NETWORKS
from modeling.learning.predictor import Predictor, UnreadableWeights
from modeling.models import TrainedModel


def loaded(model: TrainedModel) -> tuple[Predictor, FeatureSet]:
    features = stored_set(model.feature_set)
    features.load()
    if model.findings["learner"] in NETWORKS:
        require_deep(str(model))
    try:
        if features.version != model.recipe["feature_sets"][features.name]:
            raise UnreadableWeights("its features are now computed differently")
        return Predictor.from_bytes(bytes(model.weights)), features
    except UnreadableWeights as error:
        raise InputError(
            f"{model} cannot be used since an upgrade ({error}). "
            "“Train again”, on its page under Models, makes a new version of it."
        ) from error
