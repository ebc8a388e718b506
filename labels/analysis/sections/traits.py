"""Each categorical answer as a share of the ads, and every label set compared across it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

import pandas as pd

from adjury.charts import Axis, Row, Tone, bars, dots
from labels.analysis.evidence import Evidence
from labels.analysis.measures import Measure
from labels.analysis.sections.correlations import (
    correlations,
    correlations_chart,
    correlations_in_words,
)
from labels.analysis.sections.drawing import beyond_chance, long_table, titled
from labels.analysis.sections.extremes import extremes, extremes_charts
from labels.analysis.traits import Trait, traits_of
from labels.reports import Section, parts
from labels.stats.differences import against_the_rest, discoveries, moments
from labels.stats.proportions import wilson
from labels.wording import NO_FIGURE, listed, percent, sentences, span, with_interval

FEWEST_ADS, MOST_UNSORTED = 3, 6
SHARE = Axis("Share of ads", percent=True, limits=(0, 1))
METHOD = (
    "An ad's answer is the consensus by the method of Dawid and Skene, which learns whom to trust; "
    "where people could tick several, it is what most ticked. Label sets are compared by a t-test "
    f"of the ads with an answer against all other ads, each side having {FEWEST_ADS} or more, with "
    "false discoveries held to 5%. Correlations are with the share of an ad's answers that chose "
    "an option, and with the mean length of its written ones. A difference need not be a cause."
)


def traits_section(evidence: Evidence, measures: Sequence[Measure]) -> Section | None:
    if not (traits := traits_of(evidence)):
        return None
    shares = {trait.question.key: _shares(trait) for trait in traits}
    tests = _tests(traits, measures)
    related, ends = correlations(evidence, measures), extremes(traits, measures)
    charts = [_share_chart(trait, shares[trait.question.key]) for trait in traits]
    return Section(
        "traits",
        300,
        "What the ads are like",
        sentences(_differences(tests), correlations_in_words(related), _commonest(shares)),
        [
            *(correlations_chart(each, related) for each in measures),
            *(_comparison(each, tests) for each in measures),
            *(extremes_charts(each, ends) for each in measures),
            parts.side_by_side(charts),
            parts.folded("Every ad's answers", _ad_table(evidence, traits)),
            parts.method(METHOD),
        ],
        {
            "shares": shares,
            "alpha": {trait.question.key: trait.alpha for trait in traits},
            "ads": {trait.question.key: _answers(trait) for trait in traits},
            "comparisons": tests,
            "correlations": related,
            "extremes": ends,
        },
    )


def _shares(trait: Trait) -> pd.DataFrame:
    ads, n = trait.has.sum(), len(trait.has)
    low, high = wilson(ads, n)
    table = pd.DataFrame({"ads": ads, "share": ads / n, "low": low, "high": high})
    return table.rename_axis("option").reset_index()


def _share_chart(trait: Trait, shares: pd.DataFrame) -> str:
    # A long list of options reads better sorted, and without those that no ad has.
    if is_long := len(shares) > MOST_UNSORTED:
        shares = shares[shares["ads"] > 0].sort_values("ads", ascending=False, kind="stable")
    rows = [Row(each.option, each.share, each.low, each.high) for each in shares.itertuples()]
    svg = bars(rows, title=trait.question.text, x=replace(SHARE, limits=None) if is_long else SHARE)
    note = f"Krippendorff's alpha: {with_interval(trait.alpha)}" if trait.alpha else ""
    return parts.chart(svg, trait.question.text, note)


def _tests(traits: Sequence[Trait], measures: Sequence[Measure]) -> pd.DataFrame:
    tables = []
    for measure in measures:
        for trait in traits:
            values = measure.ads["value"].reindex(trait.has.index).dropna()
            has = trait.has.loc[values.index].astype(float).T
            own = pd.DataFrame({"n": has.sum(axis=1), "sum": has @ values})
            whole = moments(values, by=values * 0).sum()
            table = against_the_rest(own.assign(squares=has @ values**2), whole, FEWEST_ADS)
            table = table.rename_axis("option").reset_index()
            # Where two options share out all the ads, their two tests are one.
            if len(table) == 2 and (has.loc[table["option"]].sum() == 1).all():
                table.loc[table["mean"].idxmin(), "p"] = None
            tables.append(table.assign(measure=measure.name, question=trait.question.key))
    if not tables:
        return pd.DataFrame(columns=["measure", "p", "differs"])
    tests = pd.concat(tables, ignore_index=True)
    return tests.assign(differs=discoveries(tests["p"]))


def _commonest(shares: dict[str, pd.DataFrame]) -> str:
    tops = {key: table.loc[table["ads"].idxmax()] for key, table in shares.items() if len(table)}
    named = [f"{key} “{top.option}” ({percent(top.share)})" for key, top in tops.items() if top.ads]
    return f"The commonest answers: {listed(named)}." if named else ""


def _differences(tests: pd.DataFrame) -> str:
    if tests["p"].isna().all():
        return ""
    none = f"No answer goes with a clear difference in {listed(tests['measure'].unique())}."
    return beyond_chance(tests, attrgetter("measure"), "option") or none


def _comparison(measure: Measure, tests: pd.DataFrame) -> str:
    if not (own := list(tests[tests["measure"] == measure.name].itertuples())):
        return ""
    title = f"Mean {measure.name} by answer"
    axis = Axis(f"Mean {measure.name}", percent=measure.is_rate)
    by_question = groupby(own, attrgetter("question"))
    charts = parts.side_by_side(_means_chart(list(means), axis) for _, means in by_question)
    write = partial(_written, axis)
    lines = (
        (
            _label(each),
            f"{each.n:,.0f}",
            write(each.mean),
            write(each.difference),
            span(each.difference_low, each.difference_high, write),
        )
        for each in own
    )
    columns = ["Answer", "Ads", "Mean", "Against other ads", "95% interval"]
    return parts.folded(title, charts, long_table(columns, lines, len(own)))


def _means_chart(means: list[Any], axis: Axis) -> str:
    if len(means) > MOST_UNSORTED:
        means.sort(key=attrgetter("mean"), reverse=True)
    rows = [
        Row(each.option, each.mean, each.low, each.high, "main" if each.differs else "muted")
        for each in means
    ]
    title = f"{axis.label} by {means[0].question}"
    legend: dict[Tone, str] = {"main": "Differs from other ads", "muted": "No clear difference"}
    return parts.chart(dots(rows, title=title, x=axis, legend=legend), title)


def _written(axis: Axis, value: float) -> str:
    return axis.write(value) if axis.shows(value) else NO_FIGURE


def _label(test: Any) -> str:
    return f"{titled(test.question)}: {test.option}"


def _answers(trait: Trait) -> dict[str, list[str]]:
    options = trait.has.columns.to_numpy()
    return {
        ad: list(options[has]) for ad, has in zip(trait.has.index, trait.has.values, strict=True)
    }


def _ad_table(evidence: Evidence, traits: Sequence[Trait]) -> str:
    answers = [_answers(trait) for trait in traits]
    rows = (
        [evidence.playable(ad), *(", ".join(each.get(ad, [])) for each in answers)]
        for ad in evidence.ads.index
    )
    columns = ["Ad", *(titled(trait.question.key) for trait in traits)]
    return long_table(columns, rows, len(evidence.ads))
