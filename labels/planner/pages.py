"""The planner: a panel above a draft's plan settings, which the page fetches once it has loaded."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from adjury.errors import InputError
from adjury.models import Job
from adjury.pages import staff_view
from labels.planner.options import charts, finding, options_of
from labels.planner.plans import Planner, adopt_plan
from studies.models import Study
from studies.planning.forecast import Forecast


@staff_view("studies.change_study")
@require_POST
def planner_panel(request: HttpRequest, pk: int) -> HttpResponse:
    planner = planner_of(pk)
    if planner.obstacle:
        return HttpResponse()
    job = planner.queue()
    context: dict[str, object] = {"study": planner.forecast.study, "job": job}
    if job.state == Job.State.DONE:
        options = options_of(planner, job.result)
        context |= {"options": options, "finding": finding(options), "charts": charts(options)}
    return render(request, "labels/planner/panel.html", context)


@staff_view("studies.change_study")
@require_POST
def use_plan(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    planner = planner_of(pk)
    if planner.obstacle or number >= len(plans := planner.plans()):
        raise Http404
    try:
        adopt_plan(planner.forecast.study, plans[number])
        messages.success(request, "Saved.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(reverse("admin:studies_study_change", args=[pk], query={"section": "plan"}))


def planner_of(pk: int) -> Planner:
    return Planner(Forecast(get_object_or_404(Study, pk=pk)))


PLANNER = "admin/studies/study/<int:pk>/planner/"

urlpatterns = [
    path(PLANNER, planner_panel, name="study-planner"),
    path(f"{PLANNER}<int:number>/", use_plan, name="study-use-plan"),
]
