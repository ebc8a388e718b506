"""Whom the checks exclude. Run with -s for the figures in docs/checks.md.

People answer the product's layout and meet its verdicts; only storage is left out, for speed.
"""

from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from labels.planner.dry_run import stand_ins
from studies.checks.odds import random_pass_chance
from studies.designs import TEMPLATES
from studies.models import Study
from studies.simulation.people import Clicker, Honest, Truth
from studies.simulation.rehearsal import Rehearsal

PEOPLE = 2_000
ADS = range(1, 25)


class Block:
    def __init__(self, template="pairwise", **settings):
        design = TEMPLATES[template]
        self.study = Study(**design.settings, **settings)
        self.questions = [ask.question(self.study, 0) for ask in design.questions]
        for number, question in enumerate(self.questions, start=1):
            question.pk = number
        self.rehearsal = Rehearsal(self.study, stand_ins([len(ADS)]), self.questions)

    def honest(self, spread):
        questions = {question.key: question for question in self.questions}
        return lambda rng: Honest(rng, Truth({ad: rng.gauss(0, spread) for ad in ADS}, questions))

    def share_excluded(self, make_person):
        rng = Random(1)
        people = (make_person(rng) for _ in range(PEOPLE))
        return fmean(not self.rehearsal.sit(self.items(rng), each, rng).passed for each in people)

    def items(self, rng):
        if self.study.chained:
            ads = rng.sample(ADS, len(ADS))
            return [*pairwise(ads[:12]), *pairwise(ads[12:])]
        return [tuple(rng.sample(ADS, 1 + self.study.paired)) for _ in range(self.study.block_size)]


def measured(block, name):
    shares = {
        "random": block.share_excluded(Clicker),
        "same side": block.share_excluded(lambda rng: Clicker(rng, same_side=True)),
        "honest, ads alike": block.share_excluded(block.honest(0.35)),
        "honest, ads apart": block.share_excluded(block.honest(0.8)),
    }
    print(name, {who: f"{share:.1%}" for who, share in shares.items()})
    passing = random_pass_chance(block.study, block.questions, block.study.block_size)
    assert 1 - shares["random"] == pytest.approx(passing, abs=0.03)
    return shares


@pytest.mark.parametrize("template", [name for name in TEMPLATES if name != "challenger"])
def test_the_default_checks_stop_clickers_and_spare_honest_people(template):
    shares = measured(Block(template), template)

    assert min(shares["random"], shares["same side"]) >= 0.90
    assert max(shares["honest, ads alike"], shares["honest, ads apart"]) <= 0.05


def test_the_papers_checks_are_weaker_on_both_counts():
    shares = measured(Block(checks=Study.Checks.PAPER), "paper")

    assert shares["random"] == pytest.approx(0.75, abs=0.03)
    assert shares["honest, ads alike"] > 0.05
