"""From label sets to the arrays that t-tests and learners take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from adjury.tables.values import folded
from labels.groups import group_of, linked_groups
from labels.models import Label, LabelSet
from modeling.annotating import Annotations
from modeling.extraction import files_of
from modeling.feature_store import Described, describe_ads
from modeling.features.feature_set import FeatureSet
from modeling.learning.certainty import auc_ceiling, normal_scores, reliabilities
from modeling.learning.targets import BAD, GOOD, MIDDLE, Targets, TooLittleData
from modeling.recipes import check_unmixed
from modeling.similarity.duplicates import mark_duplicates
from modeling.sources import from_files
from studies.media.parallel import Progress, no_progress, step

CLASSES = {Label.Grade.GOOD.value: GOOD, Label.Grade.BAD.value: BAD, None: MIDDLE}


@dataclass(frozen=True)
class LabelledAds:
    labels: list[Label]  # one for each row of the targets and of the features
    targets: Targets
    features: dict[str, np.ndarray]  # by set
    sets: dict[str, FeatureSet]  # with the names of those columns
    annotations: Annotations  # of the judged labels
    left_out: dict[str, str]
    reliability: float | None  # of the judged labels, where they have standard errors

    @property
    def ceiling(self) -> float | None:
        """The best AUC that labels as noisy as these allow."""
        if self.reliability is None:
            return None
        judged = self.targets[self.targets.judged]
        return auc_ceiling(self.reliability, judged.good.mean(), judged.bad.mean())

    def media_values(self, field: str) -> list[Any]:
        """None for an ad without a file."""
        return [label.ad.media and getattr(label.ad.media, field) for label in self.labels]

    @property
    def keys(self) -> list[str]:
        return [label.ad.key for label in self.labels]

    @property
    def group_names(self) -> list[str]:
        return list(map(_group, self.labels))

    @property
    def categories(self) -> list[str]:
        return [label.category or label.ad.category for label in self.labels]


def labelled_ads(
    target: LabelSet,
    sets: Sequence[FeatureSet],
    *,
    also: Sequence[LabelSet] = (),
    optional: Sequence[FeatureSet] = (),
    matched: bool | None = None,
    progress: Progress = no_progress,
) -> LabelledAds:
    """Each ad is described at the level that its label's people heard, unless `matched` says."""
    label_sets = [target, *also]
    check_unmixed(label_sets)
    mark_duplicates(files_of(*(each.pk for each in label_sets)))  # An import may not have yet.
    described: list[Described] = []
    for number, each in enumerate(label_sets):
        described.append(
            describe_ads(
                each,
                # The extra labels' annotations need the columns of the target's.
                [described[0].sets[wanted.name] for wanted in sets] if described else sets,
                matched=each.loudness_matched if matched is None else matched,
                optional=optional,
                progress=step(progress, number, len(label_sets)),
            )
        )
    for extra, its_ads in zip(also, described[1:], strict=True):
        if not its_ads.labels:
            what = "sound" if from_files(each.name for each in sets) else "annotations"
            raise TooLittleData(f"No ad of {extra} has usable {what}, so it has nothing to teach.")
    labels = [label for each in described for label in each.labels]
    own_labels = [each.labels for each in described]
    measured = map(_values_and_certainties, label_sets, own_labels, strict=True)
    values, certainties = zip(*measured, strict=True)
    weights = [
        np.ones(len(scores)) if known is None else known
        for scores, known in zip(values, certainties, strict=True)
    ]
    features = {
        name: np.concatenate([each.features[name] for each in described]) if also else own
        for name, own in described[0].features.items()
    }
    ties = [
        (label.ad.media.recording if label.ad.media else ("ad", label.ad_id), _group(label))
        for label in labels
    ]
    targets = Targets(
        classes=np.array([CLASSES[label.grade] for label in labels], dtype=int),
        values=np.concatenate(values),
        weights=np.concatenate(weights),
        groups=linked_groups(ties),
        judged=np.array([label.label_set_id == target.pk for label in labels], dtype=bool),
    )
    reliability = None if certainties[0] is None else float(certainties[0].mean())
    first = described[0]
    return LabelledAds(
        labels, targets, features, first.sets, first.annotations, first.left_out, reliability
    )


def _values_and_certainties(
    label_set: LabelSet, labels: Sequence[Label]
) -> tuple[np.ndarray, np.ndarray | None]:
    values = np.array([label.value for label in labels], float)
    errors = np.array([label.se for label in labels], float)
    scopes = np.array([label.category if label_set.within_category else "" for label in labels])
    shrunk = bool(label_set.provenance.get("prior"))
    return normal_scores(values, scopes), reliabilities(values, errors, scopes, shrunk=shrunk)


def _group(label: Label) -> str:
    return folded(group_of(label.group, label.ad.key, label.ad.advertiser))
