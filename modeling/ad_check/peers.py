"""Where a score stands among the held-out scores of the ads that a model learnt from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from labels.stats.estimate import Estimate
from labels.stats.proportions import share
from modeling.learning.targets import GOOD

FEWEST_IN_A_CATEGORY = 5
FEWEST_ALIKE = 10


@dataclass(frozen=True)
class Place:
    rank: int
    of: int  # the ad itself among them
    category: str  # empty for among all ads


class Peers:
    def __init__(self, held_out: Mapping[str, list[Any]]) -> None:
        columns = ("sha256", "class", "judged", "group", "category", "score")
        self._met = pd.DataFrame({name: held_out[name] for name in columns})
        self._judged = self._met[self._met["judged"]]

    @property
    def top_share(self) -> float:
        """Ties and other cut-offs make it differ from the usual 30%."""
        return float(self._judged["class"].eq(GOOD).mean())

    def held_out_score(self, sha256: str) -> float | None:
        """None unless the model was trained on this file."""
        scores = self._met["score"][self._met["sha256"] == sha256]
        return float(scores.mean()) if len(scores) else None

    def place(self, score: float, sha256: str, category: str) -> Place:
        others = self._others(sha256)
        rivals = others[others["category"].str.casefold() == category.casefold()]
        if not category or len(rivals) < FEWEST_IN_A_CATEGORY:
            rivals, category = others, ""
        return Place(int(rivals["score"].gt(score).sum()) + 1, len(rivals) + 1, category)

    def good_among_alike(self, score: float, sha256: str) -> Estimate | None:
        """The share of good ads in the tenth that scored nearest: a check on the chance."""
        others = self._others(sha256)
        distances = (others["score"] - score).abs()
        alike = others.loc[distances.nsmallest(max(FEWEST_ALIKE, len(others) // 10)).index]
        return share(alike["class"].eq(GOOD), alike["group"].to_numpy())

    def _others(self, sha256: str) -> pd.DataFrame:
        return self._judged[self._judged["sha256"] != sha256]
