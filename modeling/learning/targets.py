"""What is known of each labelled ad, beside its features."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from adjury.errors import InputError

GOOD, MIDDLE, BAD = 1, 0, -1


class TooLittleData(InputError):
    """No figure is better than one that means nothing."""


@dataclass(frozen=True)
class Targets:
    classes: np.ndarray  # GOOD, MIDDLE or BAD
    values: np.ndarray  # normal scores, so that every kind of label is on one scale
    weights: np.ndarray  # each label's certainty, above 0 and up to 1
    groups: np.ndarray  # Ads of one group are never on both sides of a split.
    judged: np.ndarray  # False for extra labels, which are learnt from but never scored against

    def __len__(self) -> int:
        return len(self.classes)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def good(self) -> np.ndarray:
        return self.classes == GOOD

    @property
    def bad(self) -> np.ndarray:
        return self.classes == BAD

    @property
    def extreme(self) -> np.ndarray:
        return self.classes != MIDDLE

    @property
    def tested(self) -> np.ndarray:
        """The ads that count in an AUC."""
        return self.judged & self.extreme

    @property
    def has_both_classes(self) -> bool:
        return bool(self.good.any() and self.bad.any())

    def require(self, each: int, purpose: str) -> None:
        good, bad = (self.good & self.judged).sum(), (self.bad & self.judged).sum()
        if min(good, bad) < each:
            raise TooLittleData(
                f"There are too few ads {purpose}: that takes {each} good and {each} bad ones "
                f"with sound, and there are {good} and {bad}."
            )
