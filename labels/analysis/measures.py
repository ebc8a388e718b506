"""One figure for each ad: its preference score, its mean on a scale, or a linked label."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from labels.analysis.evidence import Evidence
from labels.classes import Cutoffs, cut_classes
from labels.models import LabelSet
from labels.rounds.goals import Goal
from labels.stats.agreement.cronbach import cronbach_alpha
from labels.stats.agreement.measure import Agreement, measure_agreement
from labels.stats.estimate import Estimate
from labels.stats.ranking import Ranking, rank
from labels.stats.ranking.comparisons import Comparisons
from labels.stats.ranking.consistency import pair_agreement
from studies.models import Question


@dataclass(frozen=True, eq=False)
class Measure:
    """`ads` is by key, with category, value, low and high.

    Values compare only within a `scope`, which is "" throughout where they all do.
    """

    key: str
    ads: pd.DataFrame

    @property
    def name(self) -> str:
        """As it is called in a sentence."""
        return self.key

    @property
    def is_rate(self) -> bool:
        return False

    @cached_property
    def cut(self) -> tuple[pd.Series, dict[str, Cutoffs]]:
        return cut_classes(self.ads["value"], self.ads["category"])

    @property
    def classes(self) -> pd.Series:
        return self.cut[0]


@dataclass(frozen=True, eq=False)
class Preference(Measure):
    answers: pd.DataFrame
    ranking: Ranking

    @cached_property
    def comparisons(self) -> Comparisons:
        return Comparisons.from_frame(self.answers)

    @property
    def alpha(self) -> Estimate | None:
        return pair_agreement(self.comparisons)[1]


@dataclass(frozen=True, eq=False)
class Scale(Measure):
    """One scale question, or several statements that make one score."""

    answers: pd.DataFrame  # item, rater, score
    questions: list[Question]
    agreement: Agreement
    cronbach: Estimate | None

    @property
    def alpha(self) -> Estimate | None:
        return self.agreement.alpha["interval"]


@dataclass(frozen=True, eq=False)
class Linked(Measure):
    label_set: LabelSet

    @property
    def name(self) -> str:
        return self.key + (" (simulated)" if self.label_set.simulated else "")

    @property
    def is_rate(self) -> bool:
        return self.label_set.source == LabelSet.Source.LOG


def crowd_measures(evidence: Evidence) -> list[Preference | Scale]:
    scores: dict[str, list[Question]] = {}
    for question in evidence.asked(Question.About.AD, Question.Kind.SCALE):
        scores.setdefault(question.score or question.key, []).append(question)
    measures = [_preference(evidence), *(_scale(evidence, *each) for each in scores.items())]
    return [measure for measure in measures if measure]


def linked_measures(evidence: Evidence) -> list[Linked]:
    return [
        Linked(each.name, ads.assign(scope=ads["category"] if each.within_category else ""), each)
        for each, ads in evidence.linked.items()
        if each.study_id != evidence.study.pk
    ]


def _preference(evidence: Evidence) -> Preference | None:
    if evidence.comparisons.empty:
        return None
    answers = evidence.comparisons.assign(ordered=evidence.study.sides_known)
    ranking = rank(answers, level=Goal.of(evidence.study).level)
    items = ranking.items.set_index("item")
    # Where a category falls into groups that no comparison joins, each stands for a category.
    whole = items.groupby("category")["group"].transform("nunique") == 1
    scope = items["category"].where(whole, items.pop("group"))
    ads = items.rename(columns={"score": "value", "comparisons": "count"})
    [question, *_] = evidence.asked(Question.About.PAIR, *Question.PREFERENCES)
    return Preference(question.key, ads.assign(category=scope, scope=scope), answers, ranking)


def _scale(evidence: Evidence, key: str, questions: list[Question]) -> Scale | None:
    answers = pd.concat(_scores(evidence, question) for question in questions)
    if answers.empty:
        return None
    cronbach = None
    if len(questions) > 1:
        statements = answers.pivot_table("score", ["item", "rater"], "question")
        cronbach = cronbach_alpha(statements.to_numpy(), answers["rater"].nunique())
        answers = statements.mean(axis=1).rename("score").reset_index()
    agreement = measure_agreement(answers)
    ads = agreement.items.set_index("item").rename(columns={"mean": "value", "n": "count"})
    ads = ads.assign(category=evidence.ads["category"], scope="").sort_index()
    ads = ads.sort_values("value", ascending=False, kind="stable")
    return Scale(key, ads, answers, questions, agreement, cronbach)


def _scores(evidence: Evidence, question: Question) -> pd.DataFrame:
    answers = evidence.answers_to(question).rename(columns={"ad": "item"})
    scores = answers["value"].astype(float)
    if question.reversed:
        scores = len(question.labels) + 1 - scores
    return answers[["item", "rater", "question"]].assign(score=scores).dropna(subset="score")
