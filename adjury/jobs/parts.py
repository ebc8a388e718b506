"""A job may hand its work to parts, so that any number of workers share it.

A part is a job whose subject is the whole job, and which the whole waits for. People see only
the whole, which takes its progress and its error from the parts.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import Avg

from adjury.models import Job, JobQuerySet, subject_key

ABOUT_A_JOB = f"{Job._meta.label_lower}:"


def add_parts(whole: Job, function: str, calls: Iterable[dict[str, Any]]) -> list[Job]:
    shared = {"title": whole.title, "subject": subject_key(whole), "queue": whole.queue}
    parts = Job.objects.bulk_create(
        Job(function=function, arguments=arguments, **shared) for arguments in calls
    )
    whole.after.add(*parts)
    return parts


def parts_of(whole: Job) -> JobQuerySet:
    return Job.objects.about(whole)


def whole_of(job: Job) -> Job | None:
    return job.before.first() if job.subject.startswith(ABOUT_A_JOB) else None


def without_parts(jobs: JobQuerySet) -> JobQuerySet:
    return jobs.exclude(subject__startswith=ABOUT_A_JOB)


def add_up_progress(whole: Job) -> None:
    share_done = parts_of(whole).aggregate(mean=Avg("progress", default=1))["mean"]
    Job.objects.filter(pk=whole.pk, state=Job.State.WAITING).update(progress=share_done)
