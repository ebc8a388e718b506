"""A study's participants, the evidence on each, and whom to pay."""

from django.core.files.base import ContentFile
from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from adjury.pages import staff_view
from adjury.ranges import serve_file
from studies.models import Check, Participant, Participation, Recording, Study
from studies.pages.frame import page_of, study_page
from studies.payments import approvals, bonuses, undecided
from studies.recruiters import recruiter_of

State = Participation.State

FILTERS = {
    "All": Q(),
    "Verified": Q(participations__state=State.COUNTED),
    "Excluded": Q(participations__state=State.EXCLUDED),
    "Surplus": Q(participations__state=State.SURPLUS),
    "Unfinished": Q(outcome=""),
}


@staff_view("studies.view_participant")
def participants(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk)
    shown = request.GET.get("show", "All")
    people = study.participants.filter(FILTERS.get(shown, Q()), named(request), preview=False)
    misses = Prefetch("participations__checks", Check.objects.filter(missed=True, voided=False))
    people = people.distinct().select_related("member").prefetch_related(misses).order_by("-pk")
    context = {"page": page_of(request, people), "filters": FILTERS, "shown": shown}
    return study_page(request, "people/list.html", study, **context)


def named(request: HttpRequest) -> Q:
    """An analyst may not search by id either, as that would tie an id to its pseudonym."""
    if not (text := request.GET.get("q", "").strip()):
        return Q()
    fields = ["pseudonym"]
    if request.user.has_perm("studies.identify_participant"):
        fields += ["recruiter_id", "submission_id", "code", "member__name"]
    return Q(*((f"{field}__icontains", text) for field in fields), _connector=Q.OR)


@staff_view("studies.view_participant")
def participant(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Participant, pk=pk, preview=False)
    sittings = person.participations.select_related("block").prefetch_related(
        "checks",
        "trials__first",
        "trials__second",
        "trials__answers__ad",
        "trials__answers__question",
        Prefetch("trials__answers__recording", Recording.objects.defer("sound")),
    )
    context = {"person": person, "sittings": sittings, "demographics": person.demographics.items()}
    return study_page(request, "people/person.html", person.study, **context)


@staff_view("studies.identify_participant")
def recording(request: HttpRequest, pk: int) -> HttpResponseBase:
    """A voice identifies its owner, so analysts may not hear it."""
    stored = get_object_or_404(Recording, pk=pk)
    response = serve_file(request, ContentFile(bytes(stored.sound)), stored.content_type)
    response["Cache-Control"] = "no-store"
    return response


@staff_view("studies.identify_participant")
def pay(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk)
    return study_page(
        request,
        "people/pay.html",
        study,
        recruiter=recruiter_of(study).name,
        approvals="\n".join(approvals(study)),
        bonuses="\n".join(bonuses(study)),
        undecided=undecided(study),
    )
