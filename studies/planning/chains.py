"""Blocks as chains, in which each ad is compared with the one before it.

A chain of n ads takes n plays and gives n - 1 comparisons. These are plain functions of ad ids.
The plan made at opening and the plans of later rounds differ only in what their pools know.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from studies.planning.plan import Item

# A category's leftovers shorter than this wait for the next block.
SHORTEST_CHAIN = 4
# A shorter chain would lose too much by being cut to let a gold ad in.
SHORTEST_TO_CUT = 6


@dataclass
class Pool:
    """One category's ads. The mappings are by ad id, and may lack any."""

    ads: Sequence[int]
    people: int  # How many should hear an average ad in the end.
    # In a challenge, those of `ads` that are not new, and the one of them to beat.
    anchors: Sequence[int] = ()
    to_beat: int | None = None
    heard: dict[int, int] = field(default_factory=dict)
    # Ads are heard in proportion to their need.
    needs: dict[int, float] = field(default_factory=dict)
    # Ads whose places are within about 1 of each other tend to meet.
    places: dict[int, float] = field(default_factory=dict)

    @property
    def plays_left(self) -> int:
        return self.people * len(self.ads) - sum(self.heard.get(ad, 0) for ad in self.ads)


def shapes(pools: Sequence[Pool], block_size: int) -> Iterator[list[tuple[int, int]]]:
    """For each block, which pools it draws on, by index, and how many ads from each."""
    sizes, left = [len(pool.ads) for pool in pools], [pool.plays_left for pool in pools]
    waiting = [(-left[at] / size, at) for at, size in enumerate(sizes) if size > 1 and left[at] > 0]
    heapq.heapify(waiting)
    while waiting:
        shape, room = list[tuple[int, int]](), max(block_size, 2)
        while waiting and (not shape or room >= min(sizes[waiting[0][1]], SHORTEST_CHAIN)):
            _, at = heapq.heappop(waiting)
            shape.append((at, length := min(sizes[at], room)))
            room, left[at] = room - length, left[at] - length
        for at, _ in shape:
            if left[at] > 0:
                heapq.heappush(waiting, (-left[at] / sizes[at], at))
        yield shape


def deal_chains(
    pools: Sequence[Pool], block_size: int, gaps: int, rng: np.random.Generator
) -> Iterator[list[Item]]:
    """Blocks that spend what the pools have left. `gaps` is how many gold ads each must let in."""
    dealers = [Dealer(pool, rng) for pool in pools]
    for shape in shapes(pools, block_size):
        chains = [dealers[at].chain(length) for at, length in shape]
        while len(chains) <= gaps and len(longest := max(chains, key=len)) >= SHORTEST_TO_CUT:
            chains.remove(longest)
            cut = rng.integers(len(longest) // 3, 2 * len(longest) // 3, endpoint=True)
            chains += [longest[:cut], longest[cut:]]
        yield [pair for chain in chains for pair in pairwise(chain)]


class Dealer:
    def __init__(self, pool: Pool, rng: np.random.Generator) -> None:
        self.ads, self.to_beat, self.rng = np.array(pool.ads), pool.to_beat, rng
        self.heard = np.array([pool.heard.get(ad, 0) for ad in pool.ads], float)
        self.needs = np.array([pool.needs.get(ad, 1.0) for ad in pool.ads])
        self.places = np.array([pool.places.get(ad, 0.0) for ad in pool.ads])

    def chain(self, length: int) -> list[int]:
        served = (self.heard + self.rng.random(len(self.ads))) / self.needs
        # Every new ad is judged against the one to beat.
        served[self.ads == self.to_beat] = -1
        chosen = np.argpartition(served, length - 1)[:length]
        self.heard[chosen] += 1
        return self.ring(chosen)[:: self.rng.choice([1, -1])]

    def ring(self, chosen: np.ndarray) -> list[int]:
        """Up through the places and down again, so that the newer ad is as often the worse.

        It starts anywhere: an ad that always stood at an end would gain or lose by that.
        """
        blurred = self.places[chosen] + self.rng.standard_normal(len(chosen))
        rising = self.ads[chosen[np.argsort(blurred)]]
        ring = np.concatenate([rising[::2], rising[1::2][::-1]])
        return np.roll(ring, self.rng.integers(len(ring))).tolist()


def runs(items: Sequence[Item]) -> list[list[Item]]:
    """A block's pairs, split wherever one does not begin with the ad that the last ended on."""
    found: list[list[Item]] = []
    for item in items:
        if not found or found[-1][-1][-1] != item[0]:
            found.append([])
        found[-1].append(item)
    return found
