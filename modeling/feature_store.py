"""Features are extracted once for each file, set, version and level."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from labels.models import Label, LabelSet
from modeling.features.feature_set import FeatureSet, heard
from modeling.features.sets import feature_set
from modeling.models import StoredFeatures
from studies.media.limits import MediaError
from studies.media.parallel import Progress, in_parallel, no_progress
from studies.models import Media

STORED_AS = np.dtype("<f4")
SAVED_TOGETHER = 50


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
    """Extract what is missing. It is kept as it comes, so an interrupted run resumes."""
    media = Media.objects.filter(ads__labels__label_set=label_set)
    arrays: dict[str, dict[int, np.ndarray]] = {}
    problems = {0: "It has no file."}
    for features in sets:
        stored = StoredFeatures.objects.filter(
            media__in=media, set_name=features.name, version=features.version, matched=matched
        )
        _extract(media.exclude(features__in=stored), features, matched, progress)
        arrays[features.name] = {
            row.media_id: np.frombuffer(row.values, STORED_AS).reshape(-1, len(features.names))
            for row in stored
        }
        problems |= dict(stored.exclude(problem="").values_list("media_id", "problem"))

    labels, left_out = [], {}
    for label in label_set.labels.select_related("ad__media").order_by("ad_id"):
        if problem := problems.get(label.ad.media_id or 0):
            left_out[label.ad.key] = problem
        else:
            labels.append(label)
    rows = [label.ad.media_id or 0 for label in labels]
    stacked = {each.name: each.stacked([arrays[each.name][pk] for pk in rows]) for each in sets}
    return Described(labels, stacked, left_out)


def feature_frames(label_set: LabelSet, progress: Progress) -> dict[str, pd.DataFrame]:
    """Every set, indexed by the ads' keys, for a dataset bundle."""
    features = feature_set("timbre")
    ads = describe_ads(label_set, [features], matched=label_set.loudness_matched, progress=progress)
    keys = [label.ad.key for label in ads.labels]
    return {"timbre": pd.DataFrame(ads.features["timbre"], keys, list(features.names))}


def _extract(
    missing: Iterable[Media], features: FeatureSet, matched: bool, progress: Progress
) -> None:
    def extract(media: Media) -> StoredFeatures:
        row = StoredFeatures(
            media=media, set_name=features.name, version=features.version, matched=matched
        )
        try:
            with media.original.open("rb") as file:
                values = features.describe(heard(file, matched=matched, level=media.loudness))
            row.values = values.astype(STORED_AS).tobytes()
        except MediaError as error:
            row.problem = str(error)
        return row

    rows = (row for _, row in in_parallel(extract, list(missing), progress))
    while batch := list(islice(rows, SAVED_TOGETHER)):
        StoredFeatures.objects.bulk_create(batch, ignore_conflicts=True)
