"""Steps that change what counts or what is spent. Each says what it will do, and asks first."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from adjury.errors import InputError
from adjury.pages import signed_in_user, staff_view
from studies import corrections, erasure, lifecycle
from studies.models import Entry, Participant, Participation, Study
from studies.pages.frame import study_page
from studies.planning.passes import topping_up


class Prompt(NamedTuple):
    question: str
    consequence: str
    button: str
    needs_reason: bool = True


def decide(
    request: HttpRequest, study: Study, prompt: Prompt, do: Callable[[str], None]
) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            do(request.POST.get("reason", ""))
        except InputError as error:
            problem = str(error)
        else:
            messages.success(request, "Done, and noted in the study's log.")
            return redirect(study)
    return study_page(request, "decision.html", study, prompt=prompt, problem=problem)


@staff_view("studies.change_study")
def top_up(request: HttpRequest, pk: int) -> HttpResponse:
    study, user = get_object_or_404(Study, pk=pk), signed_in_user(request)
    people, blocks = topping_up(study)
    more = "one more person" if people == 1 else f"{people} more people"
    prompt = Prompt(
        f"Have {more} judge each {study.item_name}?",
        f"It adds {len(blocks):,} blocks, and opens the study again.",
        "Top it up",
        needs_reason=False,
    )
    return decide(request, study, prompt, lambda _: lifecycle.top_up(study, user))


@staff_view("studies.change_study")
def void_check(request: HttpRequest, pk: int) -> HttpResponse:
    study, user = get_object_or_404(Study, pk=pk), signed_in_user(request)
    key = request.GET.get("check", "")
    prompt = Prompt(
        f"Void the check “{key}”?",
        "Missing it will cost nobody anything, past or future. Everybody who met it is judged "
        "again, and the results follow. This cannot be undone.",
        "Void it",
    )
    return decide(request, study, prompt, lambda why: corrections.void_check(study, key, why, user))


@staff_view("studies.change_study")
def withdraw_ad(request: HttpRequest, pk: int) -> HttpResponse:
    entry, user = get_object_or_404(Entry, pk=pk, withdrawn=False), signed_in_user(request)
    prompt = Prompt(
        f"Withdraw “{entry}” from this study?",
        "Nobody will hear it again, and no trial that had it will count, as an answer or as a "
        "check. The results follow. This cannot be undone.",
        "Withdraw it",
    )
    return decide(
        request, entry.study, prompt, lambda why: corrections.withdraw_ad(entry, why, user)
    )


@staff_view("studies.change_participation")
def overrule(request: HttpRequest, pk: int) -> HttpResponse:
    participation, user = get_object_or_404(Participation, pk=pk), signed_in_user(request)
    participant, passes = participation.participant, request.GET.get("to") == "pass"
    accept = Prompt(
        f"Accept the answers of {participant}?",
        "They will count, unless somebody who finished the same block earlier passed too.",
        "Accept them",
    )
    exclude = Prompt(
        f"Exclude the answers of {participant}?",
        "They stay on record and leave the results, and the block is offered again. "
        "The person is still paid.",
        "Exclude them",
    )
    return decide(
        request,
        participant.study,
        accept if passes else exclude,
        lambda why: corrections.overrule(participation, passes, why, user),
    )


@staff_view("studies.delete_participant")
def erase(request: HttpRequest, pk: int) -> HttpResponse:
    participant, user = get_object_or_404(Participant, pk=pk), signed_in_user(request)
    prompt = Prompt(
        f"Erase {participant} for good?",
        "Their id and their answers are deleted, with the stored exports and reports that hold "
        "them. The study is analysed again, and older models are marked stale. They leave the "
        "pay lists too, so pay them first.",
        "Erase them",
        needs_reason=False,
    )
    return decide(request, participant.study, prompt, lambda _: erasure.erase(participant, user))
