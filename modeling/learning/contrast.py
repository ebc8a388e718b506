"""Which ads a t-test compares with which, and which of them count as one."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from modeling.learning.targets import TooLittleData

MIN_PER_CLASS = 5


@dataclass(frozen=True)
class Contrast:
    """Each array has an entry for each ad compared."""

    rows: np.ndarray  # its place in the table of features
    first: np.ndarray  # True in the first class, and False in the second
    strata: np.ndarray  # It is compared only with ads of its stratum.
    groups: np.ndarray  # Ads of one group may be alike for reasons of their own.
    category_held: bool = False
    within_groups: bool = False

    @classmethod
    def unadjusted(cls, rows: np.ndarray, first: np.ndarray) -> Self:
        return cls(rows, first, np.zeros_like(rows), np.arange(len(rows)))

    def only(self, kept: np.ndarray) -> Self:
        """These ads, but for any that are left with nothing to be compared with."""
        shared = np.intersect1d(self.strata[kept & self.first], self.strata[kept & ~self.first])
        kept = kept & np.isin(self.strata, shared)
        arrays = ("rows", "first", "strata", "groups")
        return replace(self, **{name: getattr(self, name)[kept] for name in arrays})

    @property
    def counts(self) -> tuple[int, int]:
        return int(self.first.sum()), int((~self.first).sum())

    @property
    def is_testable(self) -> bool:
        sides = self.groups[self.first], self.groups[~self.first]
        return min(len(np.unique(groups)) for groups in sides) >= MIN_PER_CLASS

    @property
    def shares_groups(self) -> bool:
        return len(np.unique(self.groups)) < len(self.groups)


def fairest_contrast(
    ads: Contrast, groups: np.ndarray, categories: np.ndarray | None = None
) -> Contrast:
    """Adjust for groups, and hold category constant where that leaves enough ads.

    A few groups cannot show how much groups vary. Their ads are compared within each one instead,
    which is as sound, but speaks for those groups alone.
    """
    groups, everyone = groups[ads.rows], np.ones(len(ads.rows), bool)
    choices = [ads]
    if categories is not None:
        choices.insert(0, replace(ads, strata=numbered(categories[ads.rows]), category_held=True))
    for choice in choices:
        across = replace(choice, groups=groups)
        within = replace(choice, strata=numbered(choice.strata, groups), within_groups=True)
        for contrast in across.only(everyone), within.only(everyone):
            if contrast.is_testable:
                return contrast
    raise TooLittleData(
        "These ads come from too few advertisers or other groups to tell a difference between "
        f"the classes from one between the groups: that takes {MIN_PER_CLASS} groups in each "
        f"class, or {MIN_PER_CLASS} ads of each from groups that are in both."
    )


def numbered(*columns: np.ndarray) -> np.ndarray:
    """From 0, with one number for each combination."""
    return pd.MultiIndex.from_arrays(columns).factorize()[0]
