import shlex
import tempfile
from pathlib import Path

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from adjury.errors import InputError
from adjury.pages import admin_page, staff_view
from adjury.tables import FORMATS
from labels.reports import parts
from labels.wording import percent, signed
from modeling.keyword_lists import findings
from modeling.keyword_lists.forms import TrainingForm
from modeling.keyword_lists.models import TrainedList

METHOD = (
    "A maximum-entropy model learnt from {training:,} texts. Each round dropped the rare and the "
    "ambiguous terms, and trained again. Another {stopping:,} texts decided when to stop, and "
    "{held_out:,} more gave these figures. Positive and negative texts count equally, so 50% is "
    "chance."
)
TERMS_A_PAGE = 50


@staff_view("keyword_lists.add_trainedlist")
def new_list(request: HttpRequest) -> HttpResponse:
    form = TrainingForm(request.POST, request.FILES) if request.method == "POST" else TrainingForm()
    if form.is_valid():
        try:
            return redirect(form.queue())
        except InputError as error:
            form.add_error(None, str(error))
    title = "Train a keyword list"
    return admin_page(request, "keyword_lists/new.html", title, TrainedList, form=form)


@staff_view("keyword_lists.view_trainedlist")
def list_page(request: HttpRequest, pk: int) -> HttpResponse:
    trained = get_object_or_404(TrainedList, pk=pk)
    page = admin_page(request, "keyword_lists/list.html", str(trained), trained, trained=trained)
    if trained.trained_at and page.context_data:
        search = request.GET.get("q", "").strip()
        terms = findings.term_frame(trained).itertuples()
        matching = [each for each in terms if search.lower() in each.term]
        shown = Paginator(matching, TERMS_A_PAGE).get_page(request.GET.get("page"))
        is_newest = TrainedList.objects.named(trained.name) == trained
        page.context_data |= {
            "sections": [_pruning_section(trained)],
            "search": search,
            "page": shown,
            "terms": parts.table(
                ["Term", "Polarity", "Weight", "Chance of positive", "Texts"],
                [
                    [it.term, it.polarity, signed(it.weight), percent(it.positive), f"{it.texts:,}"]
                    for it in shown
                ],
            ),
            "command": is_newest
            and f"adjury sentiment FILE --keywords={shlex.quote(trained.name)}",
        }
    return page


@staff_view("keyword_lists.view_trainedlist")
def download(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    trained = get_object_or_404(TrainedList, pk=pk, trained_at__isnull=False)
    if kind not in FORMATS:
        raise Http404
    name = f"{slugify(f'{trained} keywords')}.{kind}"
    with tempfile.TemporaryDirectory() as folder:
        return HttpResponse(
            findings.export(trained, Path(folder, name)).read_bytes(),
            content_type="application/octet-stream",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )


def _pruning_section(trained: TrainedList) -> dict[str, str]:
    notes = [f"From {trained.table}.", *trained.findings["notes"]]
    shown = [
        parts.chart(findings.pruning_chart(trained), "Terms against held-out accuracy"),
        parts.table(findings.ROUND_COLUMNS, findings.round_rows(trained)),
        parts.method(" ".join([METHOD.format(**trained.findings["texts"]), *notes])),
    ]
    finding = findings.finding(trained)
    return {"key": "pruning", "title": "Pruning", "finding": finding, "html": parts.joined(shown)}
