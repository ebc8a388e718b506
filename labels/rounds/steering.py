"""From the answers so far: which categories are settled, and whom the others should hear next."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from labels.rounds.goals import Goal
from labels.stats.ranking import rank
from studies.planning.chains import Pool
from studies.planning.plan import Item

# Errors estimated from fewer people are too unsure to stop on.
FEWEST_PEOPLE = 6
# Until the true scores' deviation passes this, every pair is a close call. Choosing among them
# would follow noise, and in simulation it ranks worse than leaving them to chance.
FAR_APART = 1.0
# Ads meet if their scores are within about this. Closer pairs alone would let the scale drift.
NEIGHBOURHOOD = 0.75
# An ad that the goal no longer depends on is heard this often, beside one that it does.
LEAST_NEED = 0.25


@dataclass(frozen=True)
class Steering:
    settled: list[str]
    pools: list[Pool]  # Of the other categories.
    widest: float | None  # The most that any score's interval reaches either way.


def steer(
    answers: pd.DataFrame,
    pools: Mapping[str, Pool],
    claimed: Iterable[Sequence[Item]],
    goal: Goal,
    *,
    adaptive: bool,
    settled: Collection[str] = (),
) -> Steering:
    """`answers` name ads by id. `claimed` are the blocks that can no longer change."""
    to_beat = [pool.to_beat for pool in pools.values() if pool.to_beat]
    reference = to_beat if goal.verdicts else None
    items = rank(answers, reference=reference, level=goal.level).items.set_index("item")
    people = answers.groupby("category")["rater"].nunique()
    heard = Counter(ad for block in claimed for ad in {ad for pair in block for ad in pair})

    still_open = {}
    for name, pool in pools.items():
        if name in settled:
            continue
        ads = items.reindex(pool.ads)
        # Until comparisons join all of a category's ads, their scores do not compare.
        is_joined = ads["group"].nunique(dropna=False) == 1 and ads["score"].notna().all()
        if is_joined and people[name] >= FEWEST_PEOPLE and is_met(goal, ads, pool):
            continue
        still_open[name] = replace(pool, heard=heard)
        if adaptive and is_joined:
            still_open[name] = steered(still_open[name], ads, goal)
    widest = reach(items).max()
    return Steering(
        [name for name in pools if name not in still_open],
        list(still_open.values()),
        float(widest) if np.isfinite(widest) else None,
    )


def is_met(goal: Goal, ads: pd.DataFrame, pool: Pool) -> bool:
    top = min(goal.top or 0, len(ads) - 1)
    return bool(
        (goal.precision and (reach(ads) <= goal.precision).all())
        or (top and (ads["worst_rank"] <= top).sum() >= top)
        or (goal.verdicts and pool.to_beat and is_decided(ads).drop(list(pool.anchors)).all())
    )


def steered(pool: Pool, ads: pd.DataFrame, goal: Goal) -> Pool:
    if ads["score"].var() - (ads["se"] ** 2).mean() > FAR_APART**2:
        pool = replace(pool, places=(ads["score"] / NEIGHBOURHOOD).to_dict())
    return replace(pool, needs=needs(goal, ads, pool)) if pool.places or goal != Goal() else pool


def needs(goal: Goal, ads: pd.DataFrame, pool: Pool) -> dict[int, float]:
    scores, errors = ads["score"].to_numpy(), ads["se"].to_numpy()
    if goal.verdicts:
        need = 1.0 * ~(is_decided(ads) | ads.index.isin(pool.anchors)).to_numpy()
    elif goal.top and goal.top < len(ads):
        border = np.sort(scores)[::-1][goal.top - 1 :][:2].mean()
        need = closeness(scores - border, errors)
    elif goal.precision:
        need = reach(ads).to_numpy() ** 2
    else:
        # Wrong orders are among close rivals. Halving an error takes four times the hearings.
        rivals = [closeness(scores - score, errors).sum() for score in scores]
        need = np.array(rivals) ** (2 / 3)
    shares = np.maximum(need / (need.max() or 1), LEAST_NEED)
    return dict(zip(ads.index, shares.tolist(), strict=True))


def closeness(gaps: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """1 for no gap, and falling more slowly than the errors allow, as early scores mislead."""
    return np.exp(-0.5 * (gaps / (2 * np.median(errors) + 1e-9)) ** 2)


def reach(ads: pd.DataFrame) -> pd.Series:
    return (ads["high"] - ads["low"]) / 2


def is_decided(ads: pd.DataFrame) -> pd.Series:
    """Of scores that are measured from the ad to beat."""
    return (ads["low"] > 0) | (ads["high"] < 0)
