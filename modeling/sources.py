"""What a label set's ads can be described by: their files, or what its study's people said.

This module is light enough for the web process.
"""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Count, Q, QuerySet

from labels.models import LabelSet
from modeling.features import annotations
from modeling.features.sets import check_set_name
from studies.models import Question

VIDEO_SETS = ("video", "video-classic")
USUAL_SET = "acoustic"
# A set of sound would cost every set beside it the silent videos.
MOST_SILENT = 1 / 20


def annotating_questions(label_set: LabelSet) -> QuerySet[Question]:
    """Scales make the labels, and of a spoken opinion the answer says only that it was spoken."""
    asked = Question.objects.filter(study=label_set.study_id, about=Question.About.AD)
    return asked.exclude(kind__in=[Question.Kind.SCALE, Question.Kind.VOICE])


def annotation_sets(label_set: LabelSet) -> list[str]:
    kinds = set(annotating_questions(label_set).values_list("kind", flat=True))
    has_words = Question.Kind.TEXT in kinds
    return [annotations.ANNOTATIONS] * bool(kinds) + [annotations.WITH_WORDS] * has_words


def goes_by_annotations(label_set: LabelSet) -> bool:
    """Files come first, wherever half of the ads have one: only a file's model checks new ads."""
    ads, files, *_ = _counts(label_set)
    return 2 * files < ads and annotating_questions(label_set).exists()


def auto_sets(label_set: LabelSet) -> list[str]:
    if goes_by_annotations(label_set):
        return annotation_sets(label_set)
    _, files, videos, silent = _counts(label_set)
    named = [check_set_name(name) for name in settings.AUTO_FEATURES]
    watched = [name for name in named if name in VIDEO_SETS]
    if not (watched and 0 < files == videos):
        return without_video(named) or [USUAL_SET]
    return watched if silent / files > MOST_SILENT else named


def tested_set(label_set: LabelSet) -> str:
    """The one whose t-tests say most to a reader."""
    return annotations.ANNOTATIONS if goes_by_annotations(label_set) else "plain"


def from_files(names: Iterable[str]) -> list[str]:
    return [name for name in names if name not in annotations.SETS]


def without_video(names: Iterable[str]) -> list[str]:
    return [name for name in names if name not in VIDEO_SETS]


def _counts(label_set: LabelSet) -> tuple[int, ...]:
    counted = label_set.labels.aggregate(
        ads=Count("pk"),
        files=Count("ad__media"),
        videos=Count("pk", filter=Q(ad__media__is_video=True)),
        silent=Count("ad__media", filter=Q(ad__media__loudness=None)),
    )
    return tuple(counted.values())
