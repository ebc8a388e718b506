"""Similar items where there is no sound, only a table with a row of features for each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from adjury.errors import InputError
from adjury.tables import Role, Table, read_table
from adjury.tables.values import is_missing, looks_numeric
from modeling.similarity.measures.manhattan import manhattan_distances

ITEM = Role("item", ("ad", "key", "track", "file", "name", "playlist_name", "track_name", "id"))


def similar_rows(path: Path, item: str, top: int, columns: Mapping[str, str]) -> dict[str, Any]:
    table = read_table(path, [ITEM], columns)
    features = _features(table)
    rows = features.index[table.text("item") == item]
    if len(rows) != 1:
        raise InputError(f"{table.name} has {len(rows) or 'no'} rows for “{item}”, and needs one.")
    distances = manhattan_distances(features, rows[0]).drop(rows).dropna().nsmallest(top)
    keys = table.text("item")[distances.index]
    return {
        "distance": "manhattan",
        "features": list(features),
        "matches": pd.DataFrame({"key": keys, "distance": distances}).to_dict("records"),
    }


def _features(table: Table) -> pd.DataFrame:
    """Each column that is mostly numbers. Any other text in one is an error that names its row."""
    features = {}
    for position, header in enumerate(table.layout.header):
        column = table.with_role("feature", position)
        cells = column.text("feature", required=False)
        filled = cells[~is_missing(cells)]
        is_numeric = looks_numeric(filled).sum() > len(filled) / 2
        if header and is_numeric and position != table.layout.positions["item"]:
            features[header] = column.numbers("feature", required=False)
    if not features:
        raise InputError(f"{table.name} has no column of numbers to compare its items by.")
    return pd.DataFrame(features)
