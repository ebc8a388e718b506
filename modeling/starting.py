"""The admin's ways to start modelling work. Each ends on the page that shows its progress."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from adjury.errors import InputError
from adjury.pages import admin_page, staff_view
from labels.models import LabelSet
from modeling.forms import EvaluationForm, LeaderboardForm, StartForm, TrainingForm, TTestsForm
from modeling.models import TrainedModel
from modeling.queueing import queue_retraining, queue_training, queue_ttests

FORMS: dict[str, type[StartForm]] = {
    "train": TrainingForm,
    "ttests": TTestsForm,
    "leaderboard": LeaderboardForm,
    "evaluate": EvaluationForm,
}


@staff_view("modeling.add_trainedmodel")
def start_page(request: HttpRequest, pk: int, kind: type[StartForm]) -> HttpResponse:
    label_set = get_object_or_404(LabelSet, pk=pk)
    form = kind(label_set, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            form.queue()
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return redirect(label_set)
    return admin_page(
        request,
        "modeling/start.html",
        f"{form.title}: {label_set}",
        label_set,
        label_set=label_set,
        form=form,
    )


@staff_view("modeling.add_trainedmodel")
@require_POST
def model_label_set(request: HttpRequest, pk: int) -> HttpResponse:
    label_set = get_object_or_404(LabelSet, pk=pk)
    try:
        # In this order, the t-tests share the training's extraction.
        queue_training(label_set)
        queue_ttests(label_set)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(label_set)


@staff_view("modeling.add_trainedmodel")
@require_POST
def retrain(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(TrainedModel, pk=pk)
    try:
        _, target = queue_retraining(model)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(model)
    return redirect(target)
