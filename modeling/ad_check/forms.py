from typing import Any

from django import forms

from modeling.ad_check import choices
from modeling.models import TrainedModel
from studies.ads.forms import ManyFilesField


class ModelField(forms.ModelChoiceField):
    def label_from_instance(self, model: TrainedModel) -> str:
        warnings = {"simulated": model.simulated, "near chance": not model.beats_chance}
        notes = ", ".join(word for word, applies in warnings.items() if applies)
        return f"{model} ({notes})" if notes else str(model)


class CheckForm(forms.Form):
    ads = ManyFilesField()
    model = ModelField(
        choices.light_models().reading_files(),
        empty_label=None,
        help_text="It gives the chance and the advice.",
    )
    empathy_model = ModelField(
        choices.light_models().reading_files(),
        required=False,
        empty_label="The newest, if any",
        help_text="It draws the empathy line.",
    )
    category = forms.ChoiceField(required=False, help_text="The ads to place it among.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known = [(name, name) for name in choices.known_categories()]
        self.fields["category"].choices = [("", "All, or its own if imported"), *known]  # type: ignore[attr-defined]

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in ("model", "empathy_model", "category")]
