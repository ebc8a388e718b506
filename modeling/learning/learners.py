"""The learners of Ebrahimi et al. (2018), section 5, and of Zhang et al. (2021), and ridge."""

from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    ExtraTreesClassifier,
    RandomForestClassifier,
)
from sklearn.feature_selection import SelectFromModel, SelectKBest
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from modeling.learning.learner import Learner, Task
lazy from modeling.learning.networks.cnn import Cnn
lazy from modeling.learning.networks.mlp import Mlp

# A penalty is the features' total variance over one of these.
FREEDOMS = (0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
L1_FREEDOMS = (0.7, 1, 1.5, 2.5, 4, 8, 20)
KEPT = 100  # components or features, at most
# The kernel is exact up to this many ads. Beyond, its memory would grow as their square.
LANDMARKS = 600
ADS_A_TREE = 2000


def ridge(freedom: float, task: Task) -> BaseEstimator:
    solver = "cholesky" if min(task.ads, task.features) < 1000 else "lsqr"
    return Ridge(alpha=task.features / freedom, solver=solver, tol=1e-3)


def logistic(freedom: float, task: Task) -> BaseEstimator:
    # The loss curves a quarter as much as ridge's.
    return LogisticRegression(alpha=task.features / freedom / 4, tol=1e-3, warm_start=True)


def logistic_on_kept(freedom: float, task: Task) -> BaseEstimator:
    return logistic(freedom, task._replace(features=_kept(task)))


def logistic_on_kernel(freedom: float, task: Task) -> BaseEstimator:
    return logistic(freedom, task._replace(features=1))


def l1_logistic(freedom: float, task: Task) -> BaseEstimator:
    # A useless feature's pull on the loss grows as the root of the number of ads, so the penalty
    # does too: at a freedom of 2, a feature needs a z of 1 to get in.
    alpha = np.sqrt(task.ads) / freedom
    return LogisticRegression(
        alpha=alpha, l1_ratio=1, solver="newton-cd", tol=1e-3, warm_start=True
    )


def bagged_logistic(_: float, task: Task) -> BaseEstimator:
    return BaggingClassifier(logistic(3, task), max_features=0.5, random_state=task.seed)


def linear_svm(freedom: float, task: Task) -> BaseEstimator:
    return LinearSVC(C=freedom / task.features / 2, dual=False, tol=1e-2)


def svm_on_kernel(freedom: float, task: Task) -> BaseEstimator:
    return linear_svm(freedom, task._replace(features=1))


def forest(_: float, task: Task) -> BaseEstimator:
    return RandomForestClassifier(
        80,
        max_samples=min(task.ads, ADS_A_TREE),
        min_samples_leaf=_leaf(task),
        random_state=task.seed,
    )


def adaboost(_: float, task: Task) -> BaseEstimator:
    stump = DecisionTreeClassifier(max_depth=1, max_features=min(task.features, 50))
    return AdaBoostClassifier(stump, n_estimators=80, learning_rate=0.8, random_state=task.seed)


def tree(_: float, task: Task) -> BaseEstimator:
    return DecisionTreeClassifier(
        max_depth=10,
        min_samples_leaf=_leaf(task),
        max_features=min(task.features, 300),
        random_state=task.seed,
    )


def full_tree(_: float, task: Task) -> BaseEstimator:
    """As deep as it takes to give each option of a question a leaf."""
    return tree(_, task).set_params(max_depth=None)


def neighbours(_: float, task: Task) -> BaseEstimator:
    return KNeighborsClassifier(round(np.sqrt(task.ads)), algorithm="brute")


def mlp(layers: tuple[int, ...], _: float, task: Task) -> BaseEstimator:
    return Mlp(layers, seed=task.seed)


def cnn(narrowing: int, _: float, task: Task) -> BaseEstimator:
    return Cnn(narrowing, seed=task.seed, checkpoints=str(task.checkpoints or ""))


def components(task: Task) -> BaseEstimator:
    return PCA(_kept(task), random_state=task.seed)


def kernel(task: Task) -> BaseEstimator:
    """Coordinates whose dot products are the RBF kernel."""
    gamma = 1 / (2 * task.features)  # Two typical ads are then 1/e alike.
    return Nystroem(gamma=gamma, n_components=min(task.ads, LANDMARKS), random_state=task.seed)


def kernel_components(task: Task) -> BaseEstimator:
    return make_pipeline(kernel(task), PCA(min(task.ads, KEPT), random_state=task.seed))


def chosen_by_trees(task: Task) -> BaseEstimator:
    trees = ExtraTreesClassifier(50, min_samples_leaf=_leaf(task), random_state=task.seed)
    return SelectFromModel(trees, threshold=-np.inf, max_features=_kept(task))


def chosen_by_l1(task: Task) -> BaseEstimator:
    return SelectFromModel(l1_logistic(1.5, task), threshold="mean", max_features=_kept(task))


def chosen_by_ttest(task: Task) -> BaseEstimator:
    return SelectKBest(k=_kept(task))  # Of two classes, its F is the square of t.


def _kept(task: Task) -> int:
    return min(KEPT, task.ads, -(-task.features // 2))


def _leaf(task: Task) -> int:
    """Noisy labels are better averaged, where there are enough of them."""
    return 1 + task.ads // 200


LEARNERS = {
    "ridge": Learner(ridge, FREEDOMS, regresses=True),
    "logistic": Learner(logistic, FREEDOMS),
    "l1-logistic": Learner(l1_logistic, L1_FREEDOMS),
    "pca-logistic": Learner(logistic, FREEDOMS, components),
    "kpca-logistic": Learner(logistic_on_kernel, FREEDOMS, kernel_components),
    "bagged-logistic": Learner(bagged_logistic),
    "trees-selection": Learner(logistic_on_kept, FREEDOMS, chosen_by_trees),
    "l1-selection": Learner(logistic_on_kept, FREEDOMS, chosen_by_l1),
    "ttest-selection": Learner(logistic_on_kept, FREEDOMS, chosen_by_ttest),
    "linear-svm": Learner(linear_svm, FREEDOMS),
    "rbf-svm": Learner(svm_on_kernel, FREEDOMS, kernel),
    "forest": Learner(forest),
    "adaboost": Learner(adaboost),
    "tree": Learner(tree),
    "knn": Learner(neighbours),
    "mlp-2": Learner(partial(mlp, (150, 75))),
    "mlp-3": Learner(partial(mlp, (150, 75, 35))),
    "cnn-narrow": Learner(partial(cnn, 8)),
    "cnn": Learner(partial(cnn, 1)),
}
