"""How far apart ads sound. These extract what is missing, so they are for jobs and commands."""

from collections.abc import Sequence

import numpy as np
from django.conf import settings
from django.db.models import QuerySet

from modeling.recipes import usable
from modeling.similarity.measures.mixtures import Mixtures
from modeling.similarity.measures.sound import BY_EMBEDDING, BY_SIGNATURE, Distance
from modeling.similarity.stored import measure, values_of
from studies.media.parallel import Progress, no_progress
from studies.models import Ad, Media


def default_distance() -> Distance:
    """The embedding's, unless that set is switched off or lacks its extra or its download."""
    is_wanted = BY_EMBEDDING.name in settings.AUTO_FEATURES
    return BY_EMBEDDING if is_wanted and usable([BY_EMBEDDING.name]) else BY_SIGNATURE


def mixtures_of(
    files: QuerySet[Media], distance: Distance, progress: Progress = no_progress
) -> tuple[dict[int, int], Mixtures]:
    """The row of each file that has sound, by its id, and those rows."""
    measure(files, [distance.features], progress)
    found = {pk: distance.components(each) for pk, each in values_of(files, distance.features)}
    return {pk: row for row, pk in enumerate(found)}, distance.mixtures(list(found.values()))


def sound_distances(ads: Sequence[Ad]) -> np.ndarray:
    """The square matrix of the default distance. An ad without sound has NaN throughout."""
    files = Media.objects.filter(pk__in=[ad.media_id for ad in ads if ad.media_id])
    row_of, mixtures = mixtures_of(files, default_distance())
    padded = np.pad(mixtures.matrix(), (0, 1), constant_values=np.nan)
    rows = np.array([row_of.get(ad.media_id or 0, -1) for ad in ads], int)
    return padded[np.ix_(rows, rows)]
