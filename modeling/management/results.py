from collections.abc import Callable

from adjury.commands import Result
from adjury.errors import InputError
from adjury.jobs.foreground import jobs_in_foreground
from adjury.models import Job


def result_of(queue: Callable[[], Job]) -> Result:
    """Run a job here and now. Where a report would say "too few ads", a command fails."""
    with jobs_in_foreground():
        job = queue()
    job.refresh_from_db()
    if "why_not" in job.result:
        raise InputError(job.result["why_not"])
    return job.result
