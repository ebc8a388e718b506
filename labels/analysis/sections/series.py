"""The ads of a series of challenges on one scale, over time."""

from datetime import date

import pandas as pd

from adjury import charts
from labels.analysis.sections.drawing import MOST_CHARTS, capital, long_table
from labels.findings import group_title
from labels.reports import Section, parts
from labels.series.scale import Series
from labels.wording import count, listed, number, span

METHOD = (
    "One Bradley-Terry fit to the verified answers of the whole series, with 95% intervals. Zero "
    "is the average ad of the first study. Scores move a little as later studies add answers."
)
# Ads of one day stand side by side, over this share of the chart's width.
SPREAD = 0.08


def series_section(series: Series) -> Section:
    challenged = series.ads["category"][series.ads["study"] != series.origin.slug]
    ads = series.ads[series.ads["category"].isin(challenged)]
    categories = list(ads.groupby("category"))[:MOST_CHARTS]
    rows = (
        (ad.Index, ad.category, ad.study, _day(ad.date), number(ad.score), span(ad.low, ad.high))
        for ad in ads.itertuples()
    )
    columns = ["Ad", "Category", "New in", "Date", "Score", "95% interval"]
    leaders = (
        f"{each['score'].idxmax()}{f' in {name}' if len(categories) > 1 else ''}"
        for name, each in categories
    )
    studies = count(len(series.studies), "study", "studies")
    return Section(
        "series",
        60,
        "The series so far",
        f"Over {studies}, the highest score is that of {listed(leaders)}." if categories else "",
        [
            parts.side_by_side(_chart(name, each, series.origin.slug) for name, each in categories),
            parts.folded("Every ad on the shared scale", long_table(columns, rows, len(ads))),
            parts.method(METHOD),
        ],
        {"studies": [each.slug for each in series.studies], "ads": _as_data(series.ads)},
    )


def _chart(category: str, ads: pd.DataFrame, first_study: str) -> str:
    ads = ads.sort_values(["date", "score"])
    days = ads["date"].map(date.toordinal)
    width = max(days.max() - days.min(), 6)
    places = days.groupby(days).transform(lambda same: pd.RangeIndex(len(same)) / len(same))
    ads = ads.assign(x=days + (places - places.groupby(days).transform("mean")) * SPREAD * width)
    founders = ads[ads["study"] == first_study]
    new = ads.drop(founders.index)
    series = [
        charts.Series(founders["x"], founders["score"], "The first study", "muted", founders.index),
        charts.Series(
            new["x"],
            new["score"],
            "Challengers",
            labels=new.index,
            intervals=new[["low", "high"]].to_numpy(),
        ),
    ]
    limits = days.min() - SPREAD * width, days.min() + (1 + SPREAD) * width
    x, y = (
        charts.Axis("When it was new", dates=True, limits=limits),
        charts.Axis("Preference score"),
    )
    title = capital(group_title(category)) or "Preference over time"
    return parts.chart(charts.scatter(series, title=title, x=x, y=y), title)


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _as_data(ads: pd.DataFrame) -> pd.DataFrame:
    shown = ads[["category", "study", "score", "se", "low", "high"]]
    return shown.assign(date=ads["date"].map(date.isoformat)).rename_axis("ad").reset_index()
