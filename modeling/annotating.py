"""A label set's annotations. They are read from its study's answers each time, and never stored,
so that erasing an answer leaves no copy behind.
"""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from labels.analysis.annotations import annotations, answers_by_ad
from labels.models import LabelSet
from labels.wording import listed
from modeling.features.annotations import WITH_WORDS
from modeling.features.annotations.words import word_shares
from modeling.features.feature_set import FeatureSet
from modeling.learning.targets import TooLittleData
from modeling.sources import annotating_questions
from studies import frames
from studies.models import Question, Trial


class Annotations:
    def __init__(self, label_set: LabelSet) -> None:
        self.label_set = label_set

    @cached_property
    def table(self) -> pd.DataFrame:
        """By ad key, with NaN where nobody answered a question."""
        return annotations(self._questions, self._answers)

    def of(self, features: FeatureSet) -> pd.DataFrame:
        """Without gaps: the mean of the other ads fills them, and a column says where.

        A set that has names was learnt from another study, and gets that study's columns.
        """
        if self.table.empty:
            raise TooLittleData(f"Nobody has described the ads of {self.label_set}.")
        words = self._words(features.names) if features.name == WITH_WORDS else []
        table = pd.concat([self.table, *words], axis=1)
        self._check_asked(features.names, table.filter(items=features.names).columns.tolist())
        table = pd.concat([table.fillna(table.mean()), self._gaps()], axis=1)
        return table.reindex(columns=features.names or table.columns, fill_value=0.0)

    def commonest(self, question: str) -> pd.Series:
        """Each ad's commonest answer, or none if the study did not ask."""
        options = [name for name in self.table if _family(name) == question]
        shares = self.table[options].dropna(how="all")
        return shares.idxmax(axis=1) if options else pd.Series()

    def _gaps(self) -> pd.DataFrame:
        gaps = self.table.isna().T.groupby(_family).all().T
        return gaps.loc[:, gaps.any()].astype(float).add_suffix(".(no answer)")

    def _words(self, names: Sequence[str]) -> list[pd.DataFrame]:
        tables = []
        for question in self._questions:
            given, family = answers_by_ad(question, self._answers), f"{question.key}_words."
            if question.kind == Question.Kind.TEXT and len(given):
                known = [name.removeprefix(family) for name in names if name.startswith(family)]
                tables.append(word_shares(given.astype("str"), known).add_prefix(family))
        return tables

    def _check_asked(self, wanted: Sequence[str], found: Sequence[str]) -> None:
        if lacking := {*map(_family, wanted)} - {*map(_family, found)}:
            raise TooLittleData(
                f"The study of {self.label_set} did not ask the same questions with the same "
                f"options: it has nothing for {listed(sorted(lacking))}."
            )

    @cached_property
    def _questions(self) -> list[Question]:
        return list(annotating_questions(self.label_set))

    @cached_property
    def _answers(self) -> pd.DataFrame:
        if not (self.label_set.study and self._questions):
            return pd.DataFrame()
        given = frames.ratings(self.label_set.study)
        return given[given["verified"] & (given["kind"] == Trial.Kind.TEST)]


def _family(name: object) -> str:
    return str(name).partition(".")[0]
