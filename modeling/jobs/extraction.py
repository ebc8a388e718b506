"""Extraction ahead of the job that reads the features, in batches that workers share.

A set that cannot load is passed over. The job that needs it then says why, or does without it.
"""

import logging
from itertools import batched

from adjury.jobs import Attempt
from modeling.extraction import extract, files_of, missing_features, obtainable
from modeling.features.sets import stored_set
from studies.models import Media

logger = logging.getLogger(__name__)

# A few seconds' work: a job's own cost is small beside it, and no worker ends long after the rest.
FILES_A_BATCH = 16


def plan(attempt: Attempt, sets: list[str], levels: list[tuple[int, bool]]) -> None:
    """`levels` has each label set's id, and whether its ads are wanted at matched loudness."""
    batches = []
    for matched in (False, True):
        files = files_of(*(pk for pk, level in levels if level == matched))
        missing = obtainable(missing_features(files, map(stored_set, sets), matched))
        for batch in batched(sorted(missing), FILES_A_BATCH, strict=False):
            batches.append({"media_ids": batch, "sets": sets, "matched": matched})
    attempt.split(f"{__name__}.extract_batch", batches)


def extract_batch(attempt: Attempt, media_ids: list[int], sets: list[str], matched: bool) -> None:
    files = Media.objects.filter(pk__in=media_ids)
    missing = obtainable(missing_features(files, map(stored_set, sets), matched))
    extract(missing, matched, attempt.progress)
    logger.info("Extracted the features of %d files.", len(missing))
