"""A command runs the jobs that it causes itself, so it needs no worker."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from adjury.errors import InputError
from adjury.jobs.parts import parts_of, whole_of
from adjury.jobs.queueing import foreground_jobs
from adjury.jobs.running import run
from adjury.jobs.sweeping import release_stalled
from adjury.models import Job


@contextmanager
def jobs_in_foreground() -> Iterator[None]:
    """On leaving, run every job queued inside, and every job that those queue."""
    gathered: list[int] = []
    token = foreground_jobs.set(gathered)
    try:
        yield
        run_all(gathered)
    finally:
        foreground_jobs.reset(token)


def catch_up() -> None:
    """Run now what a command has queued so far, for work that goes on from its results."""
    if gathered := foreground_jobs.get():
        run_all(gathered)
        gathered.clear()


def run_all(job_ids: list[int]) -> None:
    while (jobs := Job.objects.filter(pk__in=job_ids).order_by("pk")).unfinished().exists():
        if job := jobs.ready().first():
            run_with_progress_bar(whole_of(job) or job)
        elif jobs.filter(state=Job.State.WAITING, after__state=Job.State.FAILED).exists():
            break
        else:
            # A worker got there first, or a job needs one that an earlier command left behind.
            release_stalled()
            needed = Job.objects.unfinished().filter(before__in=jobs).exclude(pk__in=job_ids)
            job_ids.extend(needed.values_list("pk", flat=True))
            time.sleep(0.2)
    if failed := Job.objects.filter(pk__in=job_ids, state=Job.State.FAILED).order_by("pk").first():
        raise InputError(f"{failed.title}: {failed.error}")


def run_with_progress_bar(job: Job) -> None:
    with tqdm(desc=job.title, total=1, bar_format="{l_bar}{bar}| {elapsed}", disable=None) as bar:

        def show(share_done: float) -> None:
            bar.update(share_done - bar.n)

        run(job.pk, show)
        for part in parts_of(job).ready().order_by("pk"):
            run(part.pk)
            show(Job.objects.get(pk=job.pk).progress)
        run(job.pk)  # One that was split is only now ready to finish.
        show(1)
