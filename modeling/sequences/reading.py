"""A table of sequences: a row for each item in each, or one row of features for each sequence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from adjury.errors import InputError
from adjury.tables import Role, Table
from adjury.tables.roles import header_key
from adjury.tables.values import NO, YES, is_missing, looks_numeric

_NOUNS = ("sequence", "playlist", "ad break", "break", "pod")
_ITEMS = ("item", "ad", "track", "song", "spot", "creative")
ROLES = (
    Role("sequence", [*(f"{noun} {end}" for end in ("id", "", "name") for noun in _NOUNS), "id"]),
    Role("outcome", ("followers", "completion rate", "completion", "retention", "value")),
    Role("position", ("order", "slot", "pos", "track number"), required=False),
    Role(
        "item",
        [*(f"{noun} {end}" for end in ("id", "key", "", "name") for noun in _ITEMS), "file"],
        required=False,
    ),
    Role("group", ("owner", "curator", "station"), required=False),
)
MOST_SEQUENCES, MOST_COLUMNS, MOST_CELLS = 20_000, 300, 10_000_000
LARGEST = 1e30  # Trees compute in single precision.
_FEATURE = "feature"


@dataclass
class Contents:
    names: list[str]
    outcomes: list[float]
    groups: list[str]
    columns: list[str]  # the table's own features
    rows: list[list[float]] = field(default_factory=list)  # those of each sequence, or else
    items: dict[str, list[float]] = field(default_factory=dict)  # those of each item
    orders: list[list[str]] = field(default_factory=list)  # each sequence's items


def read_sequences(
    table: Table, keys: Mapping[str, str], ignore: Sequence[str] = ()
) -> tuple[Contents, list[str]]:
    """With notes on what was passed over. `keys` gives the ad that each item's name means."""
    if len(table.layout.header) > MOST_COLUMNS or table.cells.size > MOST_CELLS:
        limit = f"{MOST_COLUMNS} columns or {MOST_CELLS:,} cells"
        raise InputError(f"{table.name} is past the limit of {limit}.")
    names = table.words("sequence")
    if names.nunique() > MOST_SEQUENCES:
        raise InputError(f"{table.name} is past the limit of {MOST_SEQUENCES:,} sequences.")
    # Rows of items whose column has an unknown name must not pass for rows of sequences.
    if "item" not in table and ("position" in table or names.duplicated().mean() >= 0.5):
        raise table.layout.missing("item")
    table = _with_outcomes(table, names if "item" in table else names.index.to_series())
    features, notes = _features(table, ignore)
    read = _of_items(table, features, keys, notes) if "item" in table else _whole(table, features)
    return read, [*table.notes, *notes]


def _with_outcomes(table: Table, sequences: pd.Series) -> Table:
    known = (~table.is_missing("outcome")).groupby(sequences).transform("any")
    if not known.any():
        raise InputError(f"{table.name} has no values under “{table.layout.mapping['outcome']}”.")
    if known.all():
        return table
    lacking = sequences[~known].nunique()
    return table.where(known).noting(f"Sequences without an outcome were passed over: {lacking:,}.")


def _features(table: Table, ignore: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """Every other column of numbers. A stray word in one is an error, and a gap is its median."""
    header, ignored = table.layout.header, set(map(header_key, ignore))
    if unknown := [name for name in ignore if header_key(name) not in map(header_key, header)]:
        raise InputError(f"{table.name} has no column “{unknown[0]}” to ignore.")
    columns, notes = {}, []
    for at, name in enumerate(header):
        if at in table.layout.positions.values() or header_key(name) in ignored:
            continue
        cells, own = table.cells[at], table.with_role(_FEATURE, at)
        if (filled := cells[~is_missing(cells)]).empty:
            continue
        if name == f"column {at + 1}" or (numbers := _numbers(own, filled)) is None:
            notes.append(f"“{name}” is not a named column of numbers, so it is no feature.")
            continue
        if name in columns:
            raise table.error(table.layout.header_row, f"two columns are called “{name}”.")
        own.refuse(numbers.abs() > LARGEST, _FEATURE, "is too large for a feature.")
        columns[name] = numbers
        if gaps := len(cells) - len(filled):
            notes.append(f"Empty cells under “{name}” took its median: {gaps:,}.")
    return pd.DataFrame(columns, table.cells.index), notes


def _numbers(column: Table, filled: pd.Series) -> pd.Series | None:
    """Yes and no are 1 and 0. None for a column of text."""
    if filled.str.lower().isin(YES + NO).all():
        return column.flags(_FEATURE).astype(float).where(~column.is_missing(_FEATURE))
    try:
        return column.numbers(_FEATURE)
    except InputError:
        if looks_numeric(filled.head(1_000)).mean() >= 0.5:
            raise
        return None


def _whole(table: Table, features: pd.DataFrame) -> Contents:
    if features.empty:
        raise InputError(
            f"{table.name} has neither items nor columns of numbers to learn from. "
            "Name the items' column with --column item=HEADER."
        )
    return Contents(
        table.words("sequence").tolist(),
        table.numbers("outcome").tolist(),
        table.words("group").tolist(),
        features.columns.tolist(),
        rows=features.fillna(features.median()).to_numpy().tolist(),
    )


def _of_items(
    table: Table, features: pd.DataFrame, keys: Mapping[str, str], notes: list[str]
) -> Contents:
    rows = pd.DataFrame(
        {
            "sequence": table.words("sequence"),
            "item": table.ids("item", required=True).map(keys),
            "outcome": table.numbers("outcome", required=False),
            "group": table.words("group"),
        }
    )
    if "position" in table:
        rows["position"] = table.numbers("position", required=True, whole=True)
    else:
        rows["position"] = np.arange(len(rows))
        notes.append("There is no column of positions, so the rows' order is the items' order.")
    rows = rows.drop_duplicates()
    taken = rows.duplicated(["sequence", "position"])
    table.refuse(taken, "position", "is taken by another row of this sequence.")
    differs = rows.outcome.notna() & (
        rows.outcome != rows.groupby("sequence").outcome.transform("first")
    )
    table.refuse(differs, "outcome", "differs from this sequence's outcome above. Give it one.")

    by_item = _item_features(features.loc[rows.index], rows, notes)
    each = rows.sort_values(["sequence", "position"]).groupby("sequence")
    return Contents(
        each.size().index.tolist(),
        each.outcome.first().tolist(),
        each.group.max().tolist(),
        by_item.columns.tolist(),
        items=dict(zip(by_item.index, by_item.to_numpy().tolist(), strict=True)),
        orders=each.item.agg(list).tolist(),
    )


def _item_features(features: pd.DataFrame, rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """A column that tells of the sequence, such as its likes, would give the outcome away."""
    of_items = features.groupby(rows.item).nunique().max() == 1
    kept = of_items & (features.groupby(rows.sequence).nunique().max() > 1)
    notes += [
        f"“{name}” does not describe the items, so it is no feature." for name in kept.index[~kept]
    ]
    by_item = features.loc[:, kept].groupby(rows.item).first()
    return by_item.fillna(by_item.median())
