"""Answers in a chain, where each item is compared with the one before it and the one after.

Somebody with a taste for the shared item prefers it both times, so neighbouring answers err
together. Weighing them by that correlation gets more from the same answers: one scoring step of
Liang and Zeger's (1986) estimating equations, Biometrika 73(1). The scores keep their meaning, as
averages over people, and so compare with those of separate pairs.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit

from labels.stats.estimate import Floats
from labels.stats.ranking.bradley_terry import Model
from labels.stats.ranking.comparisons import Comparisons

# Where the winner stays on, which way round the next pair stands depends on the last answer, and
# the equations would be biased. Such tables have links in half their rows at most.
FEWEST_LINKS = 0.6
# Taste alone, with no noise in the answers, would give -0.5.
STRONGEST = -0.45


def links(comparisons: Comparisons) -> NDArray[np.bool_]:
    """Whether each answer but the first begins with the item that its giver last ended on."""
    rater = comparisons.rater
    same_person = (rater[1:] == rater[:-1]) & (rater[1:] >= 0)
    return same_person & (comparisons.first[1:] == comparisons.second[:-1])


def is_chained(comparisons: Comparisons) -> bool:
    return comparisons.ordered and int(links(comparisons).sum()) > FEWEST_LINKS * len(comparisons)


def allow_for_chains(
    model: Model, comparisons: Comparisons, parameters: Floats, weights: Floats
) -> tuple[Floats, float]:
    """The parameters with better scores, and the correlation of neighbouring answers."""
    logistic = len(model.answer) - model.widths
    rows = model.design[:, : model.items]
    # An answer's first row has its items, signed by the side taken. A second has the other sign.
    side = np.where(comparisons.outcome == 0, 1.0, comparisons.outcome)
    count = len(comparisons)
    signs = np.concatenate([side, -side[model.answer[count:logistic]]])
    slopes = model.derivatives(parameters)[0][:logistic]
    pull = np.bincount(model.answer[:logistic], signs * slopes, count)
    information = _expected_information(model, comparisons, parameters)

    residuals = pull * np.sqrt(weights / information)
    linked = links(comparisons)
    together = residuals[1:][linked] @ residuals[:-1][linked] / linked.sum()
    correlation = float(np.clip(together / np.mean(residuals**2), STRONGEST, 0))

    root = sparse.diags_array(side * np.sqrt(weights * information)) @ rows[:count]
    prior = model.precision[: model.items]
    scores = parameters[: model.items]

    def step(neighbours: Floats) -> Floats:
        band = linalg.cholesky_banded([np.append(0, neighbours), np.ones(count)])

        def weighed(values: Floats) -> Floats:
            return root.T @ linalg.cho_solve_banded((band, False), values)

        hessian = LinearOperator((len(prior),) * 2, lambda v: weighed(root @ v) + prior * v)
        return cg(hessian, weighed(residuals) - prior * scores, rtol=1e-8)[0]

    # The second step is nothing, unless the rater model has rescaled the scores.
    moved = scores + step(correlation * linked) - step(0.0 * linked)
    return np.concatenate([moved, parameters[model.items :]]), correlation


def _expected_information(model: Model, comparisons: Comparisons, parameters: Floats) -> Floats:
    """Of each answer about its leaning. With logistic noise that is (1 - Σp³) / 3."""
    leaning = parameters[comparisons.first] - parameters[comparisons.second]
    leaning += model.get(parameters, "position")
    clear = model.get(parameters, "clear") or np.inf
    above = np.array([model.get(parameters, "tie"), clear, np.inf])
    edges = np.concatenate([-above[::-1], above])
    chances = np.diff(expit(edges - leaning[:, None]), axis=1)
    return (1 - (chances**3).sum(axis=1)) / 3 + 1e-12
