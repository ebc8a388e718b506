"""What a draft would take in people, minutes and money."""

import math
from copy import copy
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from studies.checks.odds import random_pass_chance
from studies.models import Study
from studies.planning.chain_sizing import ChainWorkload
from studies.planning.sizing import Workload
from studies.selection import chosen_ads, entries_for

CENT = Decimal("0.01")


class Forecast:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.ads = chosen_ads(study)
        self.entries = entries_for(study, self.ads)
        self.questions = list(study.questions.all())
        self.work_out()

    def changed(self, **settings: Any) -> Forecast:
        """Of the same ads under another plan. Nothing is saved."""
        other = copy(self)
        other.study = with_settings(self.study, settings)
        other.work_out()
        return other

    def work_out(self) -> None:
        study = self.study
        workload = (ChainWorkload if study.chained else Workload)(
            study, self.entries, self.questions
        )
        self.size = size = workload.size()
        self.categories = len(workload.category_sizes)
        self.items = workload.items(size)
        self.judgments = workload.judgments(size)
        self.blocks = workload.blocks(size)
        load = workload.usual_load(size)
        self.plays = self.blocks * load.plays
        self.sittings_each = workload.sittings_each(size)
        self.minutes_each = math.ceil(workload.minutes_each(size))
        self.members = study.panel.members.count() if study.panel else 0
        self.verified_people = math.ceil(self.blocks / self.sittings_each)
        self.people = self.members or people_to_recruit(study, self.verified_people)
        self.pass_chance = random_pass_chance(study, self.questions, load.items)

    @property
    def sized_study(self) -> Study:
        """With the size that it will open at."""
        return with_settings(self.study, asdict(self.size))

    @property
    def to_beat(self) -> list[str]:
        return [entry.ad.key for entry in self.entries if entry.anchor == 0]

    @property
    def has_spare_members(self) -> bool:
        has_spare_time = self.members * self.sittings_each > self.blocks
        return has_spare_time and self.members > self.size.judgments

    @property
    def reward(self) -> Decimal:
        return (self.study.hourly_rate * self.minutes_each / 60).quantize(CENT)

    @property
    def cost(self) -> Decimal:
        """Excluded people are paid too. Only those who pass get the bonus."""
        pay = self.people * self.reward + self.blocks * self.study.bonus
        return (pay * (1 + self.study.fee / 100)).quantize(CENT)

    def summary(self) -> dict[str, float]:
        return {
            "ads": len(self.entries),
            "pairs": self.items if self.study.paired else 0,
            "blocks": self.blocks,
            "plays": self.plays,
            "people": self.people,
            "minutes_each": self.minutes_each,
            "cost": float(self.cost),
            "random_pass_chance": self.pass_chance,
        }


def with_settings(study: Study, settings: dict[str, Any]) -> Study:
    changed = copy(study)
    vars(changed).update(settings)
    return changed


def people_to_recruit(study: Study, verified: int) -> int:
    return math.ceil(verified * 100 / (100 - study.expected_exclusions))
