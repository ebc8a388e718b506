"""Near-duplicates as this app sees them: by the marks that `modeling` leaves on their files."""

from collections import defaultdict
from collections.abc import Iterable

from studies.models import Ad


def duplicate_sets(ads: Iterable[Ad]) -> list[list[str]]:
    """The keys of those that are copies or cuts of one another."""
    groups = defaultdict(list)
    for ad in ads:
        if ad.media:
            groups[ad.media.recording].append(ad.key)
    return sorted(sorted(keys) for keys in groups.values() if len(keys) > 1)


def duplicates_in_library(keys: Iterable[str]) -> list[list[str]]:
    """The sets that these ads are in, but for those of a single file, which an import names."""
    groups = Ad.objects.filter(key__in=keys).values("media__duplicate_group")
    ads = Ad.objects.playable().filter(media__duplicate_group__in=groups).select_related("media")
    files = {ad.key: ad.media_id for ad in ads}
    return [alike for alike in duplicate_sets(ads) if len({files[key] for key in alike}) > 1]
