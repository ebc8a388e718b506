"""A study's blocks, pass by pass. Chains are all in one pass, and a top-up adds another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np

from studies.models import Entry, Study
from studies.planning.chains import Pool, deal_chains
from studies.planning.plan import Item, deal, next_pass, pairs_within

Pass = list[list[Item]]

TOP_UP_SHARE = 0.25


def opening_passes(study: Study, entries: Iterable[Entry]) -> Iterator[Pass]:
    pools, rng = pools_of(entries, study.judgments), Random(study.seed)
    if study.chained:
        yield list(chain_blocks(study, pools.values(), "opening"))
        return
    if study.paired:
        items = [p for pool in pools.values() for p in pairs_within(pool.ads, study.opponents, rng)]
    else:
        items = [(ad,) for pool in pools.values() for ad in pool.ads]
    blocks = deal(items, study.block_size, rng)
    yield blocks
    for number in range(2, study.judgments + 1):
        yield (blocks := pass_after(study, blocks, number))


def topping_up(study: Study) -> tuple[int, Pass]:
    """How many more people a top-up gives each pair or ad, and the blocks that it takes."""
    if study.chained:
        people = 1 if study.panel_id else math.ceil(TOP_UP_SHARE * study.judgments)
        pools = pools_of(study.entries.filter(withdrawn=False).order_by("pk"), people)
        return people, list(chain_blocks(study, pools.values(), f"top-up {study.judgments}"))
    last = [block.items for block in study.blocks.filter(pass_number=study.judgments)]
    return 1, last and pass_after(study, last, study.judgments + 1)


def pass_after(study: Study, blocks: Pass, number: int) -> Pass:
    # Where a person takes several blocks, all passes share them: a number says what was heard.
    deal_again = study.blocks_each == 1 and not study.panel_id
    return next_pass(blocks, deal_again=deal_again, rng=Random(f"{study.seed} {number}"))


def chain_blocks(study: Study, pools: Iterable[Pool], occasion: str) -> Iterator[list[Item]]:
    rng = np.random.default_rng([study.seed, *occasion.encode()])
    return deal_chains(list(pools), study.block_size, study.check_counts(1).gold, rng)


def pools_of(entries: Iterable[Entry], people: int) -> dict[str, Pool]:
    categories = defaultdict(list)
    for entry in entries:
        if not entry.is_gold:
            categories[entry.category].append(entry)
    return {name: pool_of(its, people) for name, its in categories.items()}


def pool_of(entries: list[Entry], people: int) -> Pool:
    anchors = {entry.anchor: entry.ad_id for entry in entries if entry.anchor is not None}
    return Pool([entry.ad_id for entry in entries], people, list(anchors.values()), anchors.get(0))
