from collections.abc import Sequence

from adjury.jobs import Attempt
from labels.models import LabelSet
from labels.reports import write_section
from modeling.classes import two_classes
from modeling.jobs.outcomes import differences_or_why_not
from modeling.sections.differences import differences_section, figures
from modeling.sections.differences_words import adjustments, finding, omissions, warnings


def compare(attempt: Attempt, label_set_id: int, features: str, between: Sequence[str]) -> None:
    label_set = LabelSet.objects.get(pk=label_set_id)
    classes = two_classes(label_set, between)
    found = differences_or_why_not(
        label_set, features=features, between=classes, progress=attempt.progress
    )
    result = figures(found)
    if not isinstance(found, str):
        result |= {
            "labels": str(label_set),
            "simulated": label_set.simulated,
            "finding": finding(found),
            "notes": list(filter(None, [*warnings(found), adjustments(found), omissions(found)])),
            "left_out": found.left_out,
        }
    section = differences_section({label_set: found}, features, classes)
    with attempt.publishing():
        write_section(label_set, section)
        attempt.result = result
