"""What stopping early saves, and whether its claims and intervals hold, with simulated people.

python -m benchmarks.stopping [STUDIES]
"""

import sys

import pandas as pd

from benchmarks.simulated_studies import (
    FIRST_SEED,
    holds,
    population_scores,
    run_study,
    true_quality,
)
from labels.planner.dry_run import ALIKE, APART
from labels.rounds.goals import LEVEL_FOR_EVERY_LOOK
from labels.stats.ranking import rank

ADS, BUDGET = 12, 96
GOALS = {
    "±0.5": {"stop_at_precision": 0.5},
    "a winner": {"stop_at_top": 1},
    "a top 3": {"stop_at_top": 3},
}
# Of the ad to beat, the other anchor and the new ad. A lead of 0.25 wins 60% of the time.
CHALLENGES = {f"lead {lead}": (0, -0.6, lead) for lead in (0, 0.25, 0.5, 1, -0.5)}


def ranking_study(settings: dict, spread: float, seed: int) -> dict:
    quality = true_quality(ADS, spread, seed)
    run = run_study("economy", quality, seed, judgments=BUDGET, **settings)
    ranking, top = run.ranking(), settings.get("stop_at_top", 0)
    claims = bool(top) and (ranking["worst_rank"] <= top).sum() >= top
    is_right = set(ranking["item"][:top]) == set(ranking.nlargest(top, "quality")["item"])
    held = holds(ranking, quality)
    return {
        "budget used": run.answers["rater"].nunique() / BUDGET,
        "names a top": claims,
        "wrongly": claims and not is_right,
        "coverage": held.mean(),
        "of the leader": held.iloc[0],
    }


def challenge(quality: tuple[float, ...], seed: int) -> dict:
    run = run_study("challenger", quality, seed, anchors=2)
    items = rank(run.answers, reference=[1], level=LEVEL_FOR_EVERY_LOOK).items
    new, truth = items.set_index("item").loc[3], population_scores(quality)
    return {
        "people": run.people,
        "plays": run.plays,
        "better": new["low"] > 0,
        "worse": new["high"] < 0,
        "coverage": new["low"] <= truth[3] - truth[1] <= new["high"],
    }


def report(results: dict[str, list[dict]]) -> None:
    means = {name: pd.DataFrame(rows).mean() for name, rows in results.items()}
    print(pd.DataFrame(means).T.round(3).to_string(), end="\n\n", flush=True)


if __name__ == "__main__":
    seeds = range(FIRST_SEED, FIRST_SEED + int(sys.argv[1] if len(sys.argv) > 1 else 200))
    report({name: [challenge(each, seed) for seed in seeds] for name, each in CHALLENGES.items()})
    report(
        {
            f"{name}, spread {spread}": [ranking_study(goal, spread, seed) for seed in seeds]
            for name, goal in GOALS.items()
            for spread in (ALIKE, APART)
        }
    )
