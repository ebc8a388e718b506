import re
import tempfile
from pathlib import Path
from typing import Any

from django import forms

from adjury.errors import InputError
from adjury.tables import find_layout
from adjury.uploads import copied
from modeling.keyword_lists.models import TrainedList
from modeling.keyword_lists.queueing import LONGEST_NAME, queue_training
from modeling.sentiment.labelled_texts import ROLES


class TrainingForm(forms.Form):
    table = forms.FileField(help_text="CSV, a workbook, JSON or Parquet, with a text in each row.")
    name = forms.CharField(
        max_length=LONGEST_NAME,
        required=False,
        help_text="By default the file's. A name in use gets a new version.",
    )
    text = forms.CharField(
        label="Text column", required=False, help_text="Unless it is text, review or comment."
    )
    label = forms.CharField(
        label="Label column", required=False, help_text="Unless it is label, sentiment or rating."
    )
    negative = forms.FloatField(
        label="Highest negative rating", required=False, help_text="On five stars, 2 by default."
    )
    positive = forms.FloatField(
        label="Lowest positive rating", required=False, help_text="On five stars, 4 by default."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["class"] = "input"

    def queue(self) -> TrainedList:
        """A table that lacks a column is refused at once, while the form is still filled in."""
        given, table = self.cleaned_data, self.cleaned_data["table"]
        columns = {role.name: given[role.name] for role in ROLES if given[role.name]}
        try:
            with tempfile.TemporaryDirectory() as folder:
                find_layout(copied(table, table.name, folder), ROLES, columns).check()
        except InputError as error:
            raise InputError(re.sub(r"with --column.*", "below.", str(error))) from error
        return queue_training(
            table,
            given["name"] or Path(table.name).stem[:LONGEST_NAME],
            columns,
            negative=given["negative"],
            positive=given["positive"],
        )
