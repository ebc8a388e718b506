"""Simulated annealing over sequences, and random sampling to measure it against."""

from dataclasses import dataclass

import numpy as np

from modeling.learning.sequences.energies import Energy
from modeling.learning.sequences.moves import Moves
from modeling.learning.sequences.rules import Order, Rules
from studies.media.parallel import Progress, no_progress

CHAINS, STEPS = 4, 2000
WARM_UP = 20  # steps that accept every move, and so show how large the energy's changes are
COOLING = 100  # the first temperature over the last


@dataclass(frozen=True)
class Search:
    order: Order
    energy: float
    lowest: np.ndarray  # (steps, chains): each chain's lowest energy so far


def anneal(
    energy: Energy,
    rules: Rules,
    *,
    steps: int = STEPS,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Search:
    """The chains are independent but move in step, so one call of `energy` serves them all."""
    moves, rng = Moves(rules, seed), np.random.default_rng(seed)
    orders = [moves.start()]
    orders += [moves.sample(orders[0]) for _ in range(CHAINS - 1)]
    now = energy(orders)
    tried, found, changes = list(orders), [now], []
    for step in range(1, steps):
        proposed = [moves.neighbour(order) for order in orders]
        energies = energy(proposed)
        tried += proposed
        found.append(energies)
        if step <= WARM_UP:
            changes.append(np.abs(energies - now).mean())
            hottest, accepted = np.mean(changes), np.ones(CHAINS, bool)
        else:
            # A rise is accepted with probability exp(-rise / temperature).
            temperature = hottest / COOLING ** (step / steps)
            accepted = energies - now <= temperature * rng.exponential(size=CHAINS)
        orders = [proposed[at] if accepted[at] else orders[at] for at in range(CHAINS)]
        now = np.where(accepted, energies, now)
        progress(step, steps)
    return _best_of(tried, np.hstack(found))


def sample_randomly(energy: Energy, rules: Rules, *, steps: int = STEPS, seed: int = 0) -> Search:
    """As many evaluations as `anneal` makes, each of a random sequence that keeps the rules."""
    moves = Moves(rules, seed)
    orders = [moves.start()]
    while len(orders) < steps * CHAINS:
        orders.append(moves.sample(orders[-1]))
    batches = (orders[at : at + 500] for at in range(0, len(orders), 500))
    return _best_of(orders, np.hstack([energy(batch) for batch in batches]))


def _best_of(orders: list[Order], energies: np.ndarray) -> Search:
    lowest = np.minimum.accumulate(energies.reshape(-1, CHAINS))
    return Search(orders[energies.argmin()], float(energies.min()), lowest)
