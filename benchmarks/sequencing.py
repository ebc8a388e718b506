"""Annealing against brute force and against random sampling, and how long it takes.

python benchmarks/sequencing.py

The items and outcomes are simulated: a sequence does well if it opens high on one feature, and
rises on another.
"""

import time
from collections.abc import Callable
from itertools import permutations

import numpy as np

from labels.stats.estimate import t_quantile
from modeling.learning.certainty import normal_scores
from modeling.learning.sequences.annealing import CHAINS, STEPS, anneal, sample_randomly
from modeling.learning.sequences.energies import Energy, outcome_energy, ranked_jumps, score_energy
from modeling.learning.sequences.forest import OrdinalForest
from modeling.learning.sequences.quarters import quarter_features
from modeling.learning.sequences.rules import Rules
from modeling.learning.tasks.splits import fifths

FEATURES, SMALL_CASES, LARGE_CASES = 35, 10, 5

type Case = Callable[[int, np.random.Generator], Energy]


def planted_forest(sequences: int = 600) -> OrdinalForest:
    rng = np.random.default_rng(0)
    drawn = [rng.normal(size=(length, FEATURES)) for length in rng.integers(4, 25, sequences)]
    table = np.array([quarter_features(items) for items in drawn])
    outcomes = table[:, 0] + table[:, 3 * FEATURES + 1] - table[:, 1]
    outcomes += rng.normal(0, 0.5, sequences)
    return OrdinalForest.fit(table, fifths(normal_scores(outcomes, np.zeros(sequences))) - 1)


def by_scores(items: int, rng: np.random.Generator) -> Energy:
    places = rng.normal(size=(items, 5))
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return score_energy(rng.random(items), ranked_jumps(distances), 0.3)


def small_break(items: int, rng: np.random.Generator) -> Rules:
    kinds = rng.integers(5, size=items)
    rivals = [set(np.flatnonzero(kinds == kind).tolist()) for kind in kinds]
    seconds = [15, *rng.choice([15, 20, 30], items - 1).tolist()]
    return Rules(seconds, [*range(items - 1), 1], rivals, None, 85, 90)


def against_brute_force(name: str, case: Case) -> None:
    for kind in ("6 of 10", "a 90 s break from 10"):
        found, sizes = 0, []
        for seed in range(SMALL_CASES):
            rng = np.random.default_rng(seed)
            rules = Rules.any_of(10, 6) if kind == "6 of 10" else small_break(10, rng)
            every = ((0, *rest) for n in range(1, 6) for rest in permutations(range(1, 10), n))
            allowed, energy = list(filter(rules.allow, every)), case(10, rng)
            found += anneal(energy, rules, seed=seed).energy <= energy(allowed).min() + 1e-6
            sizes.append(len(allowed))
        orders = f"{min(sizes):,} to {max(sizes):,} orders"
        print(f"{name}, {kind}: the optimum in {found} of {SMALL_CASES} cases ({orders})")


def against_sampling(name: str, case: Case) -> None:
    rules, rows = Rules.any_of(200, 20), []
    for seed in range(LARGE_CASES):
        energy = case(200, np.random.default_rng(seed))
        wall, cpu = time.perf_counter(), time.process_time()
        annealed = anneal(energy, rules, seed=seed).energy
        times = time.perf_counter() - wall, time.process_time() - cpu
        rows.append((annealed, sample_randomly(energy, rules, seed=seed).energy, *times))
    ours, theirs, walls, cpus = np.transpose(rows)
    lead = theirs - ours
    reach = t_quantile(LARGE_CASES - 1) * lead.std(ddof=1) / np.sqrt(LARGE_CASES)
    print(
        f"{name}, 20 of 200, {CHAINS * STEPS:,} evaluations each: {ours.mean():.0f} against "
        f"{theirs.mean():.0f}, lower in {(lead > 0).sum()} of {LARGE_CASES} by {lead.mean():.0f} "
        f"({lead.mean() - reach:.0f} to {lead.mean() + reach:.0f}); the slowest took "
        f"{walls.max():.2f} s, {cpus.max():.2f} s of CPU"
    )


def main() -> None:
    forest = planted_forest()
    cases: dict[str, Case] = {
        "predicted outcome": lambda n, rng: outcome_energy(forest, rng.normal(size=(n, FEATURES))),
        "scores and transitions": by_scores,
    }
    for name, case in cases.items():
        against_sampling(name, case)
        against_brute_force(name, case)


if __name__ == "__main__":
    main()
