"""The earth mover's distance between Gaussian mixtures (Logan and Salomon 2001)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from modeling.similarity.measures.transport import least_cost, lower_bound

Rows = slice | np.ndarray
ROUNDING = 1e-6


@dataclass(frozen=True)
class Mixtures:
    """Many, with diagonal covariances. Indexing takes a slice or an array of rows."""

    weights: np.ndarray  # shape (mixtures, components)
    terms: np.ndarray  # their products are divergences: shape (mixtures, components, terms)

    @classmethod
    def of(cls, components: np.ndarray) -> Self:
        """Shape (mixtures, components, 1 + 2 * features): a weight, means and variances."""
        weights = components[..., 0].astype(float)
        means, variances = np.split(components[..., 1:].astype(float), 2, axis=2)
        rest = (means**2 / variances - 1).sum(axis=2, keepdims=True)
        moments = [means, variances + means**2, np.ones_like(rest)]
        terms = np.concatenate([*moments, -2 * means / variances, 1 / variances, rest], axis=2)
        return cls(weights / weights.sum(axis=1, keepdims=True), terms)

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, rows: Rows) -> Self:
        return type(self)(self.weights[rows], self.terms[rows])

    def one(self, row: int) -> Self:
        return self[row : row + 1]

    def outlines(self) -> np.ndarray:
        """Each mixture as one Gaussian: its means, and then its deviations."""
        width = self.terms.shape[2] // 4
        moments = np.einsum("mc,mct->mt", self.weights, self.terms[..., : 2 * width])
        means, squares = np.split(moments, 2, axis=1)
        return np.hstack([means, np.sqrt(squares - means**2)])

    def divergences(self, query: Mixtures) -> np.ndarray:
        """KL both ways, added: shape (mixtures, the query's components, their components)."""
        count, components, width = self.terms.shape
        swapped = np.roll(query.terms[0], width // 2, axis=1) / 2
        products = self.terms.reshape(-1, width) @ swapped.T
        return products.reshape(count, components, len(swapped)).transpose(0, 2, 1).clip(0)

    def nearest(
        self, query: Mixtures, top: int, within: float | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows and distances, exactly. A bound rules out most rows before they are solved.

        Rows farther than `within` may be left out.
        """
        supply, costs = query.weights[0], self.divergences(query)
        bounds = lower_bound(supply, self.weights, costs)
        if within is None:
            likely = bounds.argsort()[:top]
            within = least_cost(supply, self.weights[likely], costs[likely]).max(initial=0)
        rows = np.flatnonzero(bounds <= within + ROUNDING)
        distances = least_cost(supply, self.weights[rows], costs[rows])
        best = distances.argsort(kind="stable")[:top]
        return rows[best], distances[best]

    def matrix(self) -> np.ndarray:
        """The distance between every two."""
        upper = np.zeros((len(self), len(self)))
        for row in range(len(self) - 1):
            later = self[row + 1 :]
            costs = later.divergences(self.one(row))
            upper[row, row + 1 :] = least_cost(self.weights[row], later.weights, costs)
        return upper + upper.T
