"""Train, validation and test splits that survive a new version."""

import hashlib
from collections.abc import Sequence

import pandas as pd

from adjury.tables.values import folded
from labels.groups import group_of, linked_groups
from labels.models import Label, LabelSet
from studies import frames

SHARES = {"train": 70, "validation": 15, "test": 15}
_BY_PERCENTILE = [split for split, share in SHARES.items() for _ in range(share)]
_COLUMNS = {
    "set": "label_set_id",
    "label_set": "label_set__name",
    "ad": "ad__key",
    "group": "group",
    "advertiser": "ad__advertiser",
    "file": "ad__media",
    "duplicates": "ad__media__duplicate_group",
}


def split_of(group: str) -> str:
    """Where a group goes, unless a file or a near-duplicate ties it to another."""
    digest = hashlib.sha256(folded(group).encode()).hexdigest()
    return _BY_PERCENTILE[int(digest, 16) % 100]


def splits_of(label_sets: Sequence[LabelSet]) -> pd.DataFrame:
    """`group` and `split`, by `label_set` and `ad`. Earlier versions settle their groups first."""
    wanted = [each.pk for each in label_sets]
    history = Label.objects.filter(
        label_set__name__in=[each.name for each in label_sets],
        label_set__lte=max(wanted, default=0),
    )
    labels = frames.frame(history, _COLUMNS)
    labels["file"] = labels["file"].fillna(0)
    labels["recording"] = labels["duplicates"].fillna(labels["file"])
    labels["group"] = list(
        map(group_of, labels["group"], labels["ad"], labels["advertiser"], strict=True)
    )
    is_wanted, sides = labels["set"].isin(wanted), dict[str, str]()
    for _, version in labels[~is_wanted].groupby("set"):
        _settle(version, sides)
    labels = labels[is_wanted].set_index(["label_set", "ad"])
    return labels[["group"]].assign(split=_settle(labels, sides))


def _settle(labels: pd.DataFrame, sides: dict[str, str]) -> list[str]:
    """Each label's split, which `sides` then remembers for its group."""
    # It may have been exported before its near-duplicates were found.
    _settle_by("file", labels, sides)
    return _settle_by("recording", labels, sides)


def _settle_by(tie: str, labels: pd.DataFrame, sides: dict[str, str]) -> list[str]:
    groups = list(map(folded, labels["group"].tolist()))
    ties = [filter(None, pair) for pair in zip(groups, labels[tie].tolist(), strict=True)]
    linked: dict[int, set[str]] = {}
    for number, group in zip(linked_groups(ties).tolist(), groups, strict=True):
        linked.setdefault(number, set()).add(group)
    for together in linked.values():
        earlier = {sides[group] for group in together if group in sides}
        # Where a copy joins two sides, nothing that was trained on may come to be tested on.
        side = min(earlier, key=list(SHARES).index) if earlier else split_of(min(together))
        sides |= dict.fromkeys(together, side)
    return [sides[group] for group in groups]
