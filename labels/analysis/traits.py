"""What people say an ad is like: their consensus on a question with options."""

from dataclasses import dataclass

import pandas as pd

from labels.analysis.annotations import ticks
from labels.analysis.evidence import Evidence
from labels.analysis.measures import Measure
from labels.stats.agreement.krippendorff import alpha
from labels.stats.agreement.measure import measure_agreement
from labels.stats.estimate import Estimate
from studies.models import Question


@dataclass(frozen=True)
class Trait:
    """`has[ad, option]` is true where that option is the consensus."""

    question: Question
    has: pd.DataFrame
    alpha: Estimate | None


def traits_of(evidence: Evidence) -> list[Trait]:
    traits = []
    for question in evidence.asked(Question.About.AD, Question.Kind.CHOICE, Question.Kind.CHOICES):
        answers = evidence.answers_to(question).dropna(subset="value")
        if len(answers):
            read = _one_choice if question.kind == Question.Kind.CHOICE else _several_choices
            has, agreement = read(answers)
            options = dict.fromkeys([*question.labels, *has])
            traits.append(
                Trait(question, has.reindex(columns=options, fill_value=False), agreement)
            )
    return traits


def comparable(measure: Measure) -> pd.Series:
    """Each ad's value beside the mean of those that it can be compared with."""
    values = measure.ads["value"]
    return (values - values.groupby(measure.ads["scope"]).transform("mean")).round(12)


def _one_choice(answers: pd.DataFrame) -> tuple[pd.DataFrame, Estimate | None]:
    frame = answers.assign(item=answers["ad"], score=answers["value"].astype("str"))
    agreement = measure_agreement(frame, categorical=True)
    items = agreement.items.set_index("item")
    return pd.get_dummies(items.get("label", items["mode"])), agreement.alpha["nominal"]


def _several_choices(answers: pd.DataFrame) -> tuple[pd.DataFrame, Estimate | None]:
    """An ad has what most people ticked. Alpha takes each ad's each option as a yes or a no."""
    by_ad = ticks(answers.set_index("ad")["value"]).groupby(level=0)
    yes = by_ad.sum()
    no = yes.rsub(by_ad.size(), axis=0)
    counts = pd.concat([no.stack(), yes.stack()], axis=1).to_numpy(dtype=float)
    return yes > no, alpha(counts, counts[:0, 0], "nominal")
