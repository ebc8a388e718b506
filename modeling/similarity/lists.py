"""Stored searches, as lists of ads with their labels. This is light enough for the web process."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypedDict

from django.conf import settings
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from adjury.jobs import enqueue
from adjury.models import Job
from labels.models import Label, LabelSet
from modeling.extras import has_deep
from modeling.models import Neighbours
from studies.models import Ad, Media

LISTED = 10
LISTING_JOB = "modeling.similarity.search.list_neighbours"


class Found(TypedDict):
    distance: str
    nearest: list[tuple[int, float]]  # files' ids, and how far each is
    copies: list[int]  # the ids of its near-duplicates


@dataclass(frozen=True)
class Match:
    ad: Ad
    distance: float
    near_duplicate: bool
    labels: list[Label]

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.ad.key,
            "distance": self.distance,
            "near_duplicate": self.near_duplicate,
            "labels": [
                {
                    "label_set": label.label_set.name,
                    "value": label.value,
                    "class": None if label.grade is None else Label.Grade(label.grade).name.lower(),
                    "simulated": label.label_set.simulated,
                }
                for label in self.labels
            ],
        }


def library() -> QuerySet[Media]:
    return Media.objects.filter(pk__in=Ad.objects.playable().values("media"))


def wants_embedding() -> bool:
    return "embedding" in settings.AUTO_FEATURES and has_deep()


def library_state() -> str:
    """It changes whenever a stored list may have."""
    files = library().aggregate(count=Count("pk"), newest=Max("pk"))
    return f"{files['count']} {files['newest']} {wants_embedding()}"


def neighbours_of(ad: Ad) -> tuple[Found | None, Job | None]:
    """Its list so far, and the job that renews it if the library has changed since."""
    if not ad.media:
        return None, None
    row = Neighbours.objects.filter(media=ad.media).first()
    copies = [copy.media_id for copy in ad.near_duplicates()]
    found = row.found | {"copies": copies} if row else None
    if row and row.library_state == library_state():
        return found, None
    under_way = Job.objects.about(ad.media).unfinished().filter(function=LISTING_JOB).first()
    title = f"Find the ads that sound like {ad}"
    return found, under_way or enqueue(
        LISTING_JOB, title=title, subject=ad.media, slow=True, media_id=ad.media.pk
    )


def matches_in(found: Found | None, *, but: Ad | None = None, top: int = LISTED) -> list[Match]:
    """Ads may share a file, and may have been deleted since the search."""
    if not found:
        return []
    distances = dict(found["nearest"])
    ads = Ad.objects.playable().filter(media__in=distances).select_related("media")
    pairs = [(distances[ad.media_id or 0], ad) for ad in ads if ad != but]
    nearest = sorted(pairs, key=lambda pair: pair[0])[:top]
    labels = _newest_labels([ad for _, ad in nearest])
    return [Match(ad, far, ad.media_id in found["copies"], labels[ad.pk]) for far, ad in nearest]


def _newest_labels(ads: Collection[Ad]) -> dict[int, list[Label]]:
    newer = Q(name=OuterRef("label_set__name"), version__gt=OuterRef("label_set__version"))
    labels = Label.objects.filter(~Exists(LabelSet.objects.filter(newer)), ad__in=ads)
    by_ad = defaultdict(list)
    for label in labels.select_related("label_set").order_by("label_set__name"):
        by_ad[label.ad_id].append(label)
    return by_ad
