"""One classifier for each feature. A feature is a family: the part of a name before the dot."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from modeling.learning import learners
from modeling.learning.candidates import Candidate
from modeling.learning.learner import Task
from modeling.learning.scaling import SoftScaler

EVERY_FAMILY = "all features"
FREEDOM = 3  # The middle of the range that the tuned learners walk along.
SVM = "linear-svm"
BUILDERS: dict[str, Callable[[float, Task], BaseEstimator]] = {
    SVM: learners.linear_svm,
    "logistic": learners.logistic,
    "tree": learners.full_tree,
}
# Beside a support vector machine for every family, the paper has these three.
SECOND_OPINIONS = [
    Candidate("topic", "tree"),
    Candidate("sentiment", "tree"),
    Candidate("exciting", "logistic"),
]


class Member(NamedTuple):
    name: Candidate
    columns: np.ndarray

    def votes(
        self, table: np.ndarray, classes: np.ndarray, learnt: np.ndarray, new: np.ndarray, seed: int
    ) -> np.ndarray:
        """The classes that it gives the rows `new`, having learnt from the rows `learnt`."""
        scaler, task = SoftScaler(), Task(len(learnt), len(self.columns), seed, None)
        scaled = scaler.fit_transform(table[np.ix_(learnt, self.columns)])
        model = BUILDERS[self.name.learner](FREEDOM, task).fit(scaled, classes[learnt])
        return model.predict(scaler.transform(table[np.ix_(new, self.columns)]))


def members_of(
    features: Mapping[str, np.ndarray], names: Mapping[str, Sequence[str]]
) -> tuple[np.ndarray, list[Member]]:
    """The sets side by side, and who reads which columns. A name in two sets counts once."""
    every_name = pd.Index([name for each in features for name in names[each]])
    first = ~every_name.duplicated()
    family_of = np.array([name.partition(".")[0] for name in every_name[first]])
    columns = {str(name): np.flatnonzero(family_of == name) for name in dict.fromkeys(family_of)}
    if len(columns) > 1:
        columns[EVERY_FAMILY] = np.arange(len(family_of))
    wanted = [*(Candidate(family, SVM) for family in columns), *SECOND_OPINIONS]
    members = [Member(each, columns[each.features]) for each in wanted if each.features in columns]
    return np.hstack(list(features.values()))[:, first], members
