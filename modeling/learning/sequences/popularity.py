"""Five quantile classes of an outcome, on the balanced splits of the five-way task."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from modeling.learning.candidates import Candidate
from modeling.learning.catalogue import AUTO, ORDINAL_FOREST, PLAIN_FOREST, YARDSTICK
from modeling.learning.certainty import normal_scores
from modeling.learning.sequences.forest import OrdinalForest
from modeling.learning.targets import Targets, TooLittleData
from modeling.learning.tasks.contest import Contest, Votes
from modeling.learning.tasks.splits import FEWEST_OF_A_RATING, RATINGS, Split, fifths


class PopularityContest(Contest):
    """The forest that orders sequences, beside a plain one and any of the usual learners."""

    yardstick = PLAIN_FOREST

    @classmethod
    def of(
        cls,
        outcomes: np.ndarray,
        groups: np.ndarray,
        features: Mapping[str, np.ndarray],
        learners: Sequence[str] = (),
        seed: int = 0,
    ) -> Self:
        """Of the sets after the first, only the ordinal forest is tried."""
        everyone = np.ones(len(outcomes), bool)
        values = normal_scores(outcomes, everyone)
        ratings = fifths(values)
        sizes = [len(set(groups[ratings == rating])) for rating in RATINGS]
        if min(sizes) < FEWEST_OF_A_RATING:
            raise TooLittleData(
                f"There are too few sequences to learn from: that takes {FEWEST_OF_A_RATING} "
                f"different ones in each fifth of the outcome, and the fifths have "
                f"{', '.join(map(str, sizes))}."
            )
        targets = Targets(np.sign(ratings - 3), values, everyone.astype(float), groups, everyone)
        return cls("five-way", targets, ratings, np.empty(0), features, {}, learners, seed)

    def _votes(self, split: Split) -> Votes:
        (first, table), *_ = self.features.items()
        known, usual = self.classes[split.train], self._classifiers(split, {first: table})
        plain = RandomForestClassifier(random_state=self.seed).fit(table[split.train], known)
        votes = {
            Candidate(first, PLAIN_FOREST): plain.predict(table[split.test]),
            Candidate(first, YARDSTICK): usual.plain_logistic(first),
            **usual.named(self._named_learners),
        }
        if AUTO in self.learners:
            votes[Candidate(first, AUTO)] = usual.auto()
        for name, own in self.features.items():
            forest = OrdinalForest.fit(own[split.train], known, self.seed)
            votes[Candidate(name, ORDINAL_FOREST)] = forest.chances(own[split.test]).argmax(axis=1)
        return {(who, False): classes for who, classes in votes.items()}
