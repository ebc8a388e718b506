"""Random sequences, and small random changes to one, that keep to the rules."""

import random

import numpy as np

from adjury.errors import InputError
from modeling.learning.sequences.rules import Order, Rules

TRIES_TO_START, TRIES = 2000, 12


class NoOrder(InputError):
    pass


class Moves:
    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        # NumPy shuffles faster, and Python draws single numbers faster.
        self._shuffler, self._random = np.random.default_rng(seed), random.Random(seed)
        # The paper has only the first. The others reorder, and get round the rules' dead ends.
        self._kinds = [self._replace] * 4 + [self._swap, self._shift, self._reverse, self._regrow]
        if not rules.count:
            self._kinds += [self._resize] * 2

    def start(self) -> Order:
        if order := self._drawn(TRIES_TO_START):
            return order
        raise NoOrder("No order was found that keeps to the rules.")

    def sample(self, last: Order) -> Order:
        """Where the rules are so tight that drawing afresh fails, a step from the last one."""
        return self._drawn(TRIES) or self.neighbour(last)

    def neighbour(self, order: Order) -> Order:
        for _ in range(TRIES):
            self._random.choice(self._kinds)(items := list(order))
            if (changed := tuple(items)) != order and self.rules.allow(changed):
                return changed
        return order

    def _drawn(self, tries: int) -> Order | None:
        return next(filter(None, (self._completed((0,)) for _ in range(tries))), None)

    def _completed(self, start: Order) -> Order | None:
        return self.rules.completed(start, self._shuffler)

    def _place(self, items: list[int]) -> int:
        return self._random.randrange(1, len(items))

    def _any_item(self) -> int:
        return self._random.randrange(1, len(self.rules.seconds))

    def _replace(self, items: list[int]) -> None:
        items[self._place(items)] = self._any_item()

    def _swap(self, items: list[int]) -> None:
        one, other = self._place(items), self._place(items)
        items[one], items[other] = items[other], items[one]

    def _shift(self, items: list[int]) -> None:
        items.insert(self._place(items), items.pop(self._place(items)))

    def _reverse(self, items: list[int]) -> None:
        first, last = sorted([self._place(items), self._place(items)])
        items[first : last + 1] = reversed(items[first : last + 1])

    def _regrow(self, items: list[int]) -> None:
        items[:] = self._completed(tuple(items[: self._place(items)])) or items

    def _resize(self, items: list[int]) -> None:
        """Up to two items give way to up to two others, as one long ad does to two short ones."""
        at, out = self._random.randint(1, len(items)), self._random.randrange(3)
        items[at : at + out] = [self._any_item() for _ in range(self._random.randrange(3))]
