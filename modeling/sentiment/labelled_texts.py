"""A table of texts, each with a label that is a word or a rating."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from adjury.errors import InputError
from adjury.tables import Role, Table, read_table
from labels.wording import count

ROLES = [
    Role("text", ["review text", "review", "comment", "sentence", "opinion", "body", "content"]),
    Role("label", ["sentiment", "polarity", "mean rating", "rating", "stars", "score", "value"]),
]
SIGNS = (
    dict.fromkeys(["positive", "pos", "good", "like", "liked", "yes", "true"], 1)
    | dict.fromkeys(["negative", "neg", "bad", "dislike", "disliked", "no", "false"], -1)
    | dict.fromkeys(["neutral", "mixed"], 0)
)
# The scale of some ratings is the first of these that holds them all.
SCALES = [(0, 1), (1, 5), (0, 5), (1, 10), (0, 10), (0, 100)]
NEUTRAL_REACH = 1 / 16  # of the scale, either side of its middle
FEWEST_IN_A_CLASS, MOST_WORDS = 20, 10_000_000


@dataclass(frozen=True)
class LabelledTexts:
    texts: list[str]
    positive: np.ndarray
    notes: list[str]  # how the labels were read, and what was left out


def read_labelled_texts(
    path: Path,
    columns: Mapping[str, str] | None = None,
    *,
    negative: float | None = None,
    positive: float | None = None,
) -> LabelledTexts:
    """Ratings up to `negative` and from `positive` count. By default the scale decides."""
    table = read_table(path, ROLES, columns)
    texts = table.text("text", required=False)
    if texts.str.count(r"\S+").sum() > MOST_WORDS:
        raise InputError(f"{table.name} is past the limit of {MOST_WORDS:,} words. Use a sample.")
    blank = (texts == "") | table.is_missing("label")
    if blank.all():
        raise InputError(f"{table.name} has no row with both a text and a label.")
    signs, reading = _signs(table.where(~blank), negative, positive)
    clear = signs[signs != 0]
    # A text on both sides of a split would flatter the held-out accuracy.
    repeated = texts[clear.index].str.casefold().str.split().str.join(" ").duplicated()
    kept = clear[~repeated]
    left_out = {
        "with no text or no label": blank.sum(),
        "with a neutral label": len(signs) - len(clear),
        "with the same text as an earlier one": repeated.sum(),
    }
    notes = [*table.notes, *reading]
    notes += [f"Left out {count(n, 'row')} {why}." for why, n in left_out.items() if n]
    positives, negatives = (kept > 0).sum(), (kept < 0).sum()
    if min(positives, negatives) < FEWEST_IN_A_CLASS:
        raise InputError(
            f"{table.name} has {positives:,} positive and {negatives:,} negative texts, and "
            f"training takes {FEWEST_IN_A_CLASS} of each. {' '.join(notes)}".strip()
        )
    return LabelledTexts(texts[kept.index].tolist(), (kept > 0).to_numpy(), notes)


def _signs(
    table: Table, negative: float | None, positive: float | None
) -> tuple[pd.Series, list[str]]:
    cells = table.text("label")
    if cells.str.contains(r"\d").mean() < 0.5:
        words = cells.str.casefold().str.removeprefix("very ").str.removeprefix("strongly ")
        signs = words.map(SIGNS)
        table.refuse(signs.isna(), "label", "should be positive, negative, neutral or a number.")
        return signs, []
    ratings = table.numbers("label")
    if negative is None or positive is None:
        low, high = _scale(table, ratings)
        middle, reach = (low + high) / 2, (high - low) * NEUTRAL_REACH
        negative = middle - reach if negative is None else negative
        positive = middle + reach if positive is None else positive
    if not negative < positive:
        raise InputError(
            f"The highest negative rating ({negative:g}) must be below the lowest positive one "
            f"({positive:g})."
        )
    signs = (ratings >= positive).astype(int) - (ratings <= negative)
    return signs, [f"Ratings up to {negative:g} are negative, and from {positive:g} positive."]


def _scale(table: Table, ratings: pd.Series) -> tuple[float, float]:
    low, high = ratings.min(), ratings.max()
    if low < 0 < high:
        return -(end := np.ceil(max(-low, high))), end
    # Ratings from 1 to 7 may be all of their scale, or the bottom of a longer one.
    for bottom, top in SCALES:
        if bottom <= low and 0.9 * top <= high <= top:
            return bottom, top
    raise InputError(
        f"The ratings in {table.name} run from {low:g} to {high:g}, which leaves their scale in "
        "doubt. Give the highest negative and the lowest positive one (--negative, --positive)."
    )
