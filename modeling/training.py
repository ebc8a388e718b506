"""Fit a model to label sets, and keep it with its record."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.db import transaction

from labels.documents import as_json
from labels.models import LabelSet
from modeling.features import annotations
from modeling.features.sets import stored_set
from modeling.findings import findings, held_out
from modeling.labelled_ads import LabelledAds, labelled_ads
from modeling.learning.candidates import pairings
from modeling.learning.catalogue import NETWORKS
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.fitting import fit_model
from modeling.models import TrainedModel
from modeling.recipes import ADVICE_SET, learners_to_train, required, sets_to_train
from modeling.staleness import hold_erased_answers
from studies.media.parallel import Progress, no_progress

LIBRARIES = ("adjury", "scikit-learn", "skops")


@dataclass(frozen=True)
class Trained:
    """Fitting is slow and holds no transaction. Saving is a job's last, quick step."""

    model: TrainedModel
    label_sets: list[LabelSet]

    @transaction.atomic
    def save(self) -> TrainedModel:
        model = self.model
        if model.pk is None:
            newest = TrainedModel.objects.newest(model.name)
            model.version = newest.version + 1 if newest else 1
            model.stale = hold_erased_answers(self.label_sets)
            model.save()
            model.label_sets.set(self.label_sets)
        return model


def train(
    target: LabelSet,
    *,
    also: Sequence[LabelSet] = (),
    name: str = "",
    learner: str = "auto",
    features: str = "auto",
    seed: int = 0,
    progress: Progress = no_progress,
) -> Trained:
    """`also` is learnt from, and only `target` is scored against.

    Where the name's newest version has this very recipe and data, it is the answer.
    """
    sets, unavailable = required(sets_to_train(target, learner, features))
    also = [each for each in dict.fromkeys(also) if each != target]
    label_sets = [target, *also]
    name = name or "+".join(each.name for each in label_sets)[: TrainedModel.LONGEST_NAME]
    plain = stored_set(ADVICE_SET)
    ads = labelled_ads(target, sets, also=also, optional=[plain])
    libraries = [*LIBRARIES, "torch"] if learner in NETWORKS else LIBRARIES
    recipe = {
        "labels": [{"name": each.name, "version": each.version} for each in label_sets],
        "features": features,
        "feature_sets": {each.name: each.version for each in [*sets, plain]},
        "loudness_matched": target.loudness_matched,
        "learner": learner,
        "seed": seed,
        "libraries": {library: version(library) for library in libraries},
        "data": _data_digest(ads),
    }
    newest = TrainedModel.objects.newest(name)
    if newest and newest.recipe == recipe:
        return Trained(newest, label_sets)

    candidates = pairings([each.name for each in sets], learners_to_train(learner))
    with resumable_validation(ads, seed, [name, recipe]) as validation:
        fit = fit_model(validation, ads.features, candidates, progress)
    judged = ads.targets[ads.targets.judged]
    model = TrainedModel(
        name=name,
        recipe=recipe,
        held_out=held_out(ads, fit),
        findings=as_json(findings(ads, fit) | {"unavailable": unavailable}),
        weights=fit.predictor.to_bytes(),
        auc=fit.auc.value,
        auc_low=fit.auc.low,
        auc_high=fit.auc.high,
        n_good=int(judged.good.sum()),
        n_bad=int(judged.bad.sum()),
        simulated=target.simulated,
    )
    return Trained(model, label_sets)


@contextmanager
def resumable_validation(ads: LabelledAds, seed: int, work: Any) -> Iterator[CrossValidation]:
    """Its checkpoints outlast an interruption, for the same `work` to find, but not a success."""
    folder = settings.DATA_DIR / "checkpoints" / _digest(work)
    yield CrossValidation(ads.targets, seed, folder)
    shutil.rmtree(folder, ignore_errors=True)


def _data_digest(ads: LabelledAds) -> str:
    """A label set never changes, but its ads may get their files, advertisers or answers later."""
    classes = ads.targets.classes.tolist()
    said = [array.tobytes() for name, array in ads.features.items() if name in annotations.SETS]
    return _digest((ads.media_values("sha256"), ads.group_names, ads.categories, classes, *said))


def _digest(value: Any) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
