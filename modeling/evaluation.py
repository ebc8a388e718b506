"""A stored model, tested on new labels."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from django.db.models import QuerySet

from labels.models import LabelSet
from modeling.labelled_ads import LabelledAds, labelled_ads
from modeling.learning.auc import auc_with_interval
from modeling.learning.targets import Targets, TooLittleData
from modeling.models import TrainedModel
from modeling.scoring import loaded
from modeling.similarity.duplicates import mark_duplicates
from studies.media.parallel import Progress, no_progress
from studies.models import Media

MIN_PER_CLASS, PURPOSE = 5, "to test it on"


def evaluate(
    model: TrainedModel, label_set: LabelSet, progress: Progress = no_progress
) -> dict[str, Any]:
    """The AUC on the label set's good and bad ads, leaving out each one that the model has met.

    New ads of a group that it has met count, so `unmet_groups` has the AUC without them, or None.
    """
    predictor, features = loaded(model)
    features = replace(features, names=features.names or tuple(model.findings["names"]))
    matched = model.recipe["loudness_matched"]
    trained_on = Media.objects.filter(sha256__in=model.held_out["sha256"])
    mark_duplicates(trained_on)
    ads = labelled_ads(label_set, [features], matched=matched, progress=progress)
    seen = _already_met(model, trained_on, ads)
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


def _already_met(model: TrainedModel, trained_on: QuerySet[Media], ads: LabelledAds) -> np.ndarray:
    """By its file or a near-duplicate. Annotations are of the ad itself, which may have no file."""
    recordings = {file.recording for file in trained_on.all()}
    keys = set() if model.reads_files else set(model.held_out["ad"])
    known = zip(ads.keys, ads.media_values("recording"), strict=True)
    return np.array([key in keys or recording in recordings for key, recording in known], bool)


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
