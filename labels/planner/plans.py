"""The plans worth comparing for a draft. This module is light enough for the web process."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.models import Job
from studies.blocks import locked
from studies.designs import TEMPLATES
from studies.drafts import change_template
from studies.models import Question, Study
from studies.opening import is_editable
from studies.planning.forecast import Forecast

PLANNER_JOB = "labels.planner.job.simulate_plans"
# How often each plan has an ad heard. The paper's plan for 24 ads has 69.
HEARINGS = (8, 16, 32, 48, 69)
# Accuracy depends on how often each ad is heard, and hardly on how many there are beyond this.
MOST_ADS = 100
PLAN_SETTINGS = ("chained", "judgments", "opponents", "block_size", "repeats")
CHECK_SETTINGS = (
    "checks",
    "gold_checks",
    "quick_questions",
    "instructed",
    "same_answer",
    "threshold",
)

Settings = dict[str, Any]


@dataclass(frozen=True)
class Planner:
    forecast: Forecast

    @property
    def obstacle(self) -> str:
        """Why there are no plans to compare, if so."""
        study = self.forecast.study
        if not study.is_draft:
            return f"“{study}” has been opened, so its plan is fixed."
        if study.panel_id:
            return "A panel's members and minutes decide its plan."
        if study.is_challenge:
            return "A challenge has one plan, and stops when it has its answer."
        if not (study.paired and self.preference and self.sizes):
            return (
                "Plans are compared for a study that has pairs of ads, and asks for a preference."
            )
        return ""

    @property
    def sizes(self) -> list[int]:
        return sorted(Counter(entry.category for entry in self.forecast.entries).values())

    @property
    def preference(self) -> Question | None:
        return next((q for q in self.forecast.questions if q.kind in Question.PREFERENCES), None)

    @property
    def current(self) -> Settings:
        study = self.forecast.study
        settings = {name: getattr(study, name) for name in PLAN_SETTINGS}
        return settings | {"opponents": None if study.chained else study.opponents}

    def plans(self) -> list[Settings]:
        """Each keeps the draft's block size and repeats if it is of the draft's kind."""
        others = self.sizes[-1] - 1
        sizes = [
            {"chained": False, "judgments": 1, "opponents": hearings}
            if hearings < others
            else {"chained": False, "judgments": round(hearings / others), "opponents": None}
            for hearings in HEARINGS
        ]
        sizes += [{"chained": True, "judgments": each, "opponents": None} for each in HEARINGS]
        plans = [self.usual(size["chained"]) | size for size in sizes]
        is_too_large = others >= MOST_ADS and not (
            self.current["chained"] or self.current["opponents"]
        )
        plans += [] if is_too_large else [self.current]
        return [plan for at, plan in enumerate(plans) if plan not in plans[:at]]

    def usual(self, chained: Any) -> Settings:
        if chained == self.forecast.study.chained:
            return self.current
        fresh = Study(**TEMPLATES[template_for(chained)].settings)
        return {name: getattr(fresh, name) for name in PLAN_SETTINGS}

    def design(self) -> Settings:
        """All that the accuracy depends on. Drafts that share it share the simulation."""
        study, sizes = self.forecast.study, self.sizes
        # Of many categories, some from each part of the range of sizes stand for them all.
        step = -(-sum(min(size, MOST_ADS) for size in sizes) // (2 * MOST_ADS))
        return {
            "sizes": [min(size, MOST_ADS) for size in sizes[::-1][::step]],
            "checks": {name: getattr(study, name) for name in CHECK_SETTINGS},
            "kind": self.preference and self.preference.kind,
            "careless": study.expected_exclusions / 100,
            "plans": self.plans(),
        }

    def queue(self) -> Job:
        """The job that simulates the plans, which may be done already."""
        if self.obstacle:
            raise InputError(self.obstacle)
        design = self.design()
        earlier = Job.objects.filter(function=PLANNER_JOB, arguments=design).last()
        return earlier or enqueue(PLANNER_JOB, title="Simulate the plans", slow=True, **design)


def template_for(chained: Any) -> str:
    return "economy" if chained else "pairwise"


@transaction.atomic
def adopt_plan(study: Study, settings: Settings) -> None:
    study = locked(study)
    if not is_editable(study):
        raise InputError(f"“{study}” has been opened, so its plan is fixed.")
    if settings["chained"] != study.chained:
        change_template(study, template_for(settings["chained"]))
    vars(study).update(settings)
    study.save()
