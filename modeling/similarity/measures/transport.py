"""The least cost of moving a few weights onto a few others, for many pairs at once.

A solver would spend its time on setting up each tiny problem. The dual's optimum is at a vertex,
where the sources' prices are tied by a spanning tree whose every edge passes through one sink. With
four of each there are 1,024 such trees, so this tries them all, and is exact.
"""

from functools import cache
from itertools import combinations, product

import numpy as np

SOLVED_TOGETHER = 16  # Their prices stay in the processor's cache.


def least_cost(supply: np.ndarray, demand: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Shapes (sources,), (pairs, sinks) and (pairs, sources, sinks). Weights add up to 1."""
    pairs, sources, sinks = costs.shape
    least, vertices = np.empty(pairs), _vertices(sources, sinks)
    for start in range(0, pairs, SOLVED_TOGETHER):
        at = slice(start, start + SOLVED_TOGETHER)
        prices = costs[at].reshape(-1, sources * sinks) @ vertices  # (sources, pairs, trees)
        worth = np.tensordot(supply, prices, 1)
        for sink in range(sinks):
            worth += demand[at, sink, None] * (costs[at, :, sink].T[..., None] - prices).min(axis=0)
        least[at] = worth.max(axis=1)
    return least


def lower_bound(supply: np.ndarray, demand: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """As if every source could use its cheapest sink, with the surcharge that no sink escapes."""
    cheapest = costs.min(axis=2)
    surcharge = (costs - cheapest[..., None]).min(axis=1)
    return cheapest @ supply + (surcharge * demand).sum(axis=1)


@cache
def _vertices(sources: int, sinks: int) -> np.ndarray:
    """Linear maps from the costs to the sources' prices: shape (sources, costs, trees)."""
    maps, unit = [], np.eye(sources)
    for edges in combinations(combinations(range(sources), 2), sources - 1):
        # The first price is 0, and each edge fixes the difference between two.
        ties = np.array([unit[0], *(unit[one] - unit[other] for one, other in edges)])
        if np.linalg.matrix_rank(ties) == sources:
            for through in product(np.eye(sinks), repeat=sources - 1):
                differences = ties[..., None] * np.array([np.zeros(sinks), *through])[:, None]
                maps.append(np.linalg.solve(ties, differences.reshape(sources, -1)))
    return np.stack(maps, axis=-1)
