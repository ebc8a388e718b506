"""The ads that a sequence may be made of, and the rules that hold among them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtr

from adjury.errors import InputError
from adjury.tables.values import folded
from labels.groups import linked_groups
from labels.models import LabelSet
from modeling.learning.certainty import normal_scores
from modeling.learning.sequences.pools import draw_candidates
from modeling.learning.sequences.rules import Rules
from modeling.sequences.briefs import USUAL_COUNT, Brief
from modeling.sequences.reading import Contents
from modeling.similarity.distances import default_distance, described
from modeling.similarity.measures.manhattan import manhattan_distances
from studies.media.parallel import Progress
from studies.models import Ad, Media


def scores_of(label_set: LabelSet | None) -> dict[int, float]:
    """Each labelled ad's rank from 0 to 1, by its id."""
    if not label_set:
        return {}
    labels = pd.DataFrame(label_set.labels.values("ad", "value", "category"))
    scopes = labels.category.to_numpy() if label_set.within_category else np.zeros(len(labels))
    ranks = ndtr(normal_scores(labels.value.to_numpy(), scopes))
    return dict(zip(labels.ad.tolist(), ranks.tolist(), strict=True))


def candidates_for(
    brief: Brief, scores: Mapping[int, float], learnt: Contents | None, progress: Progress
) -> dict[Ad, str]:
    """Each with the pool that it came from. The first ad leads them."""
    first, tabled = brief.first_ad(), learnt.items if learnt and learnt.columns else {}
    # Only a playlist that goes by a table's features can do without files.
    library = Ad.objects.filter(is_gold=False)
    library = library if tabled and not brief.is_break else library.playable()
    ads = [
        ad
        for ad in library.exclude(pk=first.pk).select_related("media")
        if (not tabled or ad.key in tabled) and (first.simulated or not ad.simulated)
    ]
    ads.sort(key=lambda ad: -scores.get(ad.pk, -1))
    pools = {
        "best": [ad for ad in ads if ad.pk in scores],
        "category": [ad for ad in ads if folded(ad.category) == folded(first.category)],
    }
    if "similar" in brief.pools and first.key in tabled:
        pools["similar"] = _by_table(first, ads, tabled)
    elif "similar" in brief.pools:
        pools["similar"] = _by_sound(first, ads, brief.candidates, progress)
    return {first: "seed"} | draw_candidates(pools, brief.pools, brief.candidates - 1)


def rules_for(brief: Brief, ads: Sequence[Ad]) -> Rules:
    seconds = [ad.media.duration if ad.media else 0 for ad in ads]
    advertisers = [folded(ad.advertiser) * brief.is_break for ad in ads]
    ties = [
        (ad.media.recording if ad.media else ("ad", ad.pk), advertiser or ("ad", ad.pk))
        for ad, advertiser in zip(ads, advertisers, strict=True)
    ]
    owners = linked_groups(ties).tolist()
    if (available := len(set(owners))) < (needed := brief.count or 2):
        different = " of different advertisers" * brief.is_break
        raise InputError(
            f"It takes {needed} items{different}, and the pools hold {available} with the first."
        )
    if brief.length is None:
        return Rules(
            seconds, owners, [set()] * len(ads), brief.count or min(USUAL_COUNT, available)
        )
    if brief.rivals:
        lists = [set(map(folded, names)) for names in brief.rivals]
        markets = np.array([[each in names for names in lists] for each in advertisers])
        compete = markets @ markets.T
    else:
        categories = np.array([folded(ad.category) for ad in ads])
        compete = (categories[:, None] == categories) & (categories != "")
    rivals = [set(np.flatnonzero(row).tolist()) for row in compete]
    return Rules(seconds, owners, rivals, brief.count, brief.length - brief.slack, brief.length)


def _by_sound(first: Ad, ads: Sequence[Ad], most: int, progress: Progress) -> list[Ad]:
    files = Media.objects.filter(pk__in={ad.media_id for ad in [first, *ads] if ad.media_id})
    heard = described(files, distance := default_distance(), progress)
    if first.media_id not in heard:
        return []
    ids, space = list(heard), distance.space(np.array([*heard.values()]))
    rows, _ = space.nearest(ids.index(first.media_id), min(most, len(ids)))
    places: dict[int | None, int] = {ids[row]: place for place, row in enumerate(rows)}
    return sorted((ad for ad in ads if ad.media_id in places), key=lambda ad: places[ad.media_id])


def _by_table(first: Ad, ads: Sequence[Ad], items: Mapping[str, list[float]]) -> list[Ad]:
    distances = manhattan_distances(pd.DataFrame([items[ad.key] for ad in [first, *ads]]), 0)
    return [ads[at] for at in np.argsort(distances.to_numpy()[1:], kind="stable")]
