import math
from random import Random
from typing import Any

import numpy as np
from scipy.stats import sem

from adjury.jobs import Attempt
from labels.planner.dry_run import ALIKE, APART, DryRun, random_quality, stand_ins
from labels.planner.plans import Settings
from labels.stats.estimate import t_quantile
from studies.models import Question, Study

# So many ads, over all the runs, stand behind each figure.
ADS_SIMULATED = 300
FEWEST_RUNS, MOST_RUNS = 3, 40


def simulate_plans(
    attempt: Attempt,
    sizes: list[int],
    checks: Settings,
    kind: str,
    careless: float,
    plans: list[Settings],
) -> None:
    """For each plan, the share of pairs of ads that it puts in their true order."""
    entries, questions = stand_ins(sizes), [Question(pk=1, key="preference", kind=kind)]
    runs = min(max(math.ceil(ADS_SIMULATED / sum(sizes)), FEWEST_RUNS), MOST_RUNS)

    def accuracy(plan: Settings, spread: float, seed: int) -> float:
        # Rounds would take most of the time, and they move this figure less than its error.
        study = Study(seed=seed, adaptive=False, **checks, **plan)
        quality = random_quality(entries, spread, Random(f"quality {seed}"))
        run = DryRun(study, entries, questions, quality, careless).fill()
        return (1 + run.kendalls_tau()) / 2

    results = []
    for done, plan in enumerate(plans):
        attempt.progress(done, len(plans))
        shares = {
            name: estimate([accuracy(plan, spread, seed) for seed in range(runs)])
            for name, spread in {"alike": ALIKE, "apart": APART}.items()
        }
        results.append({"settings": plan, **shares})
    attempt.result = {"runs": runs, "plans": results}


def estimate(shares: list[float]) -> dict[str, Any]:
    mean, reach = float(np.mean(shares)), float(t_quantile(len(shares) - 1) * sem(shares))
    return {"value": mean, "low": max(mean - reach, 0), "high": min(mean + reach, 1)}
