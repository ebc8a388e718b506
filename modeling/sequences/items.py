"""What a sequence set knows its items by: its table's columns, or else their sound."""

from collections.abc import Sequence

import numpy as np

from modeling.features.sets import feature_set
from modeling.sequences.reading import Contents
from modeling.similarity.stored import measure, values_of
from studies.media.parallel import Progress, no_progress
from studies.models import Ad, Media

SOUND = "music"


def item_names(contents: Contents) -> list[str]:
    return contents.columns or [*feature_set(SOUND).names, "seconds"]


def item_features(
    contents: Contents, ads: Sequence[Ad], progress: Progress = no_progress
) -> dict[str, np.ndarray]:
    """By key, for those of the ads that can be described."""
    if contents.columns:
        return {ad.key: np.array(contents.items[ad.key]) for ad in ads if ad.key in contents.items}
    files = Media.objects.filter(pk__in={ad.media_id for ad in ads if ad.media_id})
    measure(files, feature_set(SOUND), progress)
    heard = dict(values_of(files, feature_set(SOUND)))
    return {
        ad.key: np.append(heard[ad.media.pk], ad.media.duration)
        for ad in ads
        if ad.media and ad.media.pk in heard
    }
