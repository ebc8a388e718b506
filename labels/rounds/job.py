from itertools import islice

import pandas as pd

from adjury.jobs import Attempt
from labels.rounds.goals import Goal
from labels.rounds.queueing import round_due, verified_blocks
from labels.rounds.steering import steer
from studies import frames
from studies.blocks import follow_blocks, locked, unclaimed, unfilled
from studies.corrections import cancel_empty_blocks
from studies.models import Block, Decision, Study, Trial
from studies.planning.passes import Pass, chain_blocks, pools_of


def take_stock(attempt: Attempt, study_id: int) -> None:
    """Rank the verified answers, then stop the study or plan its unclaimed blocks again."""
    study = Study.objects.filter(pk=study_id).first()
    if not (study and (number := round_due(study))):
        return
    verified, answers, last = verified_blocks(study), answers_by_id(study), study.rounds.last()
    if answers.empty:
        return
    claimed = study.blocks.filter(cancelled=False).exclude(pk__in=unclaimed(study))
    steering = steer(
        answers,
        pools_of(study.entries.filter(withdrawn=False).order_by("pk"), study.judgments),
        claimed.values_list("items", flat=True),
        Goal.of(study),
        adaptive=study.adaptive,
        settled=last.settled if last else (),
    )
    blocks = chain_blocks(study, steering.pools, f"round {number}")
    planned = list(islice(blocks, unclaimed(study).count()))

    with attempt.publishing():
        study = locked(study)
        if not round_due(study) or study.rounds.filter(number__gte=number).exists():
            return
        replaced = cancelled = 0
        if not steering.pools:
            cancelled = stop(study)
        elif study.adaptive or steering.settled:
            replaced, cancelled = replace_unclaimed(study, planned)
            cancel_empty_blocks(study)  # An ad may have been withdrawn meanwhile.
        study.rounds.create(
            number=number,
            verified=verified,
            widest=steering.widest,
            settled=steering.settled,
            replaced=replaced,
            cancelled=cancelled,
        )
        follow_blocks(study)


def answers_by_id(study: Study) -> pd.DataFrame:
    answers = frames.comparisons(study)
    answers = answers[answers["verified"] & (answers["kind"] == Trial.Kind.TEST)]
    ids = frames.ads(study).set_index("ad")["ad_id"]
    sides = {side: answers[side].map(ids) for side in ("first", "second")}
    return answers.assign(rater=answers["participant"], **sides)


def stop(study: Study) -> int:
    """Whoever is under way may finish: they are paid, and their answers count."""
    cancelled = Block.objects.filter(pk__in=unfilled(study)).update(cancelled=True)
    planned = study.blocks.count()
    reason = f"The study met its goal early, and cancelled {cancelled:,} of its {planned:,} blocks."
    study.decisions.create(action=Decision.Action.STOP, reason=reason)
    return cancelled


def replace_unclaimed(study: Study, planned: Pass) -> tuple[int, int]:
    blocks = list(unclaimed(study))
    for block, items in zip(blocks, planned, strict=False):
        block.items = items
    for block in (spare := blocks[len(planned) :]):
        block.cancelled = True
    # An upsert, which for thousands of rows is far quicker than `bulk_update`.
    Block.objects.bulk_create(
        blocks, update_conflicts=True, unique_fields=["id"], update_fields=["items", "cancelled"]
    )
    return len(blocks) - len(spare), len(spare)
