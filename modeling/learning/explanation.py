"""What a fitted model goes by."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans

from modeling.learning.targets import Targets

MOST_CLUSTERS, ADS_A_CLUSTER, TYPICAL_ADS = 6, 10, 3


@dataclass(frozen=True)
class Family:
    name: str
    features: int
    used: int
    towards_good: float  # the sum of its positive coefficients
    towards_bad: float


@dataclass(frozen=True)
class Cluster:
    ads: int
    good: int
    bad: int
    typical: list[int]  # the rows of the ads nearest to its centre


def families(coefficients: np.ndarray, names: Sequence[str]) -> list[Family]:
    """The heaviest first."""
    family_of = np.array([name.partition(".")[0] for name in names])
    found = []
    for name in dict.fromkeys(family_of.tolist()):
        own = coefficients[family_of == name]
        pulls = float(own.clip(min=0).sum()), float(own.clip(max=0).sum())
        found.append(Family(name, len(own), int(np.count_nonzero(own)), *pulls))
    return sorted(found, key=lambda family: family.towards_bad - family.towards_good)


def weight_shares(coefficients: np.ndarray, aspects: Sequence[str]) -> list[tuple[str, float]]:
    sizes = np.abs(coefficients)
    shares: defaultdict[str, float] = defaultdict(float)
    for at in np.flatnonzero(sizes).tolist():
        shares[aspects[at]] += (sizes[at] / sizes.sum()).item()
    return sorted(shares.items(), key=lambda pair: -pair[1])


def clusters(hidden: np.ndarray, targets: Targets, seed: int) -> list[Cluster]:
    """The judged ads, by k-means on a network's last hidden layer. The best cluster comes first."""
    rows = np.flatnonzero(targets.judged)
    distinct = len(np.unique(hidden[rows], axis=0))
    count = min(MOST_CLUSTERS, max(2, len(rows) // ADS_A_CLUSTER), distinct)
    distances = KMeans(count, n_init=3, random_state=seed).fit_transform(hidden[rows])
    nearest, found = distances.argmin(axis=1), []
    for cluster in np.unique(nearest):
        members = rows[nearest == cluster][np.argsort(distances[nearest == cluster, cluster])]
        good, bad = int(targets.good[members].sum()), int(targets.bad[members].sum())
        found.append(Cluster(len(members), good, bad, members[:TYPICAL_ADS].tolist()))
    return sorted(found, key=lambda each: (each.bad - each.good) / each.ads)
