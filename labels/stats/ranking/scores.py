"""The scores alone, which take a fraction of a ranking's time."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from adjury.errors import InputError
from labels.stats.estimate import Codes, Floats
from labels.stats.ranking.bradley_terry import Model, build_model, fit
from labels.stats.ranking.chains import allow_for_chains, is_chained
from labels.stats.ranking.comparisons import Comparisons
from labels.stats.ranking.reliability import Reliability, equally_reliable, weigh_raters

# No real effect comes near this many log-odds: a textbook fit that does is running to infinity.
RUNAWAY = 12


@dataclass(frozen=True)
class Scores:
    """A fit, before the work of finding its errors."""

    comparisons: Comparisons
    group: Codes
    model: Model
    parameters: Floats
    reliability: Reliability
    chain_correlation: float | None = None


def fit_scores(comparisons: Comparisons, *, plain: bool, first_position: bool = True) -> Scores:
    # Without a prior, an item that never lost (or never won) is infinitely far from the rest.
    group = comparisons.groups(both_ways=plain)
    within = comparisons.where(group[comparisons.first] == group[comparisons.second])
    position = first_position and within.ordered and _shows_position(within)
    model = build_model(within, prior=not plain, first_position=position)
    parameters = fit(model)
    if plain and np.abs(parameters[model.items :]).max(initial=0) > RUNAWAY:
        raise InputError(
            "These answers are too few or too one-sided for the textbook fit, which has no "
            "finite solution. Leave out --plain: the default fit's weak prior gives one."
        )
    return Scores(within, group, model, parameters, equally_reliable(within))


def refined(scores: Scores, *, rater_model: bool = True) -> Scores:
    """Allowing for careless people, and for answers that come in chains."""
    model, comparisons = scores.model, scores.comparisons
    if rater_model:
        reliability, parameters = weigh_raters(model, comparisons, scores.parameters)
        scores = replace(scores, parameters=parameters, reliability=reliability)
    if not is_chained(comparisons):
        return scores
    weights = comparisons.per_answer(scores.reliability.weight)
    parameters, correlation = allow_for_chains(model, comparisons, scores.parameters, weights)
    return replace(scores, parameters=parameters, chain_correlation=correlation)


def _shows_position(comparisons: Comparisons) -> bool:
    """False where scores alone could mimic the effect, as when one item is always first."""
    size, count = len(comparisons.items), len(comparisons)
    if not count:
        return False
    rows = np.tile(np.arange(count), 2)
    columns = np.concatenate([comparisons.first, comparisons.second])
    # The first few thousand answers nearly always settle it.
    sides = sparse.csr_array((np.repeat([1.0, -1.0], count), (rows, columns)), (count, size))
    return any(
        lsqr(part, np.ones(part.shape[0]), atol=1e-8)[3] > 0.1
        for part in (sides[: 2 * size], sides)
    )
