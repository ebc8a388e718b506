"""The classes that t-tests can compare: a label set's grades, and its categories."""

from collections.abc import Sequence

from django.db.models import Value
from django.db.models.functions import Coalesce, NullIf

from adjury.errors import InputError
from adjury.tables.values import folded
from labels.models import Label, LabelSet
from labels.wording import listed

GRADES = {"good": Label.Grade.GOOD, "middle": None, "bad": Label.Grade.BAD}
GOOD_AND_BAD = ("good", "bad")


def class_names(label_set: LabelSet) -> list[str]:
    """A category that is named like a grade is hidden by it."""
    category = Coalesce(NullIf("category", Value("")), "ad__category")
    categories = set(label_set.labels.values_list(category, flat=True).distinct())
    return [*GRADES, *sorted(categories - {"", *GRADES}, key=folded)]


def two_classes(label_set: LabelSet, typed: Sequence[str]) -> tuple[str, str]:
    """The classes that a user named, in any letter case."""
    names = class_names(label_set)
    spellings = {folded(name): name for name in reversed(names)}
    chosen = [name if name in names else spellings.get(folded(name), name) for name in typed]
    for name in chosen:
        if name not in names:
            raise InputError(
                f"{label_set} has no class “{name}”. Its classes are {listed(names, most=20)}."
            )
    if len(chosen) != 2 or chosen[0] == chosen[1]:
        raise InputError("Name two different classes to compare.")
    return chosen[0], chosen[1]


def quoted(name: str) -> str:
    """As it stands before "ads": good ads, “Travel” ads."""
    return name if name in GRADES else f"“{name}”"
