"""Standard errors of a Bradley-Terry fit, allowing for repeated answers by one person.

The model's own variance assumes that answers are independent. A person's taste makes theirs
alike, so each variance is multiplied by a design effect: the sandwich variance over people,
with the small-sample correction of Fay and Graubard (2001), Biometrics 57(4), divided by what it
would be for independent answers. Few people make that ratio noisy, so it is moderated across
items, and intervals use the t distribution.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import cg

from labels.stats.estimate import Codes, Floats, moderated
from labels.stats.ranking.bradley_terry import Model

# Up to this many parameters the information matrix is inverted; beyond, it is sampled.
MOST_INVERTED = 1500
DRAWS = 48
MOST_LEVERAGE = 0.75


@dataclass(frozen=True)
class Errors:
    se: Floats
    freedom: Floats


@dataclass(frozen=True)
class Zero:
    """Where scores are measured from: in each group, a weighted mean of its items."""

    group: Codes
    weight: Floats

    @classmethod
    def at_means(cls, group: Codes) -> Zero:
        return cls(group, 1 / np.bincount(group)[group])

    def moved_to(self, items: Codes) -> Zero:
        weight = np.where(np.isin(self.group, self.group[items]), 0, self.weight)
        weight[items] = 1 / np.bincount(self.group[items])[self.group[items]]
        return Zero(self.group, weight)

    def measure(self, parameters: Floats) -> Floats:
        """A vector of parameters, or each column of a matrix, measured from this zero."""
        items = len(self.group)
        means = sparse.csr_array((self.weight, (self.group, np.arange(items))))
        measured = parameters.copy()
        measured[:items] -= (means @ parameters[:items])[self.group]
        return measured


def standard_errors(
    model: Model, parameters: Floats, zero: Zero, attentive: Floats, people: Codes | None
) -> Errors:
    """For each answer, the chance that it was ``attentive``, and who gave it.

    Without ``people``, the model's own errors.
    """
    slope, curvature = model.derivatives(parameters)
    # Not knowing whether a person counts is a doubt of its own: their pull has variance
    # p² + p(1 − p), and not p² alone.
    chance = attentive[model.answer]
    slope, curvature = slope * np.sqrt(chance), curvature * chance
    root = sparse.diags_array(np.sqrt(curvature)) @ model.design
    information = (root.T @ root).tocsr()
    hessian = (information + sparse.diags_array(model.precision + 1e-10)).tocsr()
    if len(parameters) <= MOST_INVERTED:
        bread = zero.measure(_inverse(hessian, zero.group))
        variance = zero.measure(bread.T).diagonal().clip(0)
    else:
        bread = sparse.diags_array(1 / hessian.diagonal())
        variance = _sampled_variance(model, hessian, root, zero)
    if people is None:
        return Errors(np.sqrt(variance), np.full(len(variance), np.inf))

    totals, freedom = _people(model, slope, curvature, people)
    # A diagonal bread needs only the diagonal of the products, which would otherwise fill memory.
    diagonal = sparse.issparse(bread)
    meat = sparse.diags_array(totals.power(2).sum(axis=0)) if diagonal else totals.T @ totals
    observed = ((bread @ meat) * bread).sum(axis=1)
    expected = ((bread @ information) * bread).sum(axis=1)
    effect = np.divide(observed, expected, out=np.ones(len(variance)), where=expected > 1e-12)
    scores = slice(model.items)
    effect[scores], freedom[scores] = moderated(effect[scores], freedom[scores])
    # One person alone shows nothing of how people differ: the errors are then about them.
    alone = ~(freedom >= 1)
    effect = np.where(alone, 1, np.maximum(effect, 1))
    # Only the part of a variance beyond the model's own was estimated from these few people.
    with np.errstate(divide="ignore", invalid="ignore"):
        freedom = np.where(alone, np.inf, freedom / (1 - 1 / effect))
    return Errors(np.sqrt(variance * effect), freedom)


def _inverse(hessian: sparse.csr_array, group: Codes) -> Floats:
    # Answers say nothing of a group's mean. Pinning it changes no difference between items.
    pinned = hessian.toarray()
    pinned[: len(group), : len(group)] += group[:, None] == group
    return linalg.cho_solve(linalg.cho_factor(pinned), np.eye(len(pinned)))


def _sampled_variance(
    model: Model, hessian: sparse.csr_array, root: sparse.csr_array, zero: Zero
) -> Floats:
    """Each parameter's variance given all others, exactly, plus the rest from random draws.

    Sidén, Lindgren, Bolin and Villani (2018), J. Computational and Graphical Statistics 27(4).
    """
    rng = np.random.default_rng(0)
    diagonal = hessian.diagonal()
    own = 1 - np.pad(zero.weight, (0, len(model.shared)))
    rest = np.zeros(len(diagonal))
    for _ in range(DRAWS):
        noise = root.T @ rng.standard_normal(root.shape[0])
        noise += np.sqrt(model.precision) * rng.standard_normal(len(diagonal))
        draw = cg(hessian, noise, rtol=1e-4, M=sparse.diags_array(1 / diagonal))[0]
        rest += (zero.measure(draw) - own * noise / diagonal) ** 2
    return own**2 / diagonal + rest / DRAWS


def _people(
    model: Model, slope: Floats, curvature: Floats, people: Codes
) -> tuple[sparse.csr_array, Floats]:
    """Each person's corrected pull on each parameter, and the freedom behind each parameter."""
    rows = (people[model.answer], np.arange(len(slope)))
    totals = (sparse.csr_array((slope, rows)) @ model.design).tocsr()
    held = (sparse.csr_array((curvature, rows)) @ model.design.power(2)).tocsr()
    shares = held @ sparse.diags_array(1 / (held.sum(axis=0) + 1e-12))
    freedom = 1 / np.maximum(shares.power(2).sum(axis=0), 1e-12) - 1
    leverage = (held @ sparse.diags_array(1 / (held.sum(axis=0) + model.precision + 1e-12))).tocsr()
    leverage.data = 1 / np.sqrt(1 - np.minimum(leverage.data, MOST_LEVERAGE))
    return totals * leverage, np.clip(freedom.round(6), 0, people.max())
