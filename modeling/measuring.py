"""Queue the extraction that other jobs wait for."""

from collections.abc import Iterable, Sequence

from adjury.jobs import enqueue
from adjury.models import Job
from labels.models import LabelSet
from studies.models import Study

MEASURING_JOB = "modeling.jobs.extraction.plan"

Level = tuple[int, bool]  # a label set's id, and whether to match its ads in loudness


def as_heard(label_sets: Iterable[LabelSet]) -> list[Level]:
    return [(each.pk, each.loudness_matched) for each in label_sets]


def queue_measuring(subject: LabelSet | Study, sets: Sequence[str], levels: Sequence[Level]) -> Job:
    """A job under way that covers as much will do, and keeps the page to one progress bar."""
    for job in Job.objects.about(subject).unfinished().filter(function=MEASURING_JOB):
        its_sets, its_levels = job.arguments["sets"], map(tuple, job.arguments["levels"])
        if set(sets).issubset(its_sets) and set(levels).issubset(its_levels):
            return job
    return enqueue(
        MEASURING_JOB,
        title=f"Measure the ads in {subject}",
        subject=subject,
        slow=True,
        sets=list(dict.fromkeys(sets)),
        levels=list(levels),
    )
