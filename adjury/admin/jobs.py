from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.decorators import display

from adjury.jobs.parts import without_parts
from adjury.models import Job, JobQuerySet


@admin.register(Job)
class JobAdmin(ModelAdmin):
    list_display = ["title", "status", "created_at", "error"]
    list_filter = ["state"]
    fields = ["title", "state", "attempt", "created_at", "finished_at", "error"]

    def get_queryset(self, request: HttpRequest) -> JobQuerySet:
        return without_parts(super().get_queryset(request))

    @display(label={"done": "success", "running": "info", "failed": "danger"})
    def status(self, job: Job) -> str:
        return job.state

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False
