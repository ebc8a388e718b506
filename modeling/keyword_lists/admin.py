from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from labels.wording import percent, span
from modeling.keyword_lists.models import TrainedList


@admin.register(TrainedList)
class TrainedListAdmin(ModelAdmin):
    """The index. Adding a list and reading one are in `pages`."""

    list_display = ["title", "size", "accuracy", "table", "created_at"]
    list_before_template = "keyword_lists/heading.html"
    search_fields = ["name"]
    fields = ["name", "version"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[TrainedList]:
        return super().get_queryset(request).defer("terms")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: TrainedList | None = None) -> bool:
        return False

    @admin.display(description="keyword list", ordering="name")
    def title(self, trained: TrainedList) -> str:
        return str(trained)

    @admin.display(description="terms")
    def size(self, trained: TrainedList) -> str:
        return f"{trained.chosen_round['terms']:,}" if trained.trained_at else "Not trained"

    @admin.display(description="held-out accuracy (95% interval)")
    def accuracy(self, trained: TrainedList) -> str | None:
        if not trained.trained_at:
            return None
        chosen = trained.chosen_round
        return f"{percent(chosen['accuracy'])} ({span(chosen['low'], chosen['high'], percent)})"
