"""How much of the plan is done, and how many more people it will take."""

import math
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from studies.blocks import paid, paid_cap, unfilled
from studies.leases import live_leases, participations
from studies.models import Participation, Study
from studies.payments import REACHED_THE_END
from studies.visits.members import is_stuck

State = Participation.State

# The researcher's expected exclusions weigh as much as this many finishers.
EXPECTATION_WEIGHT = 10


class CategoryProgress(NamedTuple):
    name: str
    done: int
    planned: int


class Progress:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.unfilled = unfilled(study).count()
        self.filled = participations(study).filter(state=State.COUNTED).count()
        self.blocks = self.filled + self.unfilled
        self.in_progress = live_leases(study).count()

    @cached_property
    def paid(self) -> int:
        return paid(self.study)

    @cached_property
    def paid_cap(self) -> int:
        return paid_cap(self.study)

    @cached_property
    def excluded(self) -> int:
        return participations(self.study).filter(state=State.EXCLUDED).count()

    @property
    def pass_rate(self) -> float:
        expected = 1 - self.study.expected_exclusions / 100
        passed = self.filled + EXPECTATION_WEIGHT * expected
        return passed / (self.filled + self.excluded + EXPECTATION_WEIGHT)

    @property
    def places_to_add(self) -> int:
        """Recruiter places beyond those used. Whoever is excluded uses one up too."""
        each = min(self.study.blocks_each, max(self.blocks / self.study.judgments, 1))
        return math.ceil(round(self.unfilled / each / self.pass_rate, 6))

    @property
    def places_used(self) -> int:
        finished = REACHED_THE_END | Q(participations__finished_at__isnull=False)
        return self.study.participants.filter(finished, preview=False).distinct().count()

    @property
    def is_stuck(self) -> bool:
        return is_stuck(self.study)

    @property
    def will_reach_cap(self) -> bool:
        return self.paid + self.unfilled / self.pass_rate > self.paid_cap

    def summary(self) -> dict[str, int]:
        counts = ["blocks", "filled", "in_progress", "excluded", "paid", "places_to_add"]
        return {name: getattr(self, name) for name in counts}

    def by_category(self) -> list[CategoryProgress]:
        """Verified judgments, against those planned."""
        categories = dict(self.study.entries.filter(withdrawn=False).values_list("ad", "category"))
        waiting = set(unfilled(self.study).values_list("pk", flat=True))
        planned: Counter[str] = Counter()
        done: Counter[str] = Counter()
        dropped = self.study.blocks.filter(cancelled=True).exclude(participations__state="counted")
        for block, items in self.study.blocks.exclude(pk__in=dropped).values_list("pk", "items"):
            names = [categories[item[0]] for item in items if all(ad in categories for ad in item)]
            planned.update(names)
            done.update([] if block in waiting else names)
        return [CategoryProgress(name, done[name], planned[name]) for name in sorted(planned)]
