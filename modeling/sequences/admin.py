"""The indexes. Adding and reading are in `pages`."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from labels.wording import percent, span
from modeling.sequences.board import accuracy_of
from modeling.sequences.models import Lineup, SequenceSet


class Index(ModelAdmin):
    list_before_template = "sequences/heading.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Lineup)
class LineupAdmin(Index):
    list_display = ["title", "items", "created_at"]
    search_fields = fields = ["title"]

    def items(self, lineup: Lineup) -> int | None:
        return lineup.result and len(lineup.result["items"])


@admin.register(SequenceSet)
class SequenceSetAdmin(Index):
    list_display = ["name", "version", "size", "outcome", "accuracy", "created_at"]
    search_fields = fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SequenceSet]:
        return SequenceSet.objects.light()

    @admin.display(description="held-out accuracy (95% interval)")
    def accuracy(self, sequences: SequenceSet) -> str | None:
        if "entries" not in sequences.findings:
            return None
        figure = accuracy_of(sequences.findings)
        return f"{percent(figure['value'])} ({span(figure['low'], figure['high'], percent)})"
