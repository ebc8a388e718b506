import shlex

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from adjury.pages import admin_page, staff_view
from labels.reports.parts import joined
from modeling import cards
from modeling.models import TrainedModel
from modeling.sections.comparisons import comparison_sections
from modeling.sections.explanation import explanation_sections
from modeling.sections.performance import performance_section

MODELS = TrainedModel.objects.defer("weights", "held_out")


@staff_view("modeling.view_trainedmodel")
def model_page(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(MODELS, pk=pk)
    sections = [
        performance_section(model),
        *comparison_sections(model),
        *explanation_sections(model),
    ]
    return admin_page(
        request,
        "modeling/model.html",
        str(model),
        model,
        model=model,
        sections=[vars(each) | {"html": joined(each.parts)} for each in sections],
        record=cards.record(model),
        score_command=f"adjury score FILE --model {shlex.quote(model.name)}",
        newer=MODELS.filter(name=model.name, version__gt=model.version).first(),
    )


@staff_view("modeling.view_trainedmodel")
def model_card(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(MODELS, pk=pk)
    download = content_disposition_header(True, f"{slugify(f'{model} model card')}.md")
    return HttpResponse(
        cards.model_card(model),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": download},
    )
