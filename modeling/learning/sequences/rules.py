"""Which sequences are allowed. Items are numbered, and item 0, the seed, opens every one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

import numpy as np

type Order = tuple[int, ...]

MOST_ITEMS = 100


@dataclass(frozen=True)
class Rules:
    seconds: Sequence[float]  # of each item
    owners: Sequence[int]  # No two items of one owner, such as an advertiser, may both play.
    rivals: Sequence[set[int]]  # those that may not be next to each item
    count: int | None = None
    shortest: float = 0
    longest: float = inf

    @classmethod
    def any_of(cls, items: int, count: int) -> Rules:
        return cls([0] * items, range(items), [set()] * items, count)

    def allow(self, order: Order) -> bool:
        return (
            self._is_full(len(order), sum(self.seconds[item] for item in order))
            and order[0] == 0
            and len({self.owners[item] for item in order}) == len(order)
            and not any(after in self.rivals[before] for before, after in pairwise(order))
        )

    def completed(self, start: Order, rng: np.random.Generator) -> Order | None:
        """`start`, and then random items that fit. None where those lead to a dead end."""
        order, owners = list(start), {self.owners[item] for item in start}
        total = sum(self.seconds[item] for item in start)
        shuffled = rng.permutation(len(self.seconds)).tolist()
        while not self._is_full(len(order), total):
            is_last = len(order) + 1 == self.count
            least, most = self.shortest - total if is_last else 0, self.longest - total
            fitting = (
                item
                for item in shuffled
                if least <= self.seconds[item] <= most
                and self.owners[item] not in owners
                and item not in self.rivals[order[-1]]
            )
            if len(order) >= (self.count or MOST_ITEMS) or (item := next(fitting, None)) is None:
                return None
            shuffled.remove(item)
            order.append(item)
            owners.add(self.owners[item])
            total += self.seconds[item]
        return tuple(order)

    def _is_full(self, items: int, seconds: float) -> bool:
        has_enough = items == self.count if self.count else 2 <= items <= MOST_ITEMS
        return has_enough and self.shortest <= seconds <= self.longest
