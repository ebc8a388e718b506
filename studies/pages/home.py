"""The admin's home page: what is running, and what to do next."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from adjury.jobs.parts import without_parts
from adjury.models import Job
from studies.models import Ad, Study
from studies.visits.members import is_stuck
from studies.watching.checks import check_records
from studies.watching.progress import Progress

STUDIES_SHOWN = 6
State = Study.State


class Step(NamedTuple):
    text: str
    button: str
    url: str


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    if not request.user.has_perm("studies.view_study"):
        return context | {"title": "Home"}
    running = list(Study.objects.filter(state__in=[State.OPEN, State.PAUSED])[:STUDIES_SHOWN])
    ended = Study.objects.filter(state__in=[State.FINISHED, State.CLOSED]).order_by("-ended_at")
    can_act = request.user.has_perm("studies.change_study")
    return context | {
        "title": "Home",
        "steps": list(next_steps(running)) if can_act else [],
        "running": [Progress(study) for study in running],
        "ended": ended[:STUDIES_SHOWN],
        "jobs": without_parts(Job.objects.unfinished()).order_by("pk")[:STUDIES_SHOWN],
    }


def next_steps(running: list[Study]) -> Iterator[Step]:
    """The most urgent first."""
    for study in running:
        if any(record.is_suspect for record in check_records(study)):
            url = reverse("study-checks", args=[study.pk])
            yield Step(f"In “{study}”, careful people are missing a check.", "Look into it", url)
        if is_stuck(study):
            yield Step(f"“{study}” has run out of members.", "See why", study.get_absolute_url())
        if study.state == State.PAUSED:
            yield Step(f"“{study}” is paused.", "See why", study.get_absolute_url())
    for draft in Study.objects.filter(state=State.DRAFT)[:STUDIES_SHOWN]:
        yield Step(f"“{draft}” is still a draft.", "Preview and open it", draft.get_absolute_url())
    if Ad.objects.playable().filter(simulated=False).exists():
        yield Step("Ask people about your ads.", "New study", reverse("admin:studies_study_add"))
    else:
        upload = reverse("admin:studies_ad_add")
        yield Step("Start with your own ads: audio, video or a zip of them.", "Upload ads", upload)
