"""The job that ranks learners on a sequence set, and fits the forest that orders new sequences."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from adjury.jobs import Attempt
from labels.documents import as_json
from labels.groups import linked_groups
from modeling.features.sets import feature_set
from modeling.learning.sequences.forest import CLASSES, OrdinalForest
from modeling.learning.sequences.popularity import PopularityContest
from modeling.learning.sequences.quarters import (
    quarter_features,
    quarter_names,
    unordered_features,
)
from modeling.learning.targets import TooLittleData
from modeling.sequences.items import SOUND, item_features, item_names
from modeling.sequences.models import SequenceSet
from modeling.sequences.reading import Contents
from studies.media.parallel import Progress, step
from studies.models import Ad

FEATURES_SHOWN = 12


def learn(attempt: Attempt, set_id: int, learners: Sequence[str], seed: int) -> None:
    undeleted = SequenceSet.objects.filter(pk=set_id)
    if not (row := undeleted.first()):
        return
    contents = Contents(**row.contents)
    try:
        findings, forest = _learnt(contents, learners, seed, attempt.progress)
    except TooLittleData as error:
        findings, forest = {"why_not": str(error)}, None
    with attempt.publishing():
        can_order = bool(forest and contents.orders)
        undeleted.update(findings=findings, forest=forest, can_order=can_order)


def _learnt(
    contents: Contents, learners: Sequence[str], seed: int, progress: Progress
) -> tuple[dict[str, Any], bytes]:
    if contents.orders:
        rows, features = _by_quarter(contents, step(progress, 0, 2))
        names = quarter_names(item_names(contents))
    else:
        rows, names = list(range(len(contents.rows))), contents.columns
        features = {"table": np.array(contents.rows)}
    outcomes, table = np.array(contents.outcomes)[rows], next(iter(features.values()))
    contest = PopularityContest.of(outcomes, _groups(contents, rows), features, learners, seed)
    entries = contest.standings(step(progress, 1, 2))
    forest = OrdinalForest.fit(table, contest.classes, seed)
    members = [outcomes[contest.classes == each] for each in range(CLASSES)]
    findings = {
        "entries": entries,
        "features": next(iter(features)),
        "sound_version": None if contents.columns else feature_set(SOUND).version,
        "classes": [{"sequences": len(m), "low": m.min(), "high": m.max()} for m in members],
        "left_out": len(contents.names) - len(rows),
        "splits": len(contest.splits),
        "seed": seed,
        "important": [
            {"feature": names[at], "share": forest.importances[at]}
            for at in np.argsort(-forest.importances)[:FEATURES_SHOWN]
        ],
    }
    return as_json(findings), forest.to_bytes()


def _groups(contents: Contents, rows: Sequence[int]) -> np.ndarray:
    """A copy of a sequence must not be tested on after the sequence itself was learnt."""

    def ties(row: int) -> tuple[Hashable, ...]:
        own = contents.orders[row] if contents.orders else contents.rows[row]
        outcome = None if contents.orders else contents.outcomes[row]
        return ("name", contents.names[row]), contents.groups[row] or row, (tuple(own), outcome)

    return linked_groups([ties(row) for row in rows])


def _by_quarter(contents: Contents, progress: Progress) -> tuple[list[int], dict[str, np.ndarray]]:
    """The sequences of whose items at least half can be described, by those items."""
    ads = [ad for ad in Ad.objects.select_related("media") if ad.key in contents.items]
    known = item_features(contents, ads, progress)
    described = {
        row: np.array(items)
        for row, order in enumerate(contents.orders)
        if 2 * len(items := [known[key] for key in order if key in known]) >= len(order)
    }
    if not described:
        raise TooLittleData(
            f"Only {len(known):,} of the {len(contents.items):,} items have sound. Import their "
            "files and learn again, or give the table columns of numbers that describe them."
        )
    return list(described), {
        name: np.array([summary(items) for items in described.values()])
        for name, summary in {"quarters": quarter_features, "unordered": unordered_features}.items()
    }
