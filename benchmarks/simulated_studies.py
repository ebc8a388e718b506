"""Studies in memory, through the product's own planning, checks, rounds and ranking."""

import os
from dataclasses import replace
from functools import cache
from random import Random

import django
import numpy as np
import pandas as pd

lazy from labels.planner.dry_run import DryRun, random_quality, stand_ins
lazy from labels.stats.ranking import rank
lazy from studies.designs import TEMPLATES
lazy from studies.models import Study
lazy from studies.simulation.people import CLEAR_DIFFERENCE, NOISE, TASTE

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

CARELESS = 0.15
# The plans were designed on smaller seeds than these.
FIRST_SEED = 10_000
POPULATION = 200_000


def run_study(
    template: str,
    quality: tuple[float, ...],
    seed: int,
    *,
    graded: bool = True,
    at_once: int = 1,
    anchors: int = 0,
    **settings: object,
) -> DryRun:
    """The first `anchors` of the ads are anchors, and the very first is the ad to beat."""
    design = TEMPLATES[template]
    study = Study(seed=seed, template=template, **{**design.settings, **settings})
    ask = design.questions[0] if graded else replace(design.questions[0], kind="preference")
    question = ask.question(study, 0)
    question.pk = 1
    entries = stand_ins([len(quality)])
    for place, entry in enumerate(entries[:anchors]):
        entry.anchor = place
    return DryRun(study, entries, [question], dict(enumerate(quality, 1)), CARELESS).fill(at_once)


def true_quality(ads: int, spread: float, seed: int) -> tuple[float, ...]:
    return tuple(random_quality(stand_ins([ads]), spread, Random(f"quality {seed}")).values())


@cache
def population_scores(quality: tuple[float, ...]) -> pd.Series:
    """What intervals should hold: the textbook fit to separate pairs, each from a new person."""
    rng, ads = np.random.default_rng(0), len(quality)
    first = rng.integers(ads, size=POPULATION)
    second = (first + rng.integers(1, ads, size=POPULATION)) % ads
    noise = rng.normal(0, np.hypot(np.sqrt(2) * TASTE, NOISE), POPULATION)
    lead = np.take(quality, first) - np.take(quality, second) + noise
    answers = {"outcome": np.sign(lead), "strength": 1 + (np.abs(lead) > CLEAR_DIFFERENCE)}
    frame = pd.DataFrame({"first": first + 1, "second": second + 1, **answers})
    return rank(frame, plain=True).items.set_index("item")["score"]


def holds(ranking: pd.DataFrame, quality: tuple[float, ...]) -> pd.Series:
    """For each ad, best first, whether its interval holds the population's score."""
    truth = ranking["item"].map(population_scores(quality))
    return truth.between(ranking["low"], ranking["high"])
