"""Previewing and opening a draft: the requests, and the transaction that freezes it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.models import Job
from studies.anchors import origin_of
from studies.blocks import locked
from studies.models import Block, Decision, Entry, Study
from studies.planning.forecast import Forecast
from studies.planning.obstacles import blockers
from studies.planning.passes import Pass, opening_passes

OPENING_JOB = "studies.preparing.open_study"
PREVIEW_JOB = "studies.preparing.make_preview"


@transaction.atomic
def queue_opening(study: Study, by: User | None = None) -> Job:
    """Its ads must first be encoded and its gold ads made, so a job opens it."""
    study = locked(study)
    if job := opening_job(study):
        return job
    ready_forecast(study)
    title, user_id = f"Open {study.name}", by.pk if by else None
    return enqueue(OPENING_JOB, title=title, subject=study, study_id=study.pk, user_id=user_id)


def opening_job(study: Study) -> Job | None:
    return Job.objects.about(study).unfinished().filter(function=OPENING_JOB).first()


def is_editable(study: Study) -> bool:
    return study.is_draft and not opening_job(study)


def queue_preview(study: Study) -> Job:
    if study.is_draft:
        ready_forecast(study)
    return enqueue(PREVIEW_JOB, title=f"Prepare a preview of {study.name}", study_id=study.pk)


def ready_forecast(study: Study) -> Forecast:
    if not study.is_draft:
        raise InputError(f"“{study}” has been opened already.")
    forecast = Forecast(study)
    if causes := blockers(forecast):
        raise InputError(" ".join(causes))
    return forecast


def freeze(forecast: Forecast, gold: Sequence[Entry], user_id: int | None) -> None:
    """Store the entries and the plan, and let people in. Call it inside a transaction."""
    study = locked(forecast.study)
    for name, value in asdict(forecast.size).items():
        study.size_asked[name] = getattr(study, name)
        setattr(study, name, value)
    study.state, study.opened_at = Study.State.OPEN, timezone.now()
    study.against = origin_of(study)
    study.save()
    study.participants.all().delete()  # Previews of the draft.
    Entry.objects.bulk_create([*forecast.entries, *gold])
    add_passes(study, opening_passes(study, forecast.entries))
    study.decisions.create(action=Decision.Action.OPEN, by_id=user_id)


def add_passes(study: Study, passes: Iterable[Pass]) -> None:
    earlier = study.blocks.aggregate(
        passes=Max("pass_number", default=0), number=Max("number", default=0)
    )
    # Blocks of one number hold the same pairs, so nobody takes two. Chains are all different.
    first_number = 1 + earlier["number"] * study.chained
    for pass_number, blocks in enumerate(passes, start=earlier["passes"] + 1):
        Block.objects.bulk_create(
            Block(study=study, pass_number=pass_number, number=number, items=items)
            for number, items in enumerate(blocks, start=first_number)
        )
