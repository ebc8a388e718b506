"""A whole study in memory: the plan, the sittings, the checks, the rounds and the ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from labels.rounds.goals import Goal, has_rounds, rounds_over
from labels.rounds.steering import steer
from labels.stats.ranking import rank
from labels.stats.ranking.comparisons import Comparisons
from labels.stats.ranking.scores import fit_scores, refined
from studies.models import Ad, Entry, Question, Study
from studies.planning.passes import chain_blocks, opening_passes, pools_of
from studies.planning.plan import Item
from studies.simulation.people import Truth, someone
from studies.simulation.rehearsal import Rehearsal

# The deviation of ads' true quality. One person's taste for an ad has 0.6.
ALIKE, APART = 0.35, 0.8
# Checks that nobody can pass would otherwise be tried for ever.
MOST_TRIES = 20


def stand_ins(sizes: Sequence[int]) -> list[Entry]:
    """Categories of so many ads, each from another advertiser, and then a gold ad."""
    categories = [str(at) for at, size in enumerate(sizes) for _ in range(size)]
    entries = [
        Entry(ad=Ad(pk=ad, key=str(ad)), category=category, advertiser=str(ad))
        for ad, category in enumerate([*categories, "0"], start=1)
    ]
    entries[-1].is_gold = True
    return entries


def random_quality(entries: Sequence[Entry], spread: float, rng: Random) -> dict[int, float]:
    return {entry.ad_id: rng.gauss(0, spread) for entry in entries if not entry.is_gold}


@dataclass
class DryRun:
    """`plays` and `people` are all that were paid for, the excluded too."""

    study: Study
    entries: Sequence[Entry]
    questions: Sequence[Question]
    quality: Mapping[int, float]
    careless: float
    plays: int = 0
    people: int = 0

    def __post_init__(self) -> None:
        self.rng = Random(self.study.seed)
        self.rehearsal = Rehearsal(self.study, self.entries, self.questions)
        self.categories = {entry.ad_id: entry.category for entry in self.entries}
        self.rows: list[tuple] = []

    def fill(self, at_once: int = 1) -> DryRun:
        """`at_once` people hold a block at a time, and a round cannot change those blocks."""
        study, goal = self.study, Goal.of(self.study)
        blocks = [block for each in opening_passes(study, self.entries) for block in each]
        pools = pools_of(self.entries, study.judgments)
        verified, rounds, settled = 0, 0, list[str]()
        while verified < len(blocks):
            self.verify(blocks[verified])
            verified += 1
            claimed, over = verified + at_once - 1, rounds_over(verified, len(blocks))
            if has_rounds(study) and over > rounds and claimed < len(blocks):
                rounds, kept = over, blocks[:claimed]
                steering = steer(
                    self.answers, pools, kept, goal, adaptive=study.adaptive, settled=settled
                )
                if (settled := steering.settled) or study.adaptive:
                    again = chain_blocks(study, steering.pools, f"round {rounds}")
                    blocks = kept + list(islice(again, len(blocks) - claimed))
        return self

    def verify(self, block: Sequence[Item]) -> None:
        for _ in range(MOST_TRIES):
            person = someone(self.rng, Truth(self.quality, {}), self.careless)
            sat = self.rehearsal.sit(block, person, self.rng)
            self.plays, self.people = self.plays + sat.plays, self.people + 1
            if sat.passed:
                self.rows += [(*row, self.people) for row in sat.comparisons]
                return

    @property
    def answers(self) -> pd.DataFrame:
        answers = pd.DataFrame(
            self.rows, columns=["first", "second", "outcome", "strength", "rater"]
        )
        return answers.assign(category=answers["first"].map(self.categories))

    def ranking(self) -> pd.DataFrame:
        """The report's table of ads, with each one's true `quality`."""
        items = rank(self.answers, level=Goal.of(self.study).level).items
        return items.assign(quality=items["item"].map(self.quality))

    def kendalls_tau(self) -> float:
        """Of the ranking against the truth, within categories, and averaged over the ads."""
        comparisons = Comparisons.from_frame(self.answers)
        ads, scores = comparisons.items, refined(fit_scores(comparisons, plain=False)).parameters
        truth = ads["item"].map(self.quality).to_numpy()
        categories = ads.groupby("category").indices.values()
        taus = [kendalltau(scores[its], truth[its]).statistic for its in categories]
        return float(np.average(np.nan_to_num(taus), weights=list(map(len, categories))))
