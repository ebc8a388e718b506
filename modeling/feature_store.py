"""A label set's features, as arrays and frames."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from django.conf import settings
from django.db.models import QuerySet

from labels.models import Label, LabelSet
from modeling.annotating import Annotations
from modeling.extraction import STORED_AS, extract, files_of, missing_features, obtainable, stored
from modeling.features import annotations
from modeling.features.feature_set import FeatureSet
from modeling.features.sets import FEATURE_SETS, feature_set
from modeling.models import StoredFeatures
from modeling.recipes import QUICK_SETS
from modeling.sources import from_files, without_video
from studies.media.parallel import Progress, no_progress

READ_TOGETHER = 100


@dataclass(frozen=True)
class Described:
    """A label set's ads: those that have every set's features, and why the others do not."""

    labels: list[Label]
    features: dict[str, np.ndarray]  # by set, a row for each label
    sets: dict[str, FeatureSet]  # with their names, which for annotations are the study's
    left_out: dict[str, str]
    annotations: Annotations


def describe_ads(
    label_set: LabelSet,
    sets: Sequence[FeatureSet],
    *,
    matched: bool,
    optional: Sequence[FeatureSet] = (),
    progress: Progress = no_progress,
) -> Described:
    """Extracts whatever is still missing. An ad without an `optional` set stays, and has NaN."""
    # Read first, because an ad may get its file meanwhile.
    every_label = list(label_set.labels.select_related("ad__media").order_by("ad_id"))
    said = Annotations(label_set)
    tables = {each: said.of(each) for each in sets if each.name in annotations.SETS}
    needed = [each for each in sets if each not in tables]
    files, measured = files_of(label_set.pk), list(dict.fromkeys([*needed, *optional]))
    extract(missing_features(files, measured, matched), matched, progress)

    problems: dict[int | None, str] = {None: "It has no file."} if needed else {}
    for each in needed:
        problems |= stored(files, each, matched).exclude(problem="").values_list("media", "problem")
    labels, left_out = [], {}
    for label in every_label:
        if problem := problems.get(label.ad.media_id):
            left_out[label.ad.key] = problem
        elif tables and label.ad.key not in said.table.index:
            left_out[label.ad.key] = "Nobody described it."
        else:
            labels.append(label)

    arrays = {each: _read(stored(files, each, matched), each, labels) for each in measured}
    keys = [label.ad.key for label in labels]
    for each, table in tables.items():
        arrays[replace(each, names=tuple(table))] = table.loc[keys].to_numpy(np.float32)
    features = {each.name: array for each, array in arrays.items()}
    return Described(labels, features, {each.name: each for each in arrays}, left_out, said)


def feature_frames(label_set: LabelSet, progress: Progress) -> dict[str, pd.DataFrame]:
    """The sets for a dataset bundle, indexed by the ads' keys: each that can be had here."""
    files, matched = files_of(label_set.pk), label_set.loudness_matched
    # `timbre` is a part of `acoustic`.
    sets = [feature_set(name) for name in from_files(FEATURE_SETS) if name != "timbre"]
    # Nobody should wait for a download or a slow set who has not asked for it.
    asked_for = [*QUICK_SETS, *without_video(settings.AUTO_FEATURES)]
    wanted = [each for each in sets if each.name in asked_for]
    extract(obtainable(missing_features(files, wanted, matched)), matched, progress)

    frames = {}
    for each in sets:
        if not missing_features(files, [each], matched):
            ads = describe_ads(label_set, [each], matched=matched)
            keys = [label.ad.key for label in ads.labels]
            frames[each.name] = pd.DataFrame(ads.features[each.name], keys, each.names, copy=False)
    if not (said := Annotations(label_set).table).empty:
        frames[annotations.ANNOTATIONS] = said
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
    array.fill(np.nan)
    described = rows.filter(problem="").values_list("media", "values")
    for media_id, values in described.iterator(READ_TOGETHER):
        for at in places[media_id]:
            array[at] = np.frombuffer(values, STORED_AS).reshape(-1, width)
    return array
