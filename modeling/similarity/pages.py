"""The list of ads that sound alike, which an ad's page and a checked ad's page fetch."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from adjury.models import Job
from adjury.pages import staff_view
from modeling.models import CheckedAd
from modeling.similarity.lists import LISTING_JOB, Found, matches_in, neighbours_of
from studies.models import Ad


@staff_view("studies.view_ad")
def like_an_ad(request: HttpRequest, pk: int) -> HttpResponse:
    """A list that is waiting names its job, so that a failure is shown and not queued forever."""
    ad, awaited = get_object_or_404(Ad, pk=pk), request.GET.get("job", "")
    failures = Job.objects.filter(function=LISTING_JOB, state=Job.State.FAILED)
    if awaited.isdecimal() and (failed := failures.filter(pk=awaited).first()):
        return _panel(request, None, failed)
    return _panel(request, *neighbours_of(ad), but=ad)


@staff_view("modeling.view_checkedad")
def like_a_checked_ad(request: HttpRequest, pk: int) -> HttpResponse:
    ad = get_object_or_404(CheckedAd.objects.select_related("ad_check__similar_job"), pk=pk)
    return _panel(request, ad.similar, ad.ad_check.similar_job)


def _panel(
    request: HttpRequest, found: Found | None, job: Job | None, but: Ad | None = None
) -> HttpResponse:
    context = {"found": found, "matches": matches_in(found, but=but), "job": job}
    return render(request, "modeling/similarity/list.html", context)
