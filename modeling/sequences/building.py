"""The job that chooses and orders a sequence's items."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from adjury.errors import InputError
from adjury.jobs import Attempt
from labels.documents import as_json
from modeling.features.sets import feature_set
from modeling.learning.sequences import energies
from modeling.learning.sequences.annealing import CHAINS, Search, anneal, sample_randomly
from modeling.learning.sequences.forest import OrdinalForest
from modeling.learning.sequences.moves import NoOrder
from modeling.sequences.board import accuracy_of
from modeling.sequences.briefs import Brief
from modeling.sequences.candidates import candidates_for, rules_for, scores_of
from modeling.sequences.items import SOUND, item_features
from modeling.sequences.models import Lineup, SequenceSet
from modeling.sequences.reading import Contents
from modeling.similarity.distances import sound_distances
from studies.media.parallel import Progress, step
from studies.models import Ad

POINTS_CHARTED = 60
TOO_TIGHT = (
    "No order of these {} candidates was found that lasts {:g} to {:g} s, with no advertiser twice "
    "and no rivals side by side. Allow more slack, widen the pools, or name the rivals."
)


def build(attempt: Attempt, lineup_id: int) -> None:
    undeleted = Lineup.objects.filter(pk=lineup_id)
    if lineup := undeleted.first():
        result = best_sequence(Brief(**lineup.brief), attempt.progress)
        with attempt.publishing():
            undeleted.update(result=as_json(result))


def best_sequence(brief: Brief, progress: Progress) -> dict[str, Any]:
    labels, outcomes = brief.label_set(), brief.sequence_set()
    scores, learnt = scores_of(labels), Contents(**outcomes.contents) if outcomes else None
    pools = candidates_for(brief, scores, learnt, step(progress, 0, 2))
    ads = list(pools)
    if outcomes and learnt:
        forest, known = _forest_of(outcomes), item_features(learnt, ads)
        if brief.first not in known:
            lacks = "a row in its table" if learnt.columns else "sound"
            raise InputError(f"{outcomes} cannot judge “{brief.first}”, which lacks {lacks}.")
        ads = [ad for ad in ads if ad.key in known]
        items = np.array([known[ad.key] for ad in ads])
        energy = energies.outcome_energy(forest, items)
    else:
        jumps = energies.ranked_jumps(sound_distances(ads))
        own = np.array([scores.get(ad.pk, np.nan) for ad in ads])
        energy = energies.score_energy(own, jumps, brief.smoothness if labels else 1)

    rules = rules_for(brief, ads)
    try:
        best = anneal(
            energy, rules, steps=brief.steps, seed=brief.seed, progress=step(progress, 1, 2)
        )
        sampled = sample_randomly(energy, rules, steps=brief.steps, seed=brief.seed)
    except NoOrder as error:
        raise InputError(TOO_TIGHT.format(len(ads), rules.shortest, rules.longest)) from error

    chosen = [ads[item] for item in best.order]
    return {
        "kind": "break" if brief.is_break else "playlist",
        "objective": "outcome" if outcomes else "scores" if labels else "transitions",
        "items": _described(chosen, pools, scores),
        "seconds": sum(rules.seconds[item] for item in best.order),
        "energy": best.energy,
        "random_energy": sampled.energy,
        "evaluations": CHAINS * brief.steps,
        "candidates": Counter(pools[ad] for ad in ads[1:]),
        "labels": labels and str(labels),
        "simulated": bool(labels and labels.simulated),
        "outcomes": outcomes
        and {
            "name": str(outcomes),
            "outcome": outcomes.outcome,
            "accuracy": accuracy_of(outcomes.findings),
            "chances": energies.class_chances(forest, items, [best.order])[0],
        },
        "trace": _trace(best, sampled),
    }


def _forest_of(outcomes: SequenceSet) -> OrdinalForest:
    if outcomes.findings["sound_version"] not in (None, feature_set(SOUND).version):
        raise InputError(
            f"{outcomes} cannot be used since an upgrade changed its features. "
            "“Learn again”, on its page, puts that right."
        )
    return OrdinalForest.from_bytes(bytes(outcomes.forest or b""))


def _described(
    ads: Sequence[Ad], pools: Mapping[Ad, str], scores: Mapping[int, float]
) -> list[dict[str, Any]]:
    return [
        {
            "position": position,
            "id": ad.pk,
            **{name: getattr(ad, name) for name in ("key", "title", "advertiser", "category")},
            "file": PurePosixPath(ad.file_name).name,
            "seconds": ad.media and ad.media.duration,
            "is_video": bool(ad.media and ad.media.is_video),
            "pool": pools[ad],
            "score": scores.get(ad.pk),
        }
        for position, ad in enumerate(ads, 1)
    ]


def _trace(best: Search, sampled: Search) -> dict[str, np.ndarray]:
    steps = np.unique(np.geomspace(1, len(best.lowest), POINTS_CHARTED).round().astype(int))
    return {
        "evaluations": CHAINS * steps,
        "chains": best.lowest[steps - 1].T,
        "random": sampled.lowest[steps - 1].min(axis=1),
    }
