"""How large a plan is and how long it takes, and the largest that a panel has time for."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from studies.models import Entry, Question, Study
from studies.planning.plan import count_pairs

# Guesses at a person's pace, in seconds. The overview shows the measured times once there are any.
SECONDS_TO_ANSWER = {"choices": 6, "text": 20, "voice": 25}
SECONDS_TO_CHOOSE = 4
SECONDS_BEFORE_TRIALS = 75
SECONDS_OF_HEADPHONE_TEST = 60

# Some of a panel will be away or fail a check, so its plan leaves room.
PANEL_LOAD = 0.85
# With fewer, a ranking gains more from new opponents than from asking again.
ENOUGH_OPPONENTS = 6


@dataclass(frozen=True)
class Size:
    """The settings of a study that decide how much work it is."""

    judgments: int
    opponents: int | None
    block_size: int
    blocks_each: int


class Load(NamedTuple):
    """What one block holds. Trials and plays include the checks'."""

    items: int
    trials: int
    plays: int


class Workload:
    def __init__(
        self, study: Study, entries: Sequence[Entry], questions: Sequence[Question]
    ) -> None:
        self.study, self.entries = study, entries
        self.category_sizes = list(Counter(entry.category for entry in entries).values())
        durations = [entry.ad.media.duration for entry in entries if entry.ad.media]
        self.per_play = fmean(durations or [0]) + answering_seconds(questions, Question.About.AD)
        self.per_pair = study.paired * answering_seconds(questions, Question.About.PAIR)
        self.opening_seconds = (
            SECONDS_BEFORE_TRIALS
            + answering_seconds(questions, Question.About.PARTICIPANT)
            + answering_seconds(questions, Question.About.INSTRUCTIONS)
            + study.headphone_test * SECONDS_OF_HEADPHONE_TEST
            + study.practice * ((1 + study.paired) * self.per_play + self.per_pair)
        )

    def items(self, size: Size) -> int:
        if self.study.paired:
            return count_pairs(self.category_sizes, size.opponents)
        return sum(self.category_sizes)

    def judgments(self, size: Size) -> int:
        return self.items(size) * size.judgments

    def blocks_per_pass(self, size: Size) -> int:
        return math.ceil(self.items(size) / size.block_size)

    def blocks(self, size: Size) -> int:
        return size.judgments * self.blocks_per_pass(size)

    def load(self, block_size: int) -> Load:
        checks = self.study.check_counts(block_size)
        trials = block_size + checks.gold + checks.repeats
        return Load(block_size, trials, trials * (1 + self.study.paired))

    def usual_load(self, size: Size) -> Load:
        return self.load(math.ceil(self.items(size) / max(self.blocks_per_pass(size), 1)))

    def sittings_each(self, size: Size) -> int:
        return max(min(size.blocks_each, self.blocks_per_pass(size)), 1)

    def block_seconds(self, load: Load) -> float:
        checks = self.study.check_counts(load.items)
        prompts = (checks.quick + checks.instructed) * SECONDS_TO_CHOOSE
        return max(load.plays * self.per_play + load.trials * self.per_pair + prompts, 1)

    def minutes_each(self, size: Size) -> float:
        sitting = self.block_seconds(self.usual_load(size))
        return (self.opening_seconds + self.sittings_each(size) * sitting) / 60

    def size(self) -> Size:
        """As set, unless a panel's minutes decide it."""
        study = self.study
        size = Size(study.judgments, study.opponents, study.block_size, study.blocks_each)
        if not study.panel:
            return size
        members = max(study.panel.members.count(), 1)
        if study.minutes_each:
            return self.fitted(size, members, study.minutes_each * 60 - self.opening_seconds)
        return self.shared_out(size, members)

    def shared_out(self, size: Size, members: int) -> Size:
        fair_share = math.ceil(self.blocks(size) / (members * PANEL_LOAD))
        return replace(size, blocks_each=max(size.blocks_each, fair_share))

    def fitted(self, size: Size, members: int, seconds: float) -> Size:
        size = self.filling(size, seconds)
        room = max(members * size.blocks_each * PANEL_LOAD, 1)
        largest = max(self.category_sizes, default=2) - 1
        most = min(size.opponents or largest, largest) if self.study.paired else 2
        for judgments in range(min(size.judgments, max(members - 1, 1)), 0, -1):
            fewest = 2 if judgments == 1 else ENOUGH_OPPONENTS
            for opponents in range(most, min(fewest, most) - 1, -1):
                sparse = opponents if self.study.paired and opponents < largest else None
                size = replace(size, judgments=judgments, opponents=sparse)
                if self.blocks(size) <= room:
                    return size
        return size

    def filling(self, size: Size, seconds: float) -> Size:
        """The blocks, and how many of them, that get the most items into one person's time."""
        loads = {each: self.load(each) for each in range(size.block_size, 0, -1)}
        choices = [
            replace(size, block_size=each, blocks_each=int(seconds // self.block_seconds(load)))
            for each, load in loads.items()
        ]
        best = max(choices, key=lambda each: loads[each.block_size].items * each.blocks_each)
        return best if best.blocks_each > 0 else replace(size, block_size=1, blocks_each=1)


def answering_seconds(questions: Sequence[Question], about: str) -> float:
    asked = (question for question in questions if question.about == about)
    return sum(SECONDS_TO_ANSWER.get(question.kind, SECONDS_TO_CHOOSE) for question in asked)
