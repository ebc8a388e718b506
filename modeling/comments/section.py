"""Each ad's sentiment and top terms, and how well sentiment matches people's own ratings."""

from collections import Counter
from dataclasses import replace
from typing import Any

import pandas as pd

from adjury.charts import Axis, dots
from labels.analysis.sections.drawing import MOST_CHART_ROWS, long_table, row, tile
from labels.reports import Section, parts
from labels.stats.correlation import spearman
from labels.stats.proportions import share
from labels.wording import NO_FIGURE, count, listed, number, percent, sentences, with_interval

COMMENTS = Section("comments", 300, "What people say of each ad")
WAYS = {"spoken": True, "typed": False}
TOP_TERMS = 5
METHOD = (
    "A model transcribes each recording, and another reads the transcript or the typed text as "
    "positive or negative. A term counts once in a comment. The match is over comments that their "
    "authors did not rate as neutral, and its interval allows for several by one person; that of "
    "the rank correlation does not."
)


def unheard_section(why: str) -> Section:
    return replace(COMMENTS, finding=f"The opinions are stored, but have not been analysed. {why}")


def comments_section(comments: pd.DataFrame, points: int) -> Section:
    """A row a comment: ad, person, spoken, positive, terms, and a rating out of `points`."""
    judged = comments.dropna(subset="positive")
    unjudged = len(comments) - len(judged)
    left_out = "Left out, as having no speech or being typed in a language other than English"
    left_out = f"{left_out}: {count(unjudged, 'comment')}." if unjudged else ""
    if judged.empty:
        return replace(COMMENTS, finding=left_out)
    ads = sorted((_of_ad(*each) for each in judged.groupby("ad")), key=lambda ad: -ad["share"])
    match = {
        way: _match(judged[judged["spoken"] == spoken], points)
        for way, spoken in WAYS.items()
        if (judged["spoken"] == spoken).any()
    }
    tiles = [
        each
        for way, found in match.items()
        for each in (
            tile(f"{way.capitalize()}: match with own rating", found["agreement"], percent),
            tile(f"{way.capitalize()}: rank correlation", found["correlation"]),
        )
    ]
    return replace(
        COMMENTS,
        finding=_finding(judged, ads, _match(judged, points)["agreement"]),
        parts=[
            _chart(ads),
            _table(ads),
            parts.figures(tiles),
            parts.paragraph(left_out),
            parts.method(METHOD),
        ],
        data={"ads": ads, "match": match, "left_out": unjudged},
    )


def _of_ad(key: str, comments: pd.DataFrame) -> dict[str, Any]:
    is_positive = comments["positive"] > 0.5
    terms = Counter(term for each in comments["terms"] for term in each.items())
    return {
        "ad": key,
        "share": is_positive.mean(),
        "estimate": share(is_positive, comments["person"]),
        "rating": comments["rating"].mean(),
        **{
            way: {"comments": len(its), "positive": its.sum()}
            for way, spoken in WAYS.items()
            for its in [is_positive[comments["spoken"] == spoken]]
        },
        "terms": {
            side: [(term, n) for (term, its), n in terms.most_common() if its == side][:TOP_TERMS]
            for side in ("positive", "negative")
        },
    }


def _match(comments: pd.DataFrame, points: int) -> dict[str, Any]:
    lean = comments["rating"] - (points + 1) / 2
    decided = comments[lean.abs() > 0]
    agrees = (decided["positive"] > 0.5) == (lean[decided.index] > 0)
    return {
        "agreement": share(agrees, decided["person"]),
        "correlation": spearman(comments["positive"], comments["rating"]),
    }


def _finding(judged: pd.DataFrame, ads: list[dict[str, Any]], agreement: Any) -> str:
    spoken, positive = judged["spoken"].sum(), (judged["positive"] > 0.5).sum()
    known = {ad["ad"]: ad["estimate"] for ad in ads if ad["estimate"]}
    clearly = {
        "positive": [key for key, each in known.items() if each.low > 0.5],
        "negative": [key for key, each in known.items() if each.high < 0.5],
    }
    return sentences(
        f"Of {count(len(judged), 'comment')} ({spoken:,} spoken), {positive:,} read as positive.",
        *(
            f"Most people are {word} about {listed(keys, 4)}."
            for word, keys in clearly.items()
            if keys
        ),
        f"That matches people's own ratings in {with_interval(agreement, percent)} of comments."
        if agreement
        else "",
    )


def _chart(ads: list[dict[str, Any]]) -> str:
    if not (rows := [row(ad["ad"], ad["estimate"]) for ad in ads if ad["estimate"]]):
        return ""
    half, title = MOST_CHART_ROWS // 2, "Positive comments"
    if len(rows) > MOST_CHART_ROWS:
        rows, title = rows[:half] + rows[-half:], f"{title}: the top and bottom {half} ads"
    axis = Axis("Share that read as positive", percent=True, limits=(0, 1))
    return parts.chart(dots(rows, title=title, x=axis, reference=0.5), title)


def _table(ads: list[dict[str, Any]]) -> str:
    rows = (
        (
            ad["ad"],
            *(_out_of(**ad[way]) for way in WAYS),
            number(ad["rating"], 1),
            *(", ".join(f"{term} ({n})" for term, n in terms) for terms in ad["terms"].values()),
        )
        for ad in ads
    )
    columns = ["Ad", "Spoken, positive", "Typed, positive", "Own rating", "Praise", "Criticism"]
    return long_table(columns, rows, len(ads))


def _out_of(positive: int, comments: int) -> str:
    return f"{positive:,} of {comments:,}" if comments else NO_FIGURE
