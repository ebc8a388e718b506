"""Pausing, resuming, closing and topping up an opened study. Each is logged."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from adjury.errors import InputError
from studies.blocks import follow_blocks, locked, paid, paid_cap
from studies.corrections import cancel_empty_blocks
from studies.models import Decision, Study
from studies.opening import add_passes
from studies.planning.passes import topping_up

State = Study.State


@transaction.atomic
def pause(study: Study, by: User | None = None) -> None:
    """Nobody new gets in. Whoever has started may finish."""
    move(locked(study), [State.OPEN], State.PAUSED, Decision.Action.PAUSE, by)


@transaction.atomic
def resume(study: Study, by: User | None = None) -> None:
    study = locked(study)
    if paid(study) >= paid_cap(study):
        raise InputError(
            f"It is at its cap of {paid_cap(study)} paid participations. See why so many were "
            "excluded, then raise the cap in its settings."
        )
    move(study, [State.PAUSED, State.CLOSED], State.OPEN, Decision.Action.RESUME, by)
    follow_blocks(study)


@transaction.atomic
def close(study: Study, by: User | None = None) -> None:
    """End it early, and analyse what there is."""
    study = locked(study)
    study.ended_at = timezone.now()
    move(study, [State.OPEN, State.PAUSED], State.CLOSED, Decision.Action.CLOSE, by)
    follow_blocks(study)


@transaction.atomic
def top_up(study: Study, by: User | None = None) -> None:
    study = locked(study)
    if not study.blocks.exists():
        raise InputError("Only a study that was opened here can be topped up.")
    if study.panel and study.panel.members.count() <= study.judgments:
        raise InputError("Another judgment of everything needs another member on the panel.")
    people, blocks = topping_up(study)
    study.judgments += people
    add_passes(study, [blocks])
    cancel_empty_blocks(study)
    move(study, State.values, State.OPEN, Decision.Action.TOP_UP, by)
    follow_blocks(study)


def move(study: Study, start: list, end: str, action: str, by: User | None) -> None:
    if study.state not in start:
        raise InputError(f"That cannot be done while it is {study.get_state_display().lower()}.")
    study.state = end
    study.save()
    study.decisions.create(action=action, by=by)
