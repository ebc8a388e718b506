from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from adjury.errors import InputError
from adjury.pages import admin_page, staff_view
from modeling.sequences import board, wording
from modeling.sequences.exports import CONTENT_TYPES, exported
from modeling.sequences.forms import BriefForm, ImportForm, StyledForm
from modeling.sequences.importing import queue_learning
from modeling.sequences.models import Lineup, SequenceSet
from studies.models import Ad

KEYS_SUGGESTED = 2_000


@staff_view("sequences.add_sequenceset")
def new_set(request: HttpRequest) -> HttpResponse:
    return _form_page(request, ImportForm, "Import sequences", SequenceSet, verb="Import")


@staff_view("sequences.view_sequenceset")
def set_page(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(SequenceSet.objects.light(), pk=pk)
    sections = [board.section(found)]
    return admin_page(request, "sequences/set.html", str(found), found, sections=sections)


@staff_view("sequences.add_sequenceset")
@require_POST
def learn_again(request: HttpRequest, pk: int) -> HttpResponse:
    queue_learning(found := get_object_or_404(SequenceSet.objects.light(), pk=pk))
    return redirect(found)


@staff_view("sequences.add_lineup")
def new_sequence(request: HttpRequest) -> HttpResponse:
    keys = Ad.objects.playable().values_list("key", flat=True)[:KEYS_SUGGESTED]
    return _form_page(request, BriefForm, "Build a sequence", Lineup, verb="Build", keys=keys)


@staff_view("sequences.view_lineup")
def sequence_page(request: HttpRequest, pk: int) -> HttpResponse:
    lineup, shown = get_object_or_404(Lineup, pk=pk), {}
    if result := lineup.result:
        shown = {
            "finding": wording.finding(result),
            "columns": wording.COLUMNS,
            "rows": zip(result["items"], wording.rows(result), strict=True),
            "can_play": any(item["seconds"] for item in result["items"]),
            "has_video": any(item["is_video"] for item in result["items"]),
            "sections": [wording.search_section(result)],
            "simulated": result["simulated"],
        }
    return admin_page(request, "sequences/sequence.html", str(lineup), lineup, **shown)


@staff_view("sequences.view_lineup")
def download(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    lineup = get_object_or_404(Lineup, pk=pk, result__isnull=False)
    if kind not in CONTENT_TYPES:
        raise Http404
    disposition = content_disposition_header(True, f"{slugify(lineup.title)[:100]}.{kind}")
    return HttpResponse(
        exported(lineup, kind),
        content_type=f"{CONTENT_TYPES[kind]}; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _form_page(
    request: HttpRequest,
    kind: type[StyledForm],
    title: str,
    about: type[Lineup | SequenceSet],
    **context: Any,
) -> HttpResponse:
    is_sent = request.method == "POST"
    form = kind(request.POST, request.FILES) if is_sent else kind(initial=request.GET.dict())
    if form.is_valid():
        try:
            return redirect(form.queue())
        except InputError as error:
            form.add_error(None, str(error))
    return admin_page(request, "sequences/form.html", title, about, form=form, **context)
