"""Find the copies and cuts of each ad, and mark them for every app to see."""

from collections.abc import Iterator, Mapping

import numpy as np
from django.db import transaction
from django.db.models import F, QuerySet
from scipy.cluster.hierarchy import DisjointSet

from adjury.jobs import Attempt
from modeling.extraction import stored
from modeling.features.fingerprint import FINGERPRINT
from modeling.similarity.measures.copies import LandmarkIndex
from modeling.similarity.stored import MATCHED, measure, values_of
from studies.media.parallel import Progress, no_progress
from studies.models import Media


def find_duplicates(attempt: Attempt) -> None:
    mark_duplicates(Media.objects.all(), attempt.progress)


def mark_duplicates(files: QuerySet[Media], progress: Progress = no_progress) -> None:
    """Set those not yet examined against the whole library.

    Of two runs at once, the later to store its fingerprints sees the other's.
    """
    unexamined = files.filter(duplicate_group=None)
    measure(unexamined, FINGERPRINT, progress)
    examined = list(stored(unexamined, FINGERPRINT, MATCHED).values_list("media", flat=True))
    new = dict(values_of(unexamined, FINGERPRINT))
    pairs = [(one, other) for one, other in copies_among(Media.objects.all(), new) if one != other]
    with transaction.atomic():
        _join(pairs)
        unexamined.filter(pk__in=examined).update(duplicate_group=F("pk"))


def copies_among(
    files: QuerySet[Media], fingerprints: Mapping[int, np.ndarray]
) -> Iterator[tuple[int, int]]:
    """The key of a fingerprint and the id of a file, for each match. Files pass one at a time."""
    if fingerprints:
        index = LandmarkIndex(fingerprints)
        for pk, landmarks in values_of(files, FINGERPRINT):
            yield from ((key, pk) for key in index.copies_of(landmarks))


def _join(pairs: list[tuple[int, int]]) -> None:
    """Two cuts that share nothing are still one group, through the ad that they were cut from."""
    paired = Media.objects.filter(pk__in={pk for pair in pairs for pk in pair})
    rows = paired.select_for_update().order_by("pk").values_list("pk", "duplicate_group")
    group_of = {pk: group or pk for pk, group in rows}
    groups = DisjointSet(group_of.values())
    for one, other in pairs:
        if one in group_of and other in group_of:  # Either may have been deleted meanwhile.
            groups.merge(group_of[one], group_of[other])
    for joined in groups.subsets():
        members = Media.objects.filter(duplicate_group__in=joined)
        (members | Media.objects.filter(pk__in=joined)).update(duplicate_group=min(joined))
