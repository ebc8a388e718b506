import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from adjury.errors import InputError
from adjury.jobs.parts import add_parts, add_up_progress, parts_of, whole_of
from adjury.jobs.queueing import send
from adjury.models import Job

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1.0

Watcher = Callable[[float], None]


class Superseded(Exception):
    """The sweeper gave this attempt up for dead, and another has taken its place."""


class Attempt:
    """One run of a job. Whatever it leaves in `result` is stored when it publishes."""

    def __init__(self, job: Job, watcher: Watcher | None = None) -> None:
        self.job = job
        self.result: dict[str, Any] = {}
        self.published = False
        self._share_done = 0.0
        self._watcher = watcher
        self._current = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)

    def progress(self, done: float, total: float) -> None:
        self._share_done = min(done / total, 1) if total else 1
        if self._watcher:
            self._watcher(self._share_done)

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """A transaction that stores the job's outcome and marks it done: both, or neither."""
        with self._holding_the_job():
            yield
            self._current.update(
                state=Job.State.DONE, progress=1, result=self.result, finished_at=timezone.now()
            )
        self.published = True

    def split(self, function: str, calls: Sequence[dict[str, Any]]) -> None:
        """Leave the work to parts, one for each call. The job is done when they all are."""
        if calls:
            with self._holding_the_job():
                parts = add_parts(self.job, function, calls)
                self.give_back()
                transaction.on_commit(lambda: send(part.pk for part in parts))
            self.published = True

    def fail(self, error: str) -> None:
        with suppress(Superseded), self._holding_the_job():
            fail(self.job, error)

    def give_back(self) -> None:
        self._current.update(state=Job.State.WAITING, sent_at=None, progress=0)

    @contextmanager
    def beating(self) -> Iterator[None]:
        stop = threading.Event()

        def beat() -> None:
            while not stop.wait(HEARTBEAT_SECONDS):
                with suppress(DatabaseError):  # One lost beat does no harm.
                    self._current.update(heartbeat_at=timezone.now(), progress=self._share_done)
            connection.close()

        threading.Thread(target=beat, name="heartbeat", daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    @contextmanager
    def _holding_the_job(self) -> Iterator[None]:
        with transaction.atomic():
            if not self._current.select_for_update().first():
                raise Superseded
            yield


def run(job_id: int, watcher: Watcher | None = None) -> None:
    """Run the job if it is ready. A job that arrives twice runs once."""
    job = claim(job_id)
    if job is None:
        return
    attempt = Attempt(job, watcher)
    try:
        with attempt.beating():
            if not parts_of(job).exists():
                import_string(job.function)(attempt, **job.arguments)
            if not attempt.published:
                with attempt.publishing():
                    parts_of(job).delete()
    except KeyboardInterrupt:
        attempt.give_back()
        raise
    except Superseded:
        logger.warning("Job %s was taken over by a later attempt.", job.pk)
    except InputError as error:
        attempt.fail(str(error))
    except Exception as error:
        logger.exception("Job %s failed.", job.pk)
        attempt.fail(f"{type(error).__name__}: {error}")
    else:
        if whole := whole_of(job):
            add_up_progress(whole)
        send(job.before.values_list("pk", flat=True))


@transaction.atomic
def claim(job_id: int) -> Job | None:
    ready = Job.objects.ready().filter(pk=job_id)
    if ready.update(state=Job.State.RUNNING, attempt=F("attempt") + 1, heartbeat_at=timezone.now()):
        return Job.objects.get(pk=job_id)
    return None


def fail(job: Job, error: str) -> None:
    Job.objects.filter(pk=job.pk).update(
        state=Job.State.FAILED, error=error, finished_at=timezone.now()
    )
    for part in parts_of(job).filter(state=Job.State.WAITING):
        fail(part, error)
    cause = error if whole_of(job) else f"It needs “{job.title}”, which failed."
    for dependant in job.before.filter(state=Job.State.WAITING):
        fail(dependant, cause)
