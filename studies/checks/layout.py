"""One sitting's trials: the block's items in a fresh order, with checks hidden among them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random

from studies.models import Entry, Study, Trial
from studies.planning.chains import runs
from studies.planning.plan import Item

QUICK_OPTIONS = 4

Turn = list[Trial]  # Trials that stay together.


@dataclass
class History:
    """What this person has met before."""

    rated: set[int] = field(default_factory=set)
    gold: set[int] = field(default_factory=set)
    has_practised: bool = False


class Layout:
    def __init__(
        self, study: Study, entries: Collection[Entry], history: History, rng: Random
    ) -> None:
        self.study, self.history, self.rng = study, history, rng
        self.real = {entry.ad_id: entry for entry in entries if not entry.is_gold}
        self.gold = [entry for entry in entries if entry.is_gold]

    def trials(self, items: Sequence[Item]) -> list[Trial]:
        """Unsaved and numbered. A repeat is an empty place, filled when its turn comes."""
        items = [item for item in items if all(ad in self.real for ad in item)]
        counts = self.study.check_counts(len(items))
        chains = runs(items) if self.study.chained else [[item] for item in items]
        chains = self.rng.sample(chains, len(chains))

        # A quick question travels with the trial that it is about.
        turns = [[presenting(Trial.Kind.TEST, item)] for chain in chains for item in chain]
        for turn in self.rng.sample(turns, counts.quick):
            turn.append(self.quick_question(turn[0]))
        if self.study.chained:
            self.link_in(self.gold_for(items, counts.gold), turns)
        for _ in range(counts.instructed):
            turns.insert(self.rng.randint(1, len(turns)), [self.instructed_response()])
        if self.study.chained:
            turns += [[Trial(kind=Trial.Kind.REPEAT)] for _ in range(counts.repeats)]
        else:
            self.scatter(self.gold_for(items, counts.gold), counts.repeats, turns)
        if self.study.practice and not self.history.has_practised:
            turns.insert(0, [self.practice(items)])

        trials = [trial for turn in turns for trial in turn]
        for position, trial in enumerate(trials):
            trial.position = position
            trial.to_rate = self.unrated(trial)
        return trials

    def scatter(self, gold: Sequence[Entry], repeats: int, turns: list[Turn]) -> None:
        for each in gold:
            turns.insert(self.rng.randint(1, len(turns)), [self.gold_trial(each)])
        earliest_repeat = max(len(turns) - 2, min(len(turns), 3))
        for _ in range(repeats):
            turns.insert(
                self.rng.randint(earliest_repeat, len(turns)), [Trial(kind=Trial.Kind.REPEAT)]
            )

    def link_in(self, gold: Sequence[Entry], turns: list[Turn]) -> None:
        """A gold ad joins two chains, and meets both ends. With no gap left, it goes last."""
        for each in gold:
            pairs = [turn[0].ad_ids for turn in turns]
            gaps = [at for at in range(1, len(pairs)) if pairs[at - 1][1] != pairs[at][0]]
            at = self.rng.choice(gaps or [len(pairs)])
            before = pairs[at - 1][1]
            after = pairs[at][0] if gaps else next(ad for ad in pairs[0] if ad != before)
            links = [(before, each.ad_id), (each.ad_id, after)]
            turns[at:at] = [[presenting(Trial.Kind.GOLD, link)] for link in links]

    def unrated(self, trial: Trial) -> list[int]:
        """Checks follow the same rule as the rest, or their questions would give them away."""
        ads = [ad for ad in trial.ad_ids if ad not in self.history.rated]
        if trial.kind == Trial.Kind.TEST:
            self.history.rated.update(ads)
        elif trial.kind == Trial.Kind.GOLD and self.study.chained:
            # Its neighbours are asked about in their own trials, where the answers count.
            return [ad for ad in ads[-1:] if ad == trial.second_id and ad not in self.real]
        return ads if self.study.paired else trial.ad_ids

    def gold_for(self, items: Sequence[Item], count: int) -> list[Entry]:
        """New to this person if possible, and not a spoilt copy of an ad that they will judge."""
        advertisers = {self.real[ad].advertiser for item in items for ad in item} - {""}

        def drawbacks(gold: Entry) -> tuple[bool, bool, float]:
            met = gold.ad_id in self.history.gold
            return met, gold.advertiser in advertisers, self.rng.random()

        return (sorted(self.gold, key=drawbacks) * count)[:count]

    def gold_trial(self, gold: Entry) -> Trial:
        if not self.study.paired:
            return presenting(Trial.Kind.GOLD, (gold.ad_id,))

        def drawbacks(real: Entry) -> tuple[bool, bool, float]:
            same_advertiser = bool(gold.advertiser) and real.advertiser == gold.advertiser
            return real.category != gold.category, same_advertiser, self.rng.random()

        pair = [gold.ad_id, min(self.real.values(), key=drawbacks).ad_id]
        return presenting(Trial.Kind.GOLD, self.rng.sample(pair, 2))

    def practice(self, items: Sequence[Item]) -> Trial:
        """Ads from outside the block, where there are any."""
        in_block = {ad for item in items for ad in item}
        ads = sorted(self.real, key=lambda ad: (ad in in_block, self.rng.random()))
        return presenting(Trial.Kind.PRACTICE, ads[: 1 + self.study.paired])

    def quick_question(self, heard: Trial) -> Trial:
        """Which advertiser was that? Without four to offer, an instructed response."""
        asked = self.real[heard.ad_ids[-1]]
        beside = self.real[heard.ad_ids[0]].advertiser
        others = {entry.advertiser for entry in self.real.values()} - {"", asked.advertiser}
        if not asked.advertiser or len(others) < QUICK_OPTIONS - 1:
            return self.instructed_response()

        # The pair's other advertiser would test memory for order, not attention.
        wrong = sorted(sorted(others), key=lambda name: (name == beside, self.rng.random()))
        options = self.rng.sample([asked.advertiser, *wrong[: QUICK_OPTIONS - 1]], QUICK_OPTIONS)
        prompt = {"options": options, "right": asked.advertiser}
        return Trial(
            kind=Trial.Kind.QUICK, first_id=heard.first_id, second_id=heard.second_id, prompt=prompt
        )

    def instructed_response(self) -> Trial:
        options = [str(number) for number in self.rng.sample(range(11, 100), QUICK_OPTIONS)]
        prompt = {"options": options, "right": self.rng.choice(options)}
        return Trial(kind=Trial.Kind.INSTRUCTED, prompt=prompt)


def presenting(kind: str, ads: Sequence[int]) -> Trial:
    second = ads[1] if len(ads) > 1 else None
    return Trial(kind=kind, first_id=ads[0], second_id=second)
