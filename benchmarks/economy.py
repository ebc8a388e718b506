"""The accuracy that each plan buys for its plays, with simulated people.

    python -m benchmarks.economy [ADS] [STUDIES]

Plays count the checks, and the sittings of people who were excluded.
"""

import sys

import pandas as pd

from benchmarks.simulated_studies import FIRST_SEED, holds, run_study, true_quality
from labels.planner.dry_run import ALIKE, APART
from labels.stats.estimate import Z

FULL = "the paper's: all pairs three times, ungraded"


def plans(ads: int) -> dict[str, dict]:
    hearings = 3 * (ads - 1)  # Of each ad, in the full plan.
    usual, third, most = (round(share * hearings) for share in (32 / 69, 26 / 69, 50 / 69))
    economy = {"template": "economy", "judgments": usual}
    return {
        FULL: {"template": "pairwise", "graded": False},
        "pairwise: the same, graded": {"template": "pairwise"},
        f"chains alone, {usual} people an ad": economy | {"graded": False, "adaptive": False},
        f"economy, {usual}": economy,
        f"economy, {usual}, everyone at once": economy | {"at_once": 10**6},
        f"economy, {third}": economy | {"judgments": third},
        f"economy, {most}": economy | {"judgments": most},
    } | ({"economy, 32": {"template": "economy"}} if usual != 32 else {})


def measure(ads: int, spread: float, studies: int) -> pd.DataFrame:
    rows = []
    for seed in range(FIRST_SEED, FIRST_SEED + studies):
        quality = true_quality(ads, spread, seed)
        for name, settings in plans(ads).items():
            run = run_study(quality=quality, seed=seed, **settings)
            ranking = run.ranking()
            # Ungraded answers have a slightly different scale, and so another truth.
            coverage = holds(ranking, quality).mean() if settings.get("graded", True) else None
            rows.append((name, seed, run.plays, run.kendalls_tau(), coverage))
    runs = pd.DataFrame(rows, columns=["plan", "seed", "plays", "tau", "coverage"])
    full = runs[runs["plan"] == FULL].set_index("seed")
    runs["lead"] = runs["tau"] - runs["seed"].map(full["tau"])
    by_plan = runs.groupby("plan", sort=False)
    table = by_plan[["plays", "tau", "coverage", "lead"]].mean()
    table.insert(1, "share", table["plays"] / full["plays"].mean())
    return table.assign(**{"±": Z * by_plan["lead"].sem()})


if __name__ == "__main__":
    ads, studies = (*map(int, sys.argv[1:]), *(24, 200)[len(sys.argv) - 1 :])
    for spread in (ALIKE, APART):
        print(f"\n{ads} ads with spread {spread}, {studies} studies a plan")
        print(measure(ads, spread, studies).round(3).to_string(), flush=True)
