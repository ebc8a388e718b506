"""A random forest for ordered classes, as plain arrays."""

import io
from dataclasses import dataclass
from typing import Self

import numpy as np
lazy from sklearn.ensemble import RandomForestRegressor

CLASSES = 5
TREES, SMALLEST_LEAF, ROWS_A_TREE = 100, 3, 2000


@dataclass(frozen=True)
class OrdinalForest:
    """Trees that predict whether the class is over 0, over 1 and so on, all at once.

    A split then gains more by parting far classes than near ones. The nodes of all the trees lie
    in one array, because scikit-learn takes milliseconds a call and a search makes thousands.
    """

    roots: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    children: np.ndarray  # (nodes, 2); a leaf is its own child
    shares: np.ndarray  # (nodes, classes)
    importances: np.ndarray  # (features,)

    @classmethod
    def fit(cls, table: np.ndarray, classes: np.ndarray, seed: int = 0) -> Self:
        forest = RandomForestRegressor(
            TREES,
            max_features=1 / 3,
            min_samples_leaf=SMALLEST_LEAF,
            max_samples=min(len(table), ROWS_A_TREE),
            random_state=seed,
        )
        return cls.of(forest.fit(table, classes[:, None] > np.arange(CLASSES - 1)))

    @classmethod
    def of(cls, forest: RandomForestRegressor) -> Self:
        trees = [each.tree_ for each in forest.estimators_]
        sizes = [tree.node_count for tree in trees]
        roots, own = np.cumsum([0, *sizes[:-1]]), np.arange(sum(sizes))
        below = np.vstack([np.c_[tree.children_left, tree.children_right] for tree in trees])
        over = np.vstack([tree.value[:, :, 0] for tree in trees])
        return cls(
            roots,
            feature=np.hstack([tree.feature for tree in trees]).clip(0),
            threshold=np.hstack([tree.threshold for tree in trees]),
            children=np.where(below < 0, own[:, None], below + roots.repeat(sizes)[:, None]),
            shares=-np.diff(over, prepend=1, append=0),
            importances=forest.feature_importances_,
        )

    def chances(self, table: np.ndarray) -> np.ndarray:
        """From (rows, features) to (rows, classes)."""
        cells = table.astype(np.float32).ravel()
        starts = np.arange(len(table))[:, None] * table.shape[1]
        nodes, children = np.tile(self.roots, (len(table), 1)), self.children.ravel()
        while True:
            right = cells[starts + self.feature[nodes]] > self.threshold[nodes]
            nodes, before = children[2 * nodes + right], nodes
            if (nodes == before).all():
                return self.shares[nodes].mean(axis=1)

    def to_bytes(self) -> bytes:
        np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **vars(self))
        return file.getvalue()

    @classmethod
    def from_bytes(cls, weights: bytes) -> Self:
        return cls(**np.load(io.BytesIO(weights), allow_pickle=False))
