import csv
import re
import tempfile
from typing import Any

from django import forms

from adjury.errors import InputError
from adjury.uploads import copied
from labels.models import LabelSet
from modeling.sequences.briefs import POOLS, USUAL_COUNT, Brief, queue_sequence
from modeling.sequences.importing import import_sequences, queue_learning
from modeling.sequences.models import LONGEST_NAME, Lineup, SequenceSet
from modeling.sequences.reading import ROLES


def names_in(line: str) -> list[str]:
    """Separated by commas. A name that holds one goes in double quotes."""
    names = next(csv.reader([" ".join(line.splitlines())], skipinitialspace=True))
    return [name.strip() for name in names if name.strip()]


class StyledForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["class"] = "input"

    def queue(self) -> Lineup | SequenceSet:
        raise NotImplementedError


def _column(role: str, usual: str) -> forms.CharField:
    return forms.CharField(label=f"{role} column", required=False, help_text=f"Unless {usual}.")


class ImportForm(StyledForm):
    table = forms.FileField(help_text="CSV, a workbook, JSON or Parquet.")
    name = forms.CharField(
        max_length=LONGEST_NAME, required=False, help_text="By default the file's."
    )
    sequence = _column("Sequence", "it is sequence, playlist or break")
    outcome = _column("Outcome", "it is outcome, followers or completion rate")
    position = _column("Position", "it is position, order or slot")
    item = _column("Item", "it is item, ad or track")
    group = _column("Group", "it is group, owner or station, or there is none")
    ignore = forms.CharField(
        label="Columns to ignore", required=False, max_length=10_000, help_text="With commas."
    )

    def queue(self) -> SequenceSet:
        given = self.cleaned_data
        columns = {role.name: given[role.name] for role in ROLES if given[role.name]}
        try:
            with tempfile.TemporaryDirectory() as folder:
                path = copied(given["table"], given["table"].name, folder)
                made = import_sequences(path, given["name"], columns, names_in(given["ignore"]))
        except InputError as error:
            raise InputError(re.sub(r"with --column.*", "below.", str(error))) from error
        queue_learning(made)
        return made


def _weight(pool: str, help_text: str = "A weight: its share of the candidates.") -> forms.Field:
    return forms.FloatField(label=POOLS[pool], initial=1, min_value=0, help_text=help_text)


class BriefForm(StyledForm):
    first = forms.CharField(
        label="First item",
        help_text="An ad's key.",
        widget=forms.TextInput({"list": "keys", "autocomplete": "off"}),
    )
    length = forms.FloatField(
        label="Ad break's length", required=False, help_text="Seconds. Empty makes a playlist."
    )
    slack = forms.FloatField(initial=Brief.slack, help_text="Seconds that a break may fall short.")
    count = forms.IntegerField(
        label="Items", required=False, help_text=f"By default {USUAL_COUNT}, or what fills a break."
    )
    outcomes = forms.ChoiceField(required=False, help_text="Sequences whose outcome to aim for.")
    labels = forms.ChoiceField(required=False, help_text="The items' own scores.")
    smoothness = forms.FloatField(
        initial=Brief.smoothness, help_text="Without outcomes: 0 is scores alone, 1 transitions."
    )
    candidates = forms.IntegerField(initial=Brief.candidates, help_text="From the pools, at most.")
    best = _weight("best", "A weight, which counts only with labels.")
    category = _weight("category")
    similar = _weight("similar")
    rivals = forms.CharField(
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 2}),
        help_text="A line of advertisers, with commas, for each market. By default, a category.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sources = {
            "labels": LabelSet.objects.values_list("name", flat=True),
            "outcomes": SequenceSet.objects.filter(can_order=True).values_list("name", flat=True),
        }
        for field, names in sources.items():
            choices = [("", "None"), *((name, name) for name in dict.fromkeys(names))]
            self.fields[field].choices = choices  # type: ignore[attr-defined]

    def queue(self) -> Lineup:
        given = dict(self.cleaned_data)
        given["best"] *= bool(given["labels"])
        given["pools"] = {name: given.pop(name) for name in POOLS}
        given["rivals"] = list(filter(None, map(names_in, given["rivals"].splitlines())))
        return queue_sequence(Brief(**given))
