"""A round is queued by name when enough blocks are verified, so participants never wait for it."""

from typing import Any

from django.dispatch import receiver

from adjury.jobs import enqueue
from labels.rounds.goals import has_rounds, rounds_over
from studies.blocks import unfilled
from studies.leases import participations
from studies.models import Decision, Participation, Study
from studies.signals import block_finished

ROUND_JOB = "labels.rounds.job.take_stock"


@receiver(block_finished)
def queue_round(study: Study, **_: Any) -> None:
    if round_due(study):
        enqueue(
            ROUND_JOB, title=f"Plan the next round of {study}", subject=study, study_id=study.pk
        )


def round_due(study: Study) -> int | None:
    """Its number, if one is."""
    if not (study.is_running and has_rounds(study)):
        return None
    # Whoever tops up a study that has ended wants those answers.
    final = [Decision.Action.STOP, *[Decision.Action.TOP_UP] * bool(study.ended_at)]
    if study.decisions.filter(action__in=final).exists():
        return None
    verified = verified_blocks(study)
    number = rounds_over(verified, verified + unfilled(study).count() or 1)
    return number if number and not study.rounds.filter(number__gte=number).exists() else None


def verified_blocks(study: Study) -> int:
    return participations(study).filter(state=Participation.State.COUNTED).count()
