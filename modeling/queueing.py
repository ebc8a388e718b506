"""Queue the heavy work by name, so that the web process loads none of it."""

from collections.abc import Sequence

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.models import Job
from labels.models import LabelSet
from modeling.models import TrainedModel
from studies.models import Study


def queue_ttests(
    label_set: LabelSet, features: str = "plain", between: Sequence[str] = ("good", "bad")
) -> Job:
    return enqueue(
        "modeling.jobs.differences.compare",
        title=f"Compare the {' and '.join(between)} ads of {label_set}",
        subject=label_set,
        slow=True,
        label_set_id=label_set.pk,
        features=features,
        between=list(between),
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
    if not 0 <= seed < 2**32:
        raise InputError(f"A seed is a whole number from 0 to {2**32 - 1}.")
    return enqueue(
        "modeling.jobs.label_sets.fit",
        title=f"Train a model on {target}",
        subject=target,
        slow=True,
        label_set_id=target.pk,
        also_ids=[each.pk for each in also],
        options={"name": name.strip(), "learner": learner, "features": features, "seed": seed},
    )


def queue_leaderboard(
    label_set: LabelSet, learners: Sequence[str] = (), features: Sequence[str] = (), seed: int = 0
) -> Job:
    return enqueue(
        "modeling.jobs.label_sets.rank",
        title=f"Make a leaderboard for {label_set}",
        subject=label_set,
        slow=True,
        label_set_id=label_set.pk,
        learners=list(learners),
        features=list(features),
        seed=seed,
    )


def queue_evaluation(model: TrainedModel, label_set: LabelSet) -> Job:
    return enqueue(
        "modeling.jobs.evaluation.test_model",
        title=f"Test {model} on {label_set}",
        subject=label_set,
        slow=True,
        model_id=model.pk,
        label_set_id=label_set.pk,
    )


def queue_retraining(model: TrainedModel) -> tuple[Job, LabelSet]:
    """The same recipe on the newest versions of its label sets, and the one that it predicts."""
    target, *also = (LabelSet.objects.named(each["name"]) for each in model.recipe["labels"])
    options = {key: model.recipe[key] for key in ("learner", "seed")}
    features = model.recipe["features"]
    return queue_training(target, also=also, name=model.name, features=features, **options), target


def queue_study_models(study: Study, label_sets: Sequence[LabelSet]) -> None:
    """Features, and then t-tests and training side by side."""

    def queue(job: str, title: str, *after: Job, slow: bool) -> Job:
        return enqueue(
            f"modeling.jobs.studies.{job}",
            title=title,
            subject=study,
            after=after,
            slow=slow,
            study_id=study.pk,
            label_set_ids=[each.pk for each in label_sets],
        )

    features = queue("extract", f"Measure the sound of the ads in {study}", slow=True)
    queue("compare", f"Compare the good and bad ads of {study}", features, slow=False)
    queue("fit", f"Train models on {study}", features, slow=True)
