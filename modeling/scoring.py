"""A stored model, ready to score, and tested on new labels."""

from contextlib import suppress
from typing import Any

import numpy as np

from adjury.errors import InputError
from labels.models import LabelSet
from modeling.extras import require_deep
from modeling.features.feature_set import FeatureSet
from modeling.features.sets import stored_set
from modeling.labelled_ads import labelled_ads
from modeling.learning.auc import auc_with_interval
from modeling.learning.catalogue import NETWORKS
from modeling.learning.predictor import Predictor, UnreadableWeights
from modeling.learning.targets import Targets, TooLittleData
from modeling.models import TrainedModel
from studies.media.parallel import Progress, no_progress

MIN_PER_CLASS, PURPOSE = 5, "to test it on"


def evaluate(
    model: TrainedModel, label_set: LabelSet, progress: Progress = no_progress
) -> dict[str, Any]:
    """The AUC on the label set's good and bad ads, leaving out each file that the model has met.

    New ads of a group that it has met count, so `unmet_groups` has the AUC without them, or None.
    """
    predictor, features = loaded(model)
    matched = model.recipe["loudness_matched"]
    ads = labelled_ads(label_set, [features], matched=matched, progress=progress)
    seen = np.isin(ads.media_values("sha256"), model.held_out["sha256"])
    familiar = seen | np.isin(ads.group_names, model.held_out["group"])
    of_met_group = np.isin(ads.targets.groups, ads.targets.groups[familiar])
    rows = ~seen & ads.targets.extreme
    tested, of_met_group = ads.targets[rows], of_met_group[rows]
    try:
        tested.require(MIN_PER_CLASS, PURPOSE)
    except TooLittleData as error:
        met = f"{model} has already met {seen.sum():,} of the ads in {label_set}. "
        raise TooLittleData(f"{met if seen.any() else ''}{error}") from None
    scores = predictor.scores(ads.features[features.name][rows])
    unmet, unmet_groups = tested[~of_met_group], None
    with suppress(TooLittleData):
        unmet.require(MIN_PER_CLASS, PURPOSE)
        unmet_groups = _auc(scores[~of_met_group], unmet)
    return {
        "model": model.as_json(),
        "labels": str(label_set),
        "simulated": label_set.simulated or model.simulated,
        **_auc(scores, tested),
        "seen": int(seen.sum()),
        "of_met_groups": int(of_met_group.sum()),
        "unmet_groups": unmet_groups,
    }


def _auc(scores: np.ndarray, tested: Targets) -> dict[str, float]:
    auc = auc_with_interval(scores, tested.good, tested.groups)
    return {
        "auc": auc.value,
        "auc_low": auc.low,
        "auc_high": auc.high,
        "ads": len(tested),
        "n_good": int(tested.good.sum()),
        "n_bad": int(tested.bad.sum()),
    }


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
