from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from adjury.errors import InputError
from adjury.pages import admin_page, staff_view
from adjury.ranges import serve_file
from labels.wording import percent, span
from modeling.ad_check import choices, wording
from modeling.ad_check.forms import CheckForm
from modeling.ad_check.queueing import queue_check
from modeling.ad_check.timeline import timeline_of
from modeling.ad_check.transcript import transcript_of
from modeling.models import AdCheck, CheckedAd
from studies.ads.files import PAPERWORK
from studies.media.limits import LIMITS_IN_WORDS
from studies.pages.frame import page_of


@staff_view("modeling.view_adcheck")
def new_check(request: HttpRequest) -> HttpResponse:
    """The form, over the past checks."""
    usual = choices.usual_model()
    if request.method != "POST":
        form = CheckForm(initial={"model": request.GET.get("model") or usual})
    elif not request.user.has_perm("modeling.add_adcheck"):
        raise PermissionDenied
    elif (form := CheckForm(request.POST, request.FILES)).is_valid():
        try:
            return redirect(queue_check(**form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    past = AdCheck.objects.annotate(count=Count("ads"), best=Max("ads__probability"))
    page = page_of(request, past.select_related("job").order_by("-pk"))
    return admin_page(
        request,
        "modeling/ad_check/new.html",
        "Check an ad",
        form=form if usual else None,
        limits=LIMITS_IN_WORDS,
        paperwork=" ".join(sorted(PAPERWORK)),
        page=page,
        checks=[(check, wording.chance(check.best)) for check in page],
    )


@staff_view("modeling.view_adcheck")
def check_result(request: HttpRequest, pk: int) -> HttpResponse:
    check = get_object_or_404(AdCheck, pk=pk)
    context = {}
    if check.result:
        page = page_of(request, check.ads.all())
        if page.paginator.count == 1 and not check.result["refused"]:
            return redirect(page[0])
        context = {
            **_about(check),
            "page": page,
            "rows": [{"ad": ad, **_in_words(ad.result)} for ad in page],
            "best": check.ads.first(),
        }
    template = "modeling/ad_check/result.html"
    return admin_page(request, template, check.title, check=check, **context)


@staff_view("modeling.view_checkedad")
def checked_ad(request: HttpRequest, pk: int) -> HttpResponse:
    ad = _with_its_job(pk)
    check, result, alike = ad.ad_check, ad.result, ad.result["good_among_alike"]
    overall = check.result or {}
    return admin_page(
        request,
        "modeling/ad_check/ad.html",
        str(ad),
        **_about(check),
        **_in_words(result),
        check=check,
        ad=ad,
        is_one_of_several=check.ads.count() + len(overall["refused"]) > 1,
        finding=wording.finding(result, overall),
        unfamiliarity=wording.unfamiliarity(result),
        held_out=wording.chance(result["held_out_probability"]),
        alike_share=alike and percent(alike["value"]),
        alike_span=alike and span(alike["low"], alike["high"], percent),
        timeline=timeline_of(result, overall),
        transcript=transcript_of(ad.speech),
    )


@staff_view("modeling.view_checkedad")
def transcript(request: HttpRequest, pk: int) -> HttpResponse:
    """The part of an ad's page that comes later than the rest."""
    ad = _with_its_job(pk)
    context = {"ad": ad, "transcript": transcript_of(ad.speech)}
    return render(request, "modeling/ad_check/transcript.html", context)


@staff_view("modeling.view_checkedad")
@require_safe
def play_checked_ad(request: HttpRequest, pk: int) -> HttpResponseBase:
    ad = get_object_or_404(CheckedAd.objects.exclude(playable=""), pk=pk)
    return serve_file(request, ad.playable, ad.content_type)


@staff_view("modeling.delete_adcheck")
@require_POST
def delete_check(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(AdCheck, pk=pk).delete()
    messages.success(request, "The check and its files are deleted.")
    return redirect("ad-check")


def _with_its_job(pk: int) -> CheckedAd:
    """In one query, lest the job be read as done and the ad as not yet heard."""
    return get_object_or_404(CheckedAd.objects.select_related("ad_check__speech_job"), pk=pk)


def _about(check: AdCheck) -> wording.Document:
    """What the pages of a finished check say of its models."""
    overall = check.result or {}
    model = choices.light_models().filter(pk=check.model_id or 0).first()
    return {
        "overall": overall,
        "model": model,
        # A model can turn stale after the check.
        "cautions": model.cautions if model else overall["model"]["cautions"],
        "is_informative": wording.is_informative(overall["model"]),
        "top": wording.top(overall),
    }


def _in_words(ad: wording.Document) -> wording.Document:
    return {
        "chance": wording.chance(ad["probability"]),
        "empathy": wording.chance(ad["empathy_probability"]),
        "rank": wording.rank(ad),
        "rivals": wording.rivals(ad),
    }
