"""A study's settings, as a few short forms. Apps above add their inlines to a section."""

from dataclasses import dataclass, field
from typing import Any

from django.db import models
from django.http import HttpRequest
from unfold.admin import StackedInline, TabularInline
from unfold.widgets import UnfoldAdminExpandableTextareaWidget, UnfoldAdminTextInputWidget

from studies.models import Exit, Question, Quota, Study
from studies.opening import is_editable


class QuestionInline(StackedInline):
    model = Question
    extra = 0
    collapsible = True
    ordering_field = "position"
    hide_ordering_field = True
    formfield_overrides = {models.TextField: {"widget": UnfoldAdminExpandableTextareaWidget}}
    fields = [
        *("text", "key", "kind", "about", "options", "required", "shuffle"),
        *("score", "reversed", "expected", "position"),
    ]

    def has_change_permission(self, request: HttpRequest, study: Any = None) -> bool:
        return super().has_change_permission(request, study) and (not study or is_editable(study))

    has_add_permission = has_delete_permission = has_change_permission

    def get_formset(self, request: HttpRequest, study: Any = None, **kwargs: Any) -> Any:
        self.ordering_field = "position" if self.has_change_permission(request, study) else ""
        return super().get_formset(request, study, **kwargs)


class QuotaInline(TabularInline):
    model = Quota
    extra = 0
    show_title = False
    verbose_name_plural = "screening and quotas"

    def get_formset(self, request: HttpRequest, study: Any = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, study, **kwargs)
        if question := formset.form.base_fields.get("question"):
            about_people = {"about": Question.About.PARTICIPANT, "kind": Question.Kind.CHOICE}
            question.queryset = Question.objects.filter(study=study, **about_people)
        return formset


class ExitInline(TabularInline):
    model = Exit
    max_num = 0
    can_delete = False
    show_title = False
    formfield_overrides = {
        models.URLField: {"widget": UnfoldAdminTextInputWidget, "assume_scheme": "https"}
    }
    fields = ["outcome", "code", "redirect"]
    readonly_fields = ["outcome"]


@dataclass(frozen=True)
class Section:
    title: str
    fields: list[str]
    advice: str = ""
    inlines: list[type] = field(default_factory=list)
    panels: list[str] = field(default_factory=list)  # Templates that stand above its form.


SECTIONS = {
    "ads": Section(
        "Ads",
        ["name", "categories", "tags", "ads", "gold_ads", "against", "anchors"],
        "It takes the ads that match its categories and tags, and any that you pick by hand. "
        "With no choice made, it takes them all. In a challenge, ranked ads that you pick by hand "
        "are the anchors.",
    ),
    "questions": Section(
        "Questions", [], "Open a question to change it, or drag it to move it.", [QuestionInline]
    ),
    "plan": Section(
        "Plan",
        [
            *("chained", "judgments", "opponents", "block_size", "blocks_each"),
            *("listen", "match_loudness"),
        ],
    ),
    "rounds": Section(
        "Rounds",
        ["adaptive", "stop_at_precision", "stop_at_top", "stop_at_verdict"],
        "A study in chains looks at its answers five times on the way. Each category stops as "
        "soon as it meets a goal, and its remaining blocks are cancelled.",
    ),
    "welcome": Section(
        "Welcome",
        [
            *("language", "consent", "voice_consent", "instructions"),
            *("volume_check", "headphone_test", "practice"),
        ],
        "For demographics or a comprehension check, add questions about the participant or about "
        "the instructions.",
    ),
    "checks": Section(
        "Checks",
        [
            *("checks", "gold_checks", "repeats", "quick_questions", "instructed", "speeding"),
            *("same_answer", "tolerance", "threshold"),
        ],
        "These are for each block. They decide whose answers count, and not who is paid.",
    ),
    "people": Section(
        "People", ["recruiter", "panel", "minutes_each", "exclude_studies"], inlines=[QuotaInline]
    ),
    "pay": Section(
        "Pay",
        ["hourly_rate", "fee", "expected_exclusions", "bonus", "paid_cap"],
        "Each exit's code or address must match the one in your recruiter's form.",
        [ExitInline],
    ),
}

# None of these changes what anybody is asked, or whose answers count.
NEVER_FROZEN = {"name", "exclude_studies", *SECTIONS["pay"].fields}


def frozen_fields(study: Study) -> set[str]:
    if is_editable(study):
        return set()
    fields = {name for section in SECTIONS.values() for name in section.fields}
    # A panel's passes share their blocks, so members can take on the share of one who is away.
    return fields - NEVER_FROZEN - ({"blocks_each"} if study.panel_id else set())


def section_name(request: HttpRequest) -> str:
    name = request.GET.get("section", "")
    return name if name in SECTIONS else next(iter(SECTIONS))
