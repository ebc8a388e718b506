"""The library's stored features, as the searches read them."""

from collections.abc import Iterator

import numpy as np
from django.db.models import QuerySet

from modeling.extraction import STORED_AS, extract, missing_features, stored
from modeling.features.feature_set import FeatureSet
from studies.media.parallel import Progress, no_progress
from studies.models import Media

MATCHED = True  # How loud a file is says nothing of what it sounds like.
READ_TOGETHER = 100


def measure(files: QuerySet[Media], features: FeatureSet, progress: Progress = no_progress) -> None:
    """Extract what is missing. One lost original must not stop a search of all the others."""
    missing = missing_features(files, [features], MATCHED)
    for file in Media.objects.in_bulk(missing).values():
        if not (file.original and file.original.storage.exists(str(file.original))):
            del missing[file.pk]
    extract(missing, MATCHED, progress)


def values_of(files: QuerySet[Media], features: FeatureSet) -> Iterator[tuple[int, np.ndarray]]:
    """Each file's id and values, without the files that have none."""
    rows = stored(files, features, MATCHED).filter(problem="").order_by("media")
    for media_id, values in rows.values_list("media", "values").iterator(READ_TOGETHER):
        yield media_id, np.frombuffer(values, STORED_AS)
