"""The kinds of sound in an ad: a mixture of four Gaussians over its seconds' 34 features."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.spatial.distance import pdist
from scipy.special import softmax

from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet
from modeling.features.music import MUSIC, each_second

COMPONENTS, ROUNDS = 4, 20
# Roughly how far each feature moves from second to second in a radio ad.
USUAL_SPREAD = np.array(
    [0.02, 6, 0.07, 550, 400, 0.2, 0.004, 850]
    + [32, 10, 6, 6, 5, 4, 3.5, 3, 3, 3, 2.5, 2.5, 2]
    + [0.03] * 12
    + [0.012]
)
# A component has about seven seconds to go by, too few for a variance. It gets this many more,
# which vary as the whole ad does; and the floor is for an ad that does not vary at all.
PRIOR_SECONDS, LEAST_VARIANCE = 4, 0.05


def fit_mixture(seconds: np.ndarray) -> np.ndarray:
    """By EM. A row for each component: its weight, its means, and its diagonal's variances."""
    prior = seconds.var(axis=0)
    shares = np.eye(COMPONENTS)[_clusters(seconds)]
    for _ in range(ROUNDS):
        counts = shares.sum(axis=0)[:, None] + 1e-9
        means = shares.T @ seconds / counts
        squares = np.square(seconds[:, None] - means)
        scatter = np.einsum("sc,scf->cf", shares, squares)
        variances = (scatter + PRIOR_SECONDS * prior) / (counts + PRIOR_SECONDS) + LEAST_VARIANCE
        misfit = (squares / variances + np.log(variances)).sum(axis=2) / 2
        shares = softmax(np.log(counts.T) - misfit, axis=1)
    return np.hstack([counts / counts.sum(), means, variances])


def _clusters(seconds: np.ndarray) -> np.ndarray:
    """A start without chance in it, so that a copy of an ad gets much the same mixture."""
    if len(seconds) <= COMPONENTS:
        return np.arange(len(seconds))
    return fcluster(ward(pdist(seconds)), COMPONENTS, "maxclust") - 1


_COLUMNS = ["weight", *(f"{kind}.{name}" for kind in ("mean", "variance") for name in MUSIC.names)]

SIGNATURE = FeatureSet(
    "signature",
    version=1,
    names=tuple(f"component_{at}.{column}" for at in range(COMPONENTS) for column in _COLUMNS),
    compute=lambda sound: fit_mixture(each_second(sound) / USUAL_SPREAD).ravel(),
    aspect=Aspect,
)
