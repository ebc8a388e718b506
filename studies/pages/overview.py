"""A study at a glance: the forecast of a draft, or the live state of an opened one."""

from collections.abc import Mapping
from statistics import median
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.safestring import mark_safe

from adjury import charts
from adjury.pages import staff_view
from studies.models import Decision, Study
from studies.opening import is_editable
from studies.pages.frame import page_of, study_page
from studies.planning.forecast import Forecast
from studies.planning.obstacles import blockers, warnings
from studies.recruiters import recruiter_of, recruiting_link
from studies.watching import crowd
from studies.watching.checks import check_records, exclusions_by_cause
from studies.watching.progress import Progress

TIME_BINS = 20
# A few people walk away in the middle of a trial, and would squash everybody else into one bar.
LONGEST_TIME_SHOWN = 0.98


@staff_view("studies.view_study")
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk)
    if study.source == Study.Source.IMPORTED:
        return study_page(request, "overview/imported.html", study)
    link = {"link": recruiting_link(study), "recruiter": recruiter_of(study).name}
    if study.is_draft:
        return study_page(request, "overview/draft.html", study, **link, **forecast_of(study))
    return study_page(request, "overview/opened.html", study, **link, **state_of(study))


def forecast_of(study: Study) -> dict[str, Any]:
    forecast = Forecast(study)
    return {
        "forecast": forecast,
        "blockers": blockers(forecast),
        "warnings": list(warnings(forecast)),
        "is_editable": is_editable(study),
    }


def state_of(study: Study) -> dict[str, Any]:
    stages, seconds = crowd.funnel(study), crowd.trial_seconds(study)
    return {
        "progress": Progress(study),
        "has_visitors": any(stages.values()),
        "funnel": counted(stages, "How far people got"),
        "drop_outs": crowd.drop_outs(study),
        "exclusions": counted(exclusions_by_cause(study), "Exclusions by cause"),
        "suspects": [record for record in check_records(study) if record.is_suspect],
        "usual_seconds": median(seconds) if seconds else None,
        "usual_minutes": crowd.usual_minutes(study),
        "times": time_chart(seconds, study.item_name),
        "demographics": crowd.demographics(study),
        "stop": study.decisions.filter(action=Decision.Action.STOP).first(),
        "decisions": study.decisions.select_related("by"),
    }


def counted(counts: Mapping[str, int], title: str) -> str:
    rows = [charts.Row(label, count) for label, count in counts.items()]
    return mark_safe(charts.bars(rows, title=title, x=charts.Axis("People"))) if rows else ""


def time_chart(seconds: list[float], item: str) -> str:
    if not seconds:
        return ""
    longest = max(float(np.quantile(seconds, LONGEST_TIME_SHOWN, method="higher")), 1)
    counts, edges = np.histogram(seconds, TIME_BINS, range=(0, longest))
    x, y = charts.Axis("Seconds, listening included"), charts.Axis("Answers")
    return mark_safe(charts.histogram(edges, counts, title=f"Time per {item}", x=x, y=y))


@staff_view("studies.view_study")
def ads(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk)
    stored = study.entries.select_related("ad__media").order_by("is_gold", "category", "ad__key")
    entries = Forecast(study).entries if study.is_draft else stored
    return study_page(request, "overview/ads.html", study, page=page_of(request, entries))


@staff_view("studies.view_study")
def checks(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk)
    page = page_of(request, check_records(study))
    return study_page(request, "people/checks.html", study, page=page)
