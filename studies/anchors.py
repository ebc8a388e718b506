"""A challenge sets new ads against anchors: ads that earlier studies have ranked."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import QuerySet

from studies.models import Ad, Entry, Study


class Standing(NamedTuple):
    category: str
    score: float
    se: float


# Apps above say how the ads of a study's series stand, by ad id.
STANDINGS: list[Callable[[Study], dict[int, Standing]]] = []


def challengeable() -> QuerySet[Study]:
    return Study.objects.filter(paired=True, ended_at__isnull=False)


def standings_for(study: Study) -> dict[int, Standing]:
    if not study.against:
        return {}
    return {ad: each for source in STANDINGS for ad, each in source(study.against).items()}


def without_the_ranked(study: Study, ads: list[Ad]) -> list[Ad]:
    ranked = standings_for(study)
    return [ad for ad in ads if ad.pk not in ranked]


def with_anchors(study: Study, entries: list[Entry]) -> list[Entry]:
    """The new ads that have anchors, and those anchors. Any ranked ads in `entries` serve."""
    standings = standings_for(study)
    new = [entry for entry in entries if entry.ad_id not in standings]
    picked = {entry.ad_id for entry in entries}
    ranked = defaultdict(list)
    for ad in Ad.objects.playable().filter(pk__in=standings).select_related("media"):
        ranked[standings[ad.pk].category].append(ad)

    anchors = []
    for category in sorted({entry.category for entry in new} & ranked.keys()):
        by_hand = [ad for ad in ranked[category] if ad.pk in picked]
        best = max(by_hand or ranked[category], key=lambda ad: standings[ad.pk].score)
        # The best-measured ads hold the scale steadiest, and grow steadier with each challenge.
        others = sorted(
            (ad for ad in ranked[category] if ad != best),
            key=lambda ad: (ad not in by_hand, standings[ad.pk].se),
        )
        chosen = [best, *others][: max(study.anchors, len(by_hand))]
        anchors += [
            Entry(study=study, ad=ad, category=category, advertiser=ad.advertiser, anchor=place)
            for place, ad in enumerate(chosen)
        ]
    return [entry for entry in new if entry.category in ranked] + anchors
