from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from unfold.admin import ModelAdmin

from adjury.pages import admin_page
from studies.admin.forms import NewStudyForm, SettingsForm
from studies.admin.sections import SECTIONS, section_name
from studies.designs import TEMPLATES
from studies.drafts import equip_voice_questions
from studies.models import Study
from studies.opening import is_editable
from studies.planning.forecast import Forecast


@admin.register(Study)
class StudyAdmin(ModelAdmin):
    form = SettingsForm
    show_add_link = False
    list_display = ["title", "status", "template", "created_at"]
    list_display_links = None
    list_filter = ["state", "template", "source"]
    list_before_template = "studies/list_heading.html"
    change_form_template = "studies/settings.html"
    search_fields = ["name", "slug"]
    autocomplete_fields = ["tags", "ads", "gold_ads", "exclude_studies"]
    warn_unsaved_form = True

    @admin.display(description="study", ordering="name")
    def title(self, study: Study) -> str:
        return format_html('<a class="named" href="{}">{}</a>', study.get_absolute_url(), study)

    @admin.display(ordering="state")
    def status(self, study: Study) -> str:
        return render_to_string("studies/badges.html", {"study": study})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = NewStudyForm(request.POST or None)
        if form.is_valid():
            return redirect(form.create())
        context = {"form": form, "templates": TEMPLATES}
        return admin_page(request, "studies/new.html", "New study", Study, **context)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list:
        fields = SECTIONS[section_name(request)].fields
        return [(None, {"fields": fields})] if fields else []

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[type]:
        return SECTIONS[section_name(request)].inlines

    def render_change_form(self, request: HttpRequest, context: dict, *args: Any, **kw: Any) -> Any:
        study = context["original"]
        context |= {
            "study": study,
            "sections": SECTIONS,
            "section": SECTIONS[section_name(request)],
            "forecast": Forecast(study) if is_editable(study) else None,
        }
        return super().render_change_form(request, context, *args, **kw)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.is_relation:
            field.widget = field.widget.widget  # Without the pop-ups that add and edit rows.
            field.help_text = db_field.help_text
        return field

    def save_model(self, request: HttpRequest, obj: Study, form: Any, change: bool) -> None:
        # Only what changed, as participants may have finished the study since it was read.
        columns = {field.name for field in Study._meta.concrete_fields}
        obj.save(update_fields=columns.intersection(form.changed_data))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if is_editable(form.instance):
            equip_voice_questions(form.instance)

    def response_change(self, request: HttpRequest, obj: Study) -> HttpResponse:
        messages.success(request, "Saved.")
        return redirect(request.get_full_path())

    def has_delete_permission(self, request: HttpRequest, obj: Study | None = None) -> bool:
        return not (obj and obj.is_running) and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: QuerySet | list, request: HttpRequest) -> tuple:
        """A count, in place of a list of every answer."""
        people = sum(study.participants.filter(preview=False).count() for study in objs)
        counts = {"studies": len(objs), "participants, with all their answers": people}
        running = [f"{study}, which must be closed first" for study in objs if study.is_running]
        return [str(study) for study in objs], counts, set(), running
