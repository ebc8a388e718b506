"""Queue the heavy work by name, so that the web process loads none of it.

Every interface comes through here, so here is where mistakes are refused.
"""

from collections.abc import Sequence
from typing import Any

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.models import Job
from labels.models import LabelSet
from modeling.classes import GOOD_AND_BAD, quoted, two_classes
from modeling.measuring import Level, as_heard, queue_measuring
from modeling.models import TrainedModel
from modeling.recipes import (
    ADVICE_SET,
    check_available,
    check_unmixed,
    sets_for_task,
    sets_to_rank,
    sets_to_train,
)
from modeling.sources import from_files, tested_set

SEEDS = range(2**32)


def queue_ttests(
    label_set: LabelSet, features: str = "", between: Sequence[str] = GOOD_AND_BAD
) -> Job:
    features = check_available(label_set, features or tested_set(label_set))
    first, second = two_classes(label_set, between)
    return _queue(
        "differences.compare",
        f"Compare the {quoted(first)} and {quoted(second)} ads of {label_set}",
        label_set,
        _measuring(label_set, [features], as_heard([label_set])),
        features=features,
        between=[first, second],
    )


def queue_training(
    target: LabelSet,
    also: Sequence[LabelSet] = (),
    name: str = "",
    learner: str = "auto",
    features: str = "auto",
    seed: int = 0,
) -> Job:
    if len(name) > TrainedModel.LONGEST_NAME or not name.isprintable():
        raise InputError(
            f"A model's name is one line of up to {TrainedModel.LONGEST_NAME} letters."
        )
    check_unmixed([target, *also])
    _check_seed(seed)
    sets = [*sets_to_train(target, learner, features), ADVICE_SET]
    return _queue(
        "label_sets.fit",
        f"Train a model on {target}",
        target,
        _measuring(target, sets, as_heard([target, *also])),
        also_ids=[each.pk for each in also],
        options={"name": name.strip(), "learner": learner, "features": features, "seed": seed},
    )


def queue_retraining(model: TrainedModel) -> tuple[Job, LabelSet]:
    """The same recipe on the newest versions of its label sets, and the one that it predicts."""
    target, *also = (LabelSet.objects.named(each["name"]) for each in model.recipe["labels"])
    options = {key: model.recipe[key] for key in ("learner", "features", "seed")}
    return queue_training(target, also, model.name, **options), target


def queue_leaderboard(
    label_set: LabelSet,
    learners: Sequence[str] = (),
    features: Sequence[str] = (),
    seed: int = 0,
    task: str = "",
) -> Job:
    """Of good against bad ads, unless `task` names one of the video paper's."""
    _check_seed(seed)
    if task:
        sets = sets_for_task(label_set, task, learners, features)
    else:
        sets = sets_to_rank(label_set, learners, features)
    return _queue(
        "tasks.rank" if task else "label_sets.rank",
        f"Make a {f'{task} ' if task else ''}leaderboard for {label_set}",
        label_set,
        _measuring(label_set, sets, as_heard([label_set])),
        **{"task": task} if task else {},
        learners=list(learners),
        features=list(features),
        seed=seed,
    )


def queue_evaluation(model: TrainedModel, label_set: LabelSet) -> Job:
    if not model.reads_files:
        check_available(label_set, model.feature_set)
    as_the_model_heard = [(label_set.pk, model.recipe["loudness_matched"])]
    return _queue(
        "evaluation.try_model",
        f"Test {model} on {label_set}",
        label_set,
        _measuring(label_set, [model.feature_set], as_the_model_heard),
        model_id=model.pk,
    )


def _measuring(label_set: LabelSet, sets: Sequence[str], levels: Sequence[Level]) -> Job:
    return queue_measuring(label_set, from_files(sets), levels)


def _queue(job: str, title: str, label_set: LabelSet, measuring: Job, **arguments: Any) -> Job:
    return enqueue(
        f"modeling.jobs.{job}",
        title=title,
        subject=label_set,
        after=[measuring],
        slow=True,
        label_set_id=label_set.pk,
        **arguments,
    )


def _check_seed(seed: int) -> None:
    if seed not in SEEDS:
        raise InputError(f"A seed is a whole number from 0 to {SEEDS[-1]}.")
