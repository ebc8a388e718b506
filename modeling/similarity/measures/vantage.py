"""The paper's index: ten k-means centres are vantage points, and a query looks near its own."""

import numpy as np
lazy from sklearn.cluster import KMeans

from modeling.similarity.measures.mixtures import Mixtures

VANTAGE_POINTS = 10
# The paper searches one point's cell, and misses the neighbours just over its border. This goes on
# to the next nearest until it has seen so many mixtures. A smaller library is searched whole.
LEAST_SEARCHED = 9000


class VantageIndex:
    def __init__(self, mixtures: Mixtures, least_searched: int = LEAST_SEARCHED) -> None:
        self._least_searched = least_searched
        outlines = mixtures.outlines()
        self._points = np.zeros((1, outlines.shape[1]))
        self._cells = [(np.arange(len(mixtures)), mixtures)]
        if len(mixtures) > least_searched:
            means = KMeans(VANTAGE_POINTS, random_state=0).fit(outlines)
            self._points = means.cluster_centers_
            members = (np.flatnonzero(means.labels_ == cell) for cell in range(VANTAGE_POINTS))
            self._cells = [(rows, mixtures[rows]) for rows in members]

    def nearest(self, query: Mixtures, top: int) -> tuple[np.ndarray, np.ndarray]:
        """Rows and their distances, the nearest first."""
        rows, distances, searched = np.zeros(0, int), np.zeros(0), 0
        for cell in np.square(self._points - query.outlines()).sum(axis=1).argsort():
            members, mixtures = self._cells[cell]
            to_beat = distances[-1] if len(rows) == top else None
            found, its_distances = mixtures.nearest(query, top, within=to_beat)
            rows, distances = np.append(rows, members[found]), np.append(distances, its_distances)
            best = distances.argsort(kind="stable")[:top]
            rows, distances, searched = rows[best], distances[best], searched + len(members)
            if searched >= max(self._least_searched, top):
                break
        return rows, distances
