"""How each ad's figure goes with what people said of it, as in the video paper."""

from collections.abc import Sequence

import pandas as pd

from adjury.charts import Axis, Tone, dots
from labels.analysis.annotations import ANNOTATING, LENGTH, annotations
from labels.analysis.evidence import Evidence
from labels.analysis.measures import Measure
from labels.analysis.sections.drawing import capital, row
from labels.analysis.traits import comparable
from labels.reports import parts
from labels.stats.correlation import p_value
from labels.stats.differences import discoveries
from labels.stats.pearson import pearson
from labels.wording import count, listed, number, span
from studies.models import Question

# A longer list, such as the topics, is better shown by each option's mean.
MOST_OPTIONS = 5
LEGEND: dict[Tone, str] = {"main": "Beyond chance", "muted": "Could be chance"}
COLUMNS = ["measure", "annotation", "value", "low", "high", "n", "p"]


def correlations(evidence: Evidence, measures: Sequence[Measure]) -> pd.DataFrame:
    """A row for each measure and annotation, the strongest first."""
    asked = evidence.asked(Question.About.AD, *ANNOTATING)
    short = [question for question in asked if len(question.labels) <= MOST_OPTIONS]
    said = annotations(short, evidence.ratings).reindex(evidence.ads.index)
    said["duration"] = evidence.ads["duration"]
    rows = [
        {"measure": measure.name, "annotation": name, "p": p_value(r), **vars(r)}
        for measure in measures
        for name, values in said.reindex(measure.ads.index).items()
        if (r := pearson(values, comparable(measure)))
    ]
    table = pd.DataFrame(rows, columns=COLUMNS).sort_values("value", key=abs, ascending=False)
    return table.assign(differs=discoveries(table["p"]))


def correlations_in_words(table: pd.DataFrame) -> str:
    if (clear := table[table["differs"]]).empty:
        return ""
    measure = clear["measure"].iloc[0]
    named = [
        f"{_named(each.annotation)} ({number(each.value)})"
        for each in clear[clear["measure"] == measure].head(3).itertuples()
    ]
    return f"What correlates most with {measure} is {listed(named)}."


def correlations_chart(measure: Measure, table: pd.DataFrame) -> str:
    if not (own := list(table[table["measure"] == measure.name].itertuples())):
        return ""
    rows = [row(_label(each.annotation), each, "main" if each.differs else "muted") for each in own]
    title = f"Correlations with {measure.name}"
    svg = dots(rows, title=title, x=Axis("Pearson's r"), reference=0, legend=LEGEND)
    lines = [
        (_label(each.annotation), f"{each.n:,}", number(each.value, 3), span(each.low, each.high))
        for each in own
    ]
    figures = parts.table(["Annotation", "Ads", "r", "95% interval"], lines)
    return parts.joined(
        [parts.chart(svg, title), parts.folded(f"The {count(len(own), 'correlation')}", figures)]
    )


def _named(annotation: str) -> str:
    if annotation.endswith(LENGTH):
        return f"the length of {annotation.removesuffix(LENGTH)}"
    question, _, option = annotation.partition(".")
    return question if option in ("", "Yes") else f"{question} “{option}”"


def _label(annotation: str) -> str:
    return capital(_named(annotation).removeprefix("the "))
