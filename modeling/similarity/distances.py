"""How far apart ads sound. These extract what is missing, so they are for jobs and commands."""

from collections.abc import Sequence

import numpy as np
from django.db.models import QuerySet

from modeling.recipes import usable
from modeling.similarity.lists import wants_embedding
from modeling.similarity.measures.sound import BY_EMBEDDING, BY_SIGNATURE, Distance
from modeling.similarity.stored import measure, values_of
from studies.media.parallel import Progress, no_progress
from studies.models import Ad, Media


def default_distance() -> Distance:
    """The embedding's, unless that set is switched off or lacks its extra or its download."""
    return BY_EMBEDDING if wants_embedding() and usable([BY_EMBEDDING.name]) else BY_SIGNATURE


def described(
    files: QuerySet[Media], distance: Distance, progress: Progress = no_progress
) -> dict[int, np.ndarray]:
    """What the distance reads of each file that has sound, by its id."""
    measure(files, distance.features, progress)
    return dict(values_of(files, distance.features))


def sound_distances(ads: Sequence[Ad]) -> np.ndarray:
    """The square matrix of the default distance. An ad without sound has NaN throughout."""
    distance = default_distance()
    files = Media.objects.filter(pk__in=[ad.media_id for ad in ads if ad.media_id])
    heard = described(files, distance)
    matrix = distance.space(np.array([*heard.values()])).matrix() if heard else np.zeros((0, 0))
    row_of = {pk: row for row, pk in enumerate(heard)}
    rows = np.array([row_of.get(ad.media_id or 0, -1) for ad in ads], int)
    return np.pad(matrix, (0, 1), constant_values=np.nan)[np.ix_(rows, rows)]
