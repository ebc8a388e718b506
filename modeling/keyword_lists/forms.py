from pathlib import Path
from typing import Any

from django import forms

from modeling.keyword_lists.models import TrainedList
from modeling.keyword_lists.queueing import LONGEST_NAME, queue_training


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
        given = self.cleaned_data
        return queue_training(
            given["table"],
            given["name"] or Path(given["table"].name).stem[:LONGEST_NAME],
            {role: given[role] for role in ("text", "label") if given[role]},
            negative=given["negative"],
            positive=given["positive"],
        )
