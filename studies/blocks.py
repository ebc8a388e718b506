"""Who holds which block, and whose answers count.

Everything here that writes runs in a transaction that holds the study's lock. Two constraints back
it: a block has one lease and one counted participation at most.
"""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from studies.checks.judging import judge, voided_keys
from studies.checks.layout import History, Layout
from studies.leases import lease_end, participations, reservations
from studies.models import Block, Decision, Participant, Participation, Study, Trial
from studies.payments import REACHED_THE_END
from studies.signals import block_finished, results_changed

State = Participation.State


def locked(study: Study) -> Study:
    """The study afresh. Whoever also locks a participant does that first."""
    return Study.objects.select_for_update(no_key=True).get(pk=study.pk)


def unfilled(study: Study) -> QuerySet[Block]:
    counted = Participation.objects.filter(block=OuterRef("pk"), state=State.COUNTED)
    return study.blocks.filter(~Exists(counted), cancelled=False)


def unclaimed(study: Study) -> QuerySet[Block]:
    """Nobody has seen these, so their plan may still change."""
    return study.blocks.filter(participations=None, cancelled=False)


def paid(study: Study) -> int:
    """Whoever finished is paid, even if they then withdrew their answers."""
    withdrew = study.participants.filter(REACHED_THE_END, withdrawn_at__isnull=False)
    return participations(study).exclude(finished_at=None).count() + withdrew.count()


def paid_cap(study: Study) -> int:
    return study.paid_cap or 2 * study.blocks.count()


def block_for(study: Study, participant: Participant | None = None) -> Block | None:
    """The next block that is free for this person, or for a newcomer. It reserves nothing."""
    is_under_way = participant and not participant.outcome
    if not (study.is_running if is_under_way else study.state == Study.State.OPEN):
        return None
    reserved = reservations(study)
    if paid(study) + reserved.count() >= paid_cap(study):
        return None
    blocks = unfilled(study)
    if participant:
        blocks = blocks.exclude(number__in=participant.participations.values("block__number"))
    # Somebody whose lease ran out may only be slow, so their block is the last to be given away.
    begun = participations(study).filter(finished_at=None)
    unreserved = blocks.exclude(pk__in=reserved.values("block"))
    return (
        blocks.exclude(pk__in=begun.values("block")).first()
        or unreserved.alias(left=Max("participations__lease_ends_at")).order_by("left").first()
    )


def claim(study: Study, participant: Participant) -> Participation | None:
    if not (block := block_for(study, participant)):
        return None
    block.participations.filter(state=State.LEASED).update(state=State.LAPSED)
    voided = [key.removeprefix("gold:") for key in voided_keys(study)]
    entries = study.entries.filter(withdrawn=False).exclude(is_gold=True, ad__key__in=voided)
    rng = Random(f"{study.seed} {block} {block.participations.count()}")
    trials = Layout(study, list(entries.order_by("pk")), history(participant), rng).trials(
        block.items
    )
    return begin(participant, block, trials)


def history(participant: Participant) -> History:
    """A panel member's gold ads are remembered from study to study."""
    own = Q(participation__participant=participant)
    if participant.member_id:
        own |= Q(participation__participant__member=participant.member_id, kind=Trial.Kind.GOLD)
    met = History()
    for trial in Trial.objects.filter(own).select_related("participation"):
        met.has_practised |= trial.kind == Trial.Kind.PRACTICE
        if trial.kind == Trial.Kind.TEST and trial.participation.state == State.COUNTED:
            met.rated.update(trial.ad_ids)
        elif trial.kind == Trial.Kind.GOLD:
            met.gold.update(trial.ad_ids)
    return met


def begin(participant: Participant, block: Block | None, trials: Sequence[Trial]) -> Participation:
    ends = lease_end(participant.study, 0, has_answered=False)
    participation = participant.participations.create(block=block, lease_ends_at=ends)
    for trial in trials:
        trial.participation = participation
    Trial.objects.bulk_create(trials)
    return participation


def renew(study: Study, participation: Participation, until: datetime) -> None:
    """Extend a lease. One that was lost comes back if nobody else has the block by now."""
    row = Participation.objects.filter(pk=participation.pk)
    times = {"lease_ends_at": until, "answered_at": participation.answered_at}
    if row.filter(state=State.LEASED).update(**times):
        return
    study = locked(study)
    free = unfilled(study).exclude(pk__in=reservations(study).values("block"))
    if block := free.filter(participations=participation).first():
        block.participations.filter(state=State.LEASED).update(state=State.LAPSED)
    row.update(state=State.LEASED if block else State.LAPSED, **times)


def finish(study: Study, participation: Participation) -> None:
    study = locked(study)
    participation.finished_at = timezone.now()
    participation.save(update_fields=["finished_at", "answered_at"])
    if participation.block:
        judge(study, participation)
        settle(study, participation.block)
        follow_blocks(study)
        if study.is_running:
            block_finished.send(Study, study=study)


def settle(study: Study, block: Block) -> None:
    """The block counts its earliest finisher who passed. Any other who passed is surplus."""
    finished = list(block.participations.exclude(finished_at=None).order_by("finished_at", "pk"))
    passed = [each for each in finished if passes(study, each)]
    rows = block.participations.exclude(finished_at=None)
    rows.update(state=State.EXCLUDED)
    rows.filter(pk__in=[each.pk for each in passed[1:]]).update(state=State.SURPLUS)
    rows.filter(pk__in=[each.pk for each in passed[:1]]).update(state=State.COUNTED)


def passes(study: Study, participation: Participation) -> bool:
    if participation.ruling is not None:
        return participation.ruling
    return participation.points < study.excluding_points


def follow_blocks(study: Study, *, corrected: bool = False) -> None:
    """Finish, reopen or pause the study as its blocks now stand, and pass on any new results.

    New answers wait until it has ended. A correction outdates whatever results it has had.
    """
    if study.state != Study.State.CLOSED and study.source != Study.Source.IMPORTED:
        if not unfilled(study).exists():
            study.state, study.ended_at = Study.State.FINISHED, timezone.now()
        elif study.state == Study.State.FINISHED:
            study.state = Study.State.OPEN
        if study.state == Study.State.OPEN and paid(study) >= paid_cap(study):
            study.state = Study.State.PAUSED
            reason = f"It reached its cap of {paid_cap(study)} paid participations."
            study.decisions.create(action=Decision.Action.PAUSE, reason=reason)
        study.save(update_fields=["state", "ended_at"])
    if study.state in (Study.State.FINISHED, Study.State.CLOSED) or (corrected and study.ended_at):
        results_changed.send(Study, study=study)
