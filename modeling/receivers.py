from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from adjury.jobs import enqueue
from labels.models import Label, LabelSet
from labels.reports import write_section
from labels.signals import study_analysed
from modeling.sections import DIFFERENCES, MODELS, NO_FILES
from modeling.sources import goes_by_annotations
from modeling.staleness import mark_stale
from modeling.study_models import queue_study_models
from studies.models import Study
from studies.signals import ads_imported, answers_erased


@receiver(study_analysed)
def model_the_study(study: Study, label_sets: Sequence[LabelSet], **_: Any) -> None:
    study.sections.filter(key__in=[DIFFERENCES.key, MODELS.key]).delete()
    labels = Label.objects.filter(label_set__in=list(label_sets))
    if labels.filter(ad__media__isnull=False).exists() or any(map(goes_by_annotations, label_sets)):
        queue_study_models(study, list(label_sets))
    elif labels.exists():
        write_section(study, NO_FILES)


@receiver(ads_imported)
def look_for_duplicates(**_: Any) -> None:
    enqueue("modeling.similarity.duplicates.find_duplicates", title="Look for near-duplicates")


@receiver(answers_erased)
def outdate_models(study: Study, **_: Any) -> None:
    mark_stale(study)
