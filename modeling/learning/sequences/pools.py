"""Candidates from several ranked pools, in proportion to their weights."""

from collections.abc import Iterable, Mapping


def draw_candidates[Item](
    pools: Mapping[str, Iterable[Item]], weights: Mapping[str, float], most: int
) -> dict[Item, str]:
    """Each candidate with its pool. A pool that runs out leaves its places to the others."""
    waiting = {name: iter(pool) for name, pool in pools.items() if weights.get(name, 0) > 0}
    places = dict.fromkeys(waiting, 0)
    drawn: dict[Item, str] = {}
    while waiting and len(drawn) < most:
        # Sainte-Laguë's rule keeps the shares right wherever the drawing stops.
        name = max(waiting, key=lambda pool: weights[pool] / (2 * places[pool] + 1))
        if (item := next((each for each in waiting[name] if each not in drawn), None)) is None:
            del waiting[name]
        else:
            drawn[item] = name
            places[name] += 1
    return drawn
