"""Features are extracted once for each file, set, version and level."""

from collections.abc import Iterable, Sequence
from itertools import batched

import numpy as np
from django.db.models import QuerySet

from labels.models import Label
from modeling.features.feature_set import FeatureSet, Recording
from modeling.models import StoredFeatures
from modeling.recipes import usable
from studies.media.limits import MediaError
from studies.media.parallel import Progress, in_parallel
from studies.models import Media

STORED_AS = np.dtype("<f4")
SAVED_TOGETHER = 20

Missing = dict[int, list[FeatureSet]]  # the sets that each file lacks, by its id


def files_of(*label_set_ids: int) -> QuerySet[Media]:
    labels = Label.objects.filter(label_set__in=label_set_ids)
    return Media.objects.filter(pk__in=labels.values("ad__media"))


def stored(files: QuerySet[Media], features: FeatureSet, matched: bool) -> QuerySet[StoredFeatures]:
    return StoredFeatures.objects.filter(
        media__in=files, set_name=features.name, version=features.version, matched=matched
    )


def missing_features(files: QuerySet[Media], sets: Iterable[FeatureSet], matched: bool) -> Missing:
    missing: Missing = {}
    for features in sets:
        lacking = files.exclude(pk__in=stored(files, features, matched).values("media"))
        for pk in lacking.values_list("pk", flat=True):
            missing.setdefault(pk, []).append(features)
    return missing


def sets_in(missing: Missing) -> dict[str, FeatureSet]:
    return {each.name: each for sets in missing.values() for each in sets}


def obtainable(missing: Missing) -> Missing:
    """Without the sets whose extra or download this machine lacks."""
    names = {each.name for each in usable(list(sets_in(missing)))}
    kept = {pk: [each for each in sets if each.name in names] for pk, sets in missing.items()}
    return {pk: sets for pk, sets in kept.items() if sets}


def extract(missing: Missing, matched: bool, progress: Progress) -> None:
    """Rows are kept as they come, so an interrupted run resumes."""
    for features in sets_in(missing).values():
        features.load()
    files = list(Media.objects.in_bulk(missing).values())
    measured = in_parallel(lambda file: _measure(file, missing[file.pk], matched), files, progress)
    for batch in batched(measured, SAVED_TOGETHER, strict=False):
        # Another worker may have got there first. With one order, neither deadlocks the other.
        rows = [row for _, file_rows in batch for row in file_rows]
        rows.sort(key=lambda row: (row.media_id, row.set_name))
        StoredFeatures.objects.bulk_create(rows, ignore_conflicts=True)


def _measure(file: Media, sets: Sequence[FeatureSet], matched: bool) -> list[StoredFeatures]:
    """Decoding can cost as much as the features do, so the sets share it."""

    def row(features: FeatureSet, values: bytes = b"", problem: str = "") -> StoredFeatures:
        key = {"set_name": features.name, "version": features.version, "matched": matched}
        return StoredFeatures(media=file, values=values, problem=problem, **key)

    rows = []
    with file.original.open("rb") as original:
        recording = Recording(original, file.loudness)
        for features in sets:
            try:
                values = features.describe(features.read(recording, matched))
                rows.append(row(features, values.astype(STORED_AS).tobytes()))
            except MediaError as error:
                rows.append(row(features, problem=str(error)))
    return rows
