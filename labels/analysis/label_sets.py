"""A study's measures as label sets named SLUG-QUESTION."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import partial
from itertools import count

import pandas as pd

from labels.analysis.evidence import Evidence
from labels.analysis.measures import Measure, Preference
from labels.classes import Split
from labels.documents import as_json
from labels.imports.drafts import FIGURES, GRADES
from labels.label_sets import publish_label_set
from labels.models import Label, LabelSet
from studies.models import Study

NO_ANSWERS = "No verified answer to this question remains."


def publish_measures(evidence: Evidence, measures: Sequence[Measure]) -> list[LabelSet]:
    """A question that has lost all its answers gets an empty version, to retire its old labels."""
    study, published = evidence.study, dict[str, LabelSet]()
    publish = partial(
        publish_label_set,
        source=LabelSet.Source.STUDY,
        study=study,
        simulated=study.simulated,
        loudness_matched=study.match_loudness,
        within_category=True,
    )
    for measure in measures:
        name = _own_name(study, measure.key, list(published))
        ads = measure.ads.drop(columns="scope").join(evidence.ads[["ad_id", "advertiser"]])
        labels = as_labels(ads, measure.classes)
        published[name] = publish(name, labels, provenance=_provenance(evidence, measure))
    newest = {each.name: each for each in study.label_sets.order_by("version")}
    for name, last in newest.items():
        if name not in published and last.labels.exists():
            provenance = last.provenance | {"people": 0, "cutoffs": {}, "left_out": []}
            published[name] = publish(name, [], provenance=provenance | {"notes": [NO_ANSWERS]})
    return list(published.values())


def _own_name(study: Study, key: str, used: list[str]) -> str:
    """A name that a log, a table or another study has is theirs: ours then takes a number."""
    stem = f"{study.slug}-{key}"
    others = LabelSet.objects.filter(name__startswith=stem).exclude(study=study)
    others = others.exclude(source=LabelSet.Source.STUDY, study=None)
    return numbered_until_free(stem, {*used, *others.values_list("name", flat=True)})


def numbered_until_free(stem: str, taken: set[str]) -> str:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def as_labels(ads: pd.DataFrame, classes: pd.Series) -> list[Label]:
    rows = as_json(ads.assign(key=ads.index, grade=classes))
    labels = []
    for row in rows:
        key = row.pop("key")
        label = Label(
            group=row.pop("advertiser") or key,
            grade=GRADES.get(row.pop("grade")),
            **{name: row.pop(name) for name in ("ad_id", "category", *FIGURES)},
            details=row,
        )
        labels.append(label)
    return labels


def _provenance(evidence: Evidence, measure: Measure) -> dict[str, object]:
    study = evidence.study
    unfinished = f"The study was {study.get_state_display().lower()} when these labels were made."
    return {
        "measure": (
            f"Bradley-Terry score of {measure.key}"
            if isinstance(measure, Preference)
            else f"Mean {measure.key}"
        ),
        "question": measure.key,
        "people": evidence.people,
        "split": list(astuple(Split())),
        "cutoffs": as_json(measure.cut[1]),
        "notes": [] if study.state == Study.State.FINISHED else [unfinished],
        "left_out": [
            {"ad": key, "reason": "no verified answers"}
            for key in evidence.ads.index.difference(measure.ads.index)
        ],
    }
