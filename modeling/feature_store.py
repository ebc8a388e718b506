"""A label set's stored features, as arrays and frames."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from django.db.models import QuerySet

from labels.models import Label, LabelSet
from modeling.extraction import STORED_AS, extract, files_of, missing_features, obtainable, stored
from modeling.features.feature_set import FeatureSet
from modeling.features.sets import FEATURE_SETS, feature_set
from modeling.models import StoredFeatures
from modeling.recipes import sets_to_train
from studies.media.parallel import Progress, no_progress

READ_TOGETHER = 100


@dataclass(frozen=True)
class Described:
    """A label set's ads: those that have every set's features, and why the others do not."""

    labels: list[Label]
    features: dict[str, np.ndarray]  # by set, a row for each label
    left_out: dict[str, str]


def describe_ads(
    label_set: LabelSet,
    sets: Sequence[FeatureSet],
    *,
    matched: bool,
    progress: Progress = no_progress,
) -> Described:
    """Extracts whatever is still missing."""
    # Read first, because an ad may get its file meanwhile.
    every_label = list(label_set.labels.select_related("ad__media").order_by("ad_id"))
    files = files_of(label_set.pk)
    extract(missing_features(files, sets, matched), matched, progress)

    problems: dict[int | None, str] = {None: "It has no file."}
    for each in sets:
        problems |= stored(files, each, matched).exclude(problem="").values_list("media", "problem")
    labels, left_out = [], {}
    for label in every_label:
        if problem := problems.get(label.ad.media_id):
            left_out[label.ad.key] = problem
        else:
            labels.append(label)
    arrays = {each.name: _read(stored(files, each, matched), each, labels) for each in sets}
    return Described(labels, arrays, left_out)


def feature_frames(label_set: LabelSet, progress: Progress) -> dict[str, pd.DataFrame]:
    """The sets for a dataset bundle, indexed by the ads' keys: each that can be had here."""
    files, matched = files_of(label_set.pk), label_set.loudness_matched
    # `timbre` is a part of `acoustic`.
    sets = [feature_set(name) for name in FEATURE_SETS if name != "timbre"]
    # Nobody should wait for an encoder's download who has not asked for it.
    uses_encoder = "embedding" in sets_to_train("auto", "auto")
    wanted = [each for each in sets if each.name != "embedding" or uses_encoder]
    extract(obtainable(missing_features(files, wanted, matched)), matched, progress)

    frames = {}
    for each in sets:
        if not missing_features(files, [each], matched):
            ads = describe_ads(label_set, [each], matched=matched)
            keys = [label.ad.key for label in ads.labels]
            frames[each.name] = pd.DataFrame(ads.features[each.name], keys, each.names, copy=False)
    return frames


def _read(
    rows: QuerySet[StoredFeatures], features: FeatureSet, labels: Sequence[Label]
) -> np.ndarray:
    """Rows go straight to their places, so that a large set is in memory only once."""
    places = defaultdict(list)  # Ads may share a file.
    for at, label in enumerate(labels):
        places[label.ad.media_id].append(at)
    width = len(features.names)
    array = np.empty(len(labels), object if features.framewise else (np.float32, width))
    for media_id, values in rows.values_list("media", "values").iterator(READ_TOGETHER):
        for at in places[media_id]:
            array[at] = np.frombuffer(values, STORED_AS).reshape(-1, width)
    return array
