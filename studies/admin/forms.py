from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Count
from unfold import widgets

from studies.admin.sections import frozen_fields
from studies.anchors import challengeable
from studies.designs import TEMPLATES
from studies.drafts import create_study, free_slug
from studies.models import Ad, Panel, Study, Tag


def category_field(chosen: Iterable[str] = ()) -> forms.MultipleChoiceField:
    sizes = Ad.objects.playable().values_list("category").annotate(Count("pk"))
    counts = dict.fromkeys(chosen, 0) | dict(sizes.order_by("category"))
    return forms.MultipleChoiceField(
        choices=[(name, f"{name or 'No category'} ({count:,})") for name, count in counts.items()],
        required=False,
        widget=widgets.UnfoldAdminCheckboxSelectMultipleWidget,
    )


class NewStudyForm(forms.ModelForm):
    """The few choices that most studies need. The rest start from the template."""

    template = forms.ChoiceField(choices=[(name, name) for name in TEMPLATES], initial="pairwise")
    tag = forms.ModelChoiceField(
        Tag.objects.all(),
        required=False,
        empty_label="Any",
        widget=widgets.UnfoldAdminSelectWidget,
    )

    against = forms.ModelChoiceField(
        challengeable(),
        label="Challenge the ads of",
        required=False,
        widget=widgets.UnfoldAdminSelectWidget,
    )

    class Meta:
        model = Study
        fields = ["name", "language", "recruiter", "panel", "minutes_each", "hourly_rate", "fee"]
        widgets = {
            "name": widgets.UnfoldAdminTextInputWidget,
            **dict.fromkeys(["language", "recruiter", "panel"], widgets.UnfoldAdminSelectWidget),
            **dict.fromkeys(
                ["minutes_each", "hourly_rate", "fee"], widgets.UnfoldAdminDecimalFieldWidget
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["categories"] = category_field()
        if not Panel.objects.exists():
            del self.fields["panel"], self.fields["minutes_each"]

    def create(self) -> Study:
        settings = dict(self.cleaned_data)
        name, template, tag = (settings.pop(key) for key in ("name", "template", "tag"))
        if template != "challenger":
            del settings["against"]
        settings["tags"] = [tag] if tag else []
        return create_study(free_slug(name), template, name, settings)


class SettingsForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "categories" in self.fields:
            self.fields["categories"] = category_field(self.instance.categories)
        if against := self.fields.get("against"):
            against.queryset = challengeable()  # type: ignore[attr-defined]
        for name in frozen_fields(self.instance) & self.fields.keys():
            self.fields[name].disabled = True
