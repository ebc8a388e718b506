"""Search the library by sound: for its own ads, and for files that are not in it."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from adjury.jobs import Attempt
from adjury.uploads import fetched
from modeling.features.feature_set import Recording
from modeling.features.fingerprint import FINGERPRINT
from modeling.models import CheckedAd, Neighbours
from modeling.similarity.distances import default_distance, described
from modeling.similarity.duplicates import copies_among, mark_duplicates
from modeling.similarity.lists import LISTED, Found, library, library_state
from modeling.similarity.measures.sound import Distance, Space
from modeling.similarity.stored import MATCHED
from studies.media.limits import MediaError
from studies.media.parallel import Progress, no_progress, step
from studies.media.probe import check_whole
from studies.models import Media

# Reading the library costs more than searching it, so one ad's job renews other ads' lists too.
RENEWED_TOGETHER = 200


@dataclass(frozen=True)
class Query:
    features: np.ndarray
    fingerprint: np.ndarray


def query_of(path: Path, distance: Distance) -> Query:
    check_whole(path)
    sound = Recording(path).sound(MATCHED)
    return Query(distance.features.describe(sound), FINGERPRINT.describe(sound))


def search(
    queries: Sequence[Query], distance: Distance, top: int, progress: Progress = no_progress
) -> list[Found]:
    """The library's files that sound most like each query."""
    if not queries:
        return []
    mark_duplicates(library(), step(progress, 0, 2))
    heard = described(library(), distance, step(progress, 1, 2))
    space = distance.space(np.array([*heard.values(), *(query.features for query in queries)]))
    copies = list(copies_among(library(), dict(enumerate(each.fingerprint for each in queries))))
    ids = list(heard)
    return [
        Found(
            distance=distance.name,
            nearest=_nearest(space, ids, len(ids) + at, top + len(queries))[:top],
            copies=[pk for key, pk in copies if key == at],
        )
        for at in range(len(queries))
    ]


def list_neighbours(attempt: Attempt, media_id: int) -> None:
    state, asked = library_state(), Media.objects.filter(pk=media_id)
    fresh = set(Neighbours.objects.filter(library_state=state).values_list("media", flat=True))
    if media_id in fresh:
        return
    distance, files = default_distance(), library() | asked
    mark_duplicates(files, step(attempt.progress, 0, 2))
    heard = described(files, distance, step(attempt.progress, 1, 2))
    lists, ids = {media_id: Found(distance=distance.name, nearest=[], copies=[])}, list(heard)
    if media_id in heard:
        space = distance.space(np.array([*heard.values()]))
        stale = [row for row, pk in enumerate(ids) if pk not in fresh]
        for row in {ids.index(media_id), *stale[:RENEWED_TOGETHER]}:
            nearest = _nearest(space, ids, row, LISTED + 1)
            lists[ids[row]] = Found(distance=distance.name, nearest=nearest, copies=[])
    with attempt.publishing():
        undeleted = Media.objects.filter(pk__in=lists).order_by("pk").values_list("pk", flat=True)
        Neighbours.objects.bulk_create(
            [Neighbours(media_id=pk, library_state=state, found=lists[pk]) for pk in undeleted],
            update_conflicts=True,
            unique_fields=["media"],
            update_fields=["library_state", "found"],
        )


def list_for_check(attempt: Attempt, check_id: int) -> None:
    """A first search measures the whole library, so no chance waits for this."""
    distance, ads = default_distance(), CheckedAd.objects.filter(ad_check=check_id)
    queries = _queries(ads.exclude(playable="").values_list("pk", "playable"), distance)
    lists = search(list(queries.values()), distance, LISTED, attempt.progress)
    with attempt.publishing():
        ads.update(similar=Found(distance=distance.name, nearest=[], copies=[]))
        for pk, found in zip(queries, lists, strict=True):
            ads.filter(pk=pk).update(similar=found)


def _queries(playables: Iterable[tuple[int, str]], distance: Distance) -> dict[int, Query]:
    queries = {}
    for pk, playable in playables:
        try:
            with tempfile.TemporaryDirectory() as folder:
                queries[pk] = query_of(fetched(playable, "ad", folder), distance)
        except MediaError, FileNotFoundError:  # It is silent, or its check was just deleted.
            continue
    return queries


def _nearest(space: Space, ids: Sequence[int], row: int, top: int) -> list[tuple[int, float]]:
    """Rows past the last id are queries, and no part of the library."""
    found = zip(*space.nearest(row, top), strict=True)
    return [(ids[at], float(distance)) for at, distance in found if at < len(ids)]
