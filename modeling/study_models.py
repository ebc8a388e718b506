"""Which label sets a study's t-tests and models are made for, and the queueing of that work."""

from collections.abc import Sequence

from adjury.jobs import enqueue
from labels.models import LabelSet, StudyLink
from modeling.measuring import as_heard, queue_measuring
from modeling.recipes import sets_to_train
from modeling.sources import from_files, tested_set
from studies.models import Study


def queue_study_models(study: Study, own: Sequence[LabelSet]) -> None:
    """Features, and then t-tests and training side by side."""
    every = with_compared(study.pk, own)
    sets = [name for each in every for name in (tested_set(each), *sets_to_train(each))]
    measuring = queue_measuring(study, from_files(sets), as_heard(every))
    for job, title, slow in [
        ("compare", f"Compare the good and bad ads of {study}", False),
        ("fit", f"Train models on {study}", True),
    ]:
        enqueue(
            f"modeling.jobs.studies.{job}",
            title=title,
            subject=study,
            after=[measuring],
            slow=slow,
            study_id=study.pk,
            label_set_ids=[each.pk for each in own],
        )


def with_compared(study_id: int, own: Sequence[LabelSet]) -> list[LabelSet]:
    """The study's own label sets, and then those that it is compared with."""
    link = StudyLink.objects.filter(study=study_id).first()
    names = link.compare_with if link else []
    compared = filter(None, (LabelSet.objects.filter(name=name).first() for name in names))
    return list(dict.fromkeys([*own, *compared]))
