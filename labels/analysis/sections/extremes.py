"""The answers that are over-represented among the highest and the lowest ads."""

from collections.abc import Iterator, Sequence

import pandas as pd

from adjury.charts import Axis, Row, Tone, dots
from labels.analysis.measures import Measure
from labels.analysis.sections.drawing import long_table, titled
from labels.analysis.traits import Trait, comparable
from labels.reports import parts
from labels.stats.differences import discoveries
from labels.stats.tails import highest, over_representation
from labels.wording import listed, number, sentences, span

# The video paper takes 200 ads at each end. A smaller study gives a fifth of its own.
AT_EACH_END, LARGEST_SHARE, FEWEST_ADS = 200, 0.2, 5
SHOWN = 12
ENDS = {"highest": 1, "lowest": -1}
TONES: dict[str, Tone] = {"highest": "good", "lowest": "bad"}
METHOD = (
    f"Each end has about {AT_EACH_END} ads, or a fifth of them if that is fewer; equal values stay "
    "together. A ratio is an answer's share of that end over its share of all the ads, for answers "
    f"that {FEWEST_ADS} ads or more have. Each chart shows the {SHOWN} with the highest lower "
    "bounds. The tests are hypergeometric, with false discoveries held to 5%."
)


def extremes(traits: Sequence[Trait], measures: Sequence[Measure]) -> pd.DataFrame:
    tables = [table for each in measures for trait in traits for table in _ratios(trait, each)]
    if not tables:
        return pd.DataFrame(columns=["measure"])
    ratios = pd.concat(tables, ignore_index=True).sort_values("low", ascending=False)
    return ratios.assign(differs=discoveries(ratios["p"]))


def _ratios(trait: Trait, measure: Measure) -> Iterator[pd.DataFrame]:
    values = comparable(measure)
    size = min(AT_EACH_END, int(LARGEST_SHARE * len(values)))
    if size < FEWEST_ADS:
        return
    has = trait.has[trait.has.index.isin(values.index)]
    has = has.loc[:, has.sum() >= FEWEST_ADS]
    for end, sign in ENDS.items():
        among = highest(sign * values, size)
        if has.size and 0 < among[has.index].mean() < 1:
            table = over_representation(has, among[has.index]).reset_index(names="option")
            about = {"measure": measure.name, "question": trait.question.key, "end": end}
            yield table.assign(**about, end_ads=among.sum())


def extremes_charts(measure: Measure, ratios: pd.DataFrame) -> str:
    if (own := ratios[ratios["measure"] == measure.name]).empty:
        return ""
    ends = [table for _, table in own.groupby("end")]
    lines = [
        (
            f"{titled(each.question)}: {each.option}",
            each.end.title(),
            f"{each.found:,} of {each.ads:,}",
            number(each.ratio),
            span(each.low, each.high),
        )
        for each in own.itertuples()
    ]
    table = long_table(["Answer", "End", "Its ads there", "Ratio", "95% interval"], lines, len(own))
    return parts.folded(
        f"Over-represented where {measure.name} is highest and lowest",
        parts.paragraph(sentences(*map(_in_words, ends))),
        parts.side_by_side(map(_chart, ends)),
        parts.folded("Every ratio", table),
        parts.method(METHOD),
    )


def _ads(end: pd.DataFrame) -> str:
    first = end.iloc[0]
    return f"the {first.end_ads:,} ads with the {first.end} {first.measure}"


def _in_words(end: pd.DataFrame) -> str:
    clear = end[end["differs"] & (end["ratio"] > 1)].itertuples()
    named = [f"{each.question} “{each.option}” ({number(each.ratio, 1)} times)" for each in clear]
    if not named:
        return f"No answer is clearly over-represented among {_ads(end)}."
    return f"Commoner than usual among {_ads(end)}: {listed(named, 5)}."


def _chart(end: pd.DataFrame) -> str:
    tone = TONES[end["end"].iloc[0]]
    rows = [
        Row(
            f"{titled(each.question)}: {each.option}",
            *(each.ratio, each.low, each.high),
            tone if each.differs else "muted",
        )
        for each in end.head(SHOWN).itertuples()
    ]
    title, axis = f"Among {_ads(end)}", Axis("Times as common as among all the ads")
    legend: dict[Tone, str] = {tone: "Beyond chance", "muted": "Could be chance"}
    return parts.chart(dots(rows, title=title, x=axis, reference=1, legend=legend), title)
