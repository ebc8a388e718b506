"""A challenge sets new ads against anchors: ads that earlier studies have ranked."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from studies.models import Ad, Entry, Study


class Standing(NamedTuple):
    category: str
    score: float
    se: float


# Apps above say how the ads stand in the series that a study began, by ad id.
STANDINGS: list[Callable[[Study], dict[int, Standing]]] = []


def challengeable() -> QuerySet[Study]:
    return Study.objects.filter(paired=True, ended_at__isnull=False)


def origin_of(study: Study) -> Study | None:
    """The first study of the series that it joins, which every opened challenge names."""
    return study.against and (study.against.against or study.against)


def series_entries(origin: Study | None) -> QuerySet[Entry]:
    if not origin:
        return Entry.objects.none()
    return Entry.objects.filter(Q(study=origin) | Q(study__against=origin))


def withdrawn_before(study: Study) -> set[int]:
    return set(series_entries(origin_of(study)).filter(withdrawn=True).values_list("ad", flat=True))


def standings_for(study: Study) -> dict[int, Standing]:
    """Not of ads that were withdrawn, or whose study has been deleted."""
    if not (origin := origin_of(study)):
        return {}
    standing = set(series_entries(origin).values_list("ad", flat=True)) - withdrawn_before(study)
    return {ad: its for source in STANDINGS for ad, its in source(origin).items() if ad in standing}


def new_to_the_series(study: Study, ads: list[Ad]) -> list[Ad]:
    known = standings_for(study).keys() | withdrawn_before(study)
    return [ad for ad in ads if ad.pk not in known]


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
