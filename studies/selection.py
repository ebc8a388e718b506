"""Which ads a draft would put before people."""

from collections import Counter
from collections.abc import Callable

from studies.anchors import new_to_the_series, with_anchors
from studies.models import Ad, Entry, Study

Narrower = Callable[[Study, list[Ad]], list[Ad]]
NARROWERS: list[Narrower] = []


def narrower(function: Narrower) -> Narrower:
    """Apps above add ways to pick among the matching ads: `labels` draws them by quantile."""
    NARROWERS.append(function)
    return function


def chosen_ads(study: Study) -> list[Ad]:
    """Those picked by hand, and those in its categories with its tags. With no choice, all."""
    playable = Ad.objects.playable().select_related("media")
    by_hand = list(playable.filter(pk__in=study.ads.all()))
    tags = list(study.tags.all())
    if by_hand and not (tags or study.categories):
        return narrowed(study, by_hand)

    matching = playable.filter(category__in=study.categories) if study.categories else playable
    ads = list(matching.filter(tags__in=tags).distinct() if tags else matching)
    # The demo's ads stay out of a study of real ones.
    ads = new_to_the_series(study, [ad for ad in ads if not ad.simulated] or ads)
    return list(dict.fromkeys(narrowed(study, ads) + by_hand))


def narrowed(study: Study, ads: list[Ad]) -> list[Ad]:
    for narrow in NARROWERS:
        ads = narrow(study, ads)
    return ads


def entries_for(study: Study, ads: list[Ad]) -> list[Entry]:
    """Unsaved entries. An ad that is alone in its category has nothing to be paired with."""
    entries = [
        Entry(study=study, ad=ad, category=ad.category, advertiser=ad.advertiser) for ad in ads
    ]
    if study.against:
        return with_anchors(study, entries)
    sizes = Counter(ad.category for ad in ads)
    return [entry for entry in entries if sizes[entry.category] > 1 or not study.paired]
