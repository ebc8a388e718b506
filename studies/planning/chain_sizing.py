"""How large a plan of chains is, and how long it takes."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from studies.planning.chains import Pool, deal_chains, runs, shapes
from studies.planning.passes import pools_of
from studies.planning.sizing import PANEL_LOAD, Load, Size, Workload


class ChainWorkload(Workload):
    """Here `judgments` is the people for each ad, and `block_size` the ads in a block."""

    @cached_property
    def pools(self) -> list[Pool]:
        return list(pools_of(self.entries, 1).values())

    def items(self, size: Size) -> int:
        return self.blocks(size) * self.usual_load(size).items

    def judgments(self, size: Size) -> int:
        return self.items(size)

    def blocks(self, size: Size) -> int:
        pools = [replace(pool, people=size.judgments) for pool in self.pools]
        return sum(1 for _ in shapes(pools, size.block_size))

    def blocks_per_pass(self, size: Size) -> int:
        """As many as hold every ad once."""
        return math.ceil(self.blocks(size) / size.judgments)

    def load(self, block_size: int) -> Load:
        gold, rng = self.study.check_counts(1).gold, np.random.default_rng(0)
        block = next(deal_chains(self.pools, block_size, gold, rng), [])
        chains, repeats = len(runs(block)), self.study.check_counts(len(block)).repeats
        # A gold ad meets both its neighbours. Where it has no gap, one of them plays again.
        gold_plays = gold + max(gold - (chains - 1), 0)
        trials = len(block) + 2 * gold + repeats
        return Load(len(block), trials, len(block) + chains + gold_plays + 2 * repeats)

    def usual_load(self, size: Size) -> Load:
        return self.load(size.block_size)

    def size(self) -> Size:
        """Nobody takes more blocks than hold every ad once: their taste is then known."""
        study = self.study
        size = Size(study.judgments, None, study.block_size, study.blocks_each)
        if study.panel:
            size = self.for_panel(size, max(study.panel.members.count(), 1))
        return replace(size, blocks_each=self.sittings_each(size))

    def for_panel(self, size: Size, members: int) -> Size:
        size = replace(size, judgments=min(size.judgments, max(int(members * PANEL_LOAD), 1)))
        if not (minutes := self.study.minutes_each):
            return self.shared_out(size, members)
        size = self.filling(size, minutes * 60 - self.opening_seconds)
        while size.judgments > 1 and self.blocks(size) > members * size.blocks_each * PANEL_LOAD:
            size = replace(size, judgments=size.judgments - 1)
        return size
