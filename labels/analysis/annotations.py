"""What people said of each ad, as numbers. The report correlates them, and models learn from them.

A column is named after its question, a dot and an option: `funny.Yes` is the share of an ad's
answers that were "Yes". `reason_length.letters` is the mean length of its written answers.
"""

from collections.abc import Iterable

import pandas as pd

from studies.frames import as_list
from studies.models import Question

Kind = Question.Kind
ANNOTATING = (Kind.CHOICE, Kind.CHOICES, Kind.TEXT)
LENGTH = "_length.letters"


def annotations(questions: Iterable[Question], ratings: pd.DataFrame) -> pd.DataFrame:
    """By ad key, with NaN where nobody answered. `ratings` has ad, question and value."""
    tables = [
        _lengths(question, given) if question.kind == Kind.TEXT else _shares(question, given)
        for question in questions
        if len(given := answers_by_ad(question, ratings))
    ]
    return pd.concat(tables, axis=1) if tables else pd.DataFrame()


def answers_by_ad(question: Question, ratings: pd.DataFrame) -> pd.Series:
    given = ratings[ratings["question"] == question.key].set_index("ad")["value"].dropna()
    return given[given != ""]


def ticks(given: pd.Series) -> pd.DataFrame:
    """A row for each answer, which is true under each option that it chose."""
    chosen = given.reset_index(drop=True).map(as_list).explode()
    return pd.get_dummies(chosen).groupby(level=0).max().set_axis(given.index)


def _shares(question: Question, given: pd.Series) -> pd.DataFrame:
    shares = ticks(given).groupby(level=0).mean()
    options = list(dict.fromkeys([*question.labels, *shares]))
    if question.kind == Kind.CHOICE and len(options) == 2:
        # One says it all, and "Yes" says it more plainly.
        options = ["Yes" if "Yes" in options else options[-1]]
    return shares.reindex(columns=options, fill_value=0.0).add_prefix(f"{question.key}.")


def _lengths(question: Question, given: pd.Series) -> pd.DataFrame:
    return given.astype("str").str.len().groupby(level=0).mean().to_frame(question.key + LENGTH)
