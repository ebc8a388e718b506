"""What this app adds to a study's settings: label sets, the planner, and ads' standings."""

from typing import Any

from django import forms
from unfold.admin import StackedInline
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminSelectWidget

from labels.models import LabelSet, StudyLink
from labels.series.standings import standings
from studies.admin.sections import SECTIONS
from studies.anchors import STANDINGS
from studies.opening import is_editable

DRAW = ["draw_from", "per_category", "quantiles"]


class StudyLinkInline(StackedInline):
    model = StudyLink
    can_delete = False
    show_title = False
    fields = [*DRAW, "compare_with"]

    def get_readonly_fields(self, request: Any, study: Any = None) -> list[str]:
        return [] if is_editable(study) else DRAW

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name not in ("draw_from", "compare_with"):
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        names = list(LabelSet.objects.order_by("name").values_list("name", "name").distinct())
        words = {"label": db_field.verbose_name.capitalize(), "help_text": db_field.help_text}
        if db_field.name == "draw_from":
            choices, select = [("", "No label set"), *names], UnfoldAdminSelectWidget
            return forms.ChoiceField(choices=choices, widget=select, required=False, **words)
        boxes = UnfoldAdminCheckboxSelectMultipleWidget
        return forms.MultipleChoiceField(choices=names, widget=boxes, required=False, **words)


SECTIONS["ads"].inlines.append(StudyLinkInline)
SECTIONS["plan"].panels.append("labels/planner/loader.html")
STANDINGS.append(standings)
