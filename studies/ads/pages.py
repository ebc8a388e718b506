from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from adjury.errors import InputError
from adjury.models import Job
from adjury.pages import admin_page, staff_view
from studies.ads.duplicates import duplicates_in_library
from studies.ads.forms import UploadForm
from studies.ads.uploads import IMPORT_JOB, queue_import
from studies.media.limits import LIMITS_IN_WORDS
from studies.models import Ad

ADS_LISTED = 200


@staff_view("studies.add_ad")
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        given = form.cleaned_data
        try:
            job = queue_import(
                given["ads"],
                manifest=given["manifest"],
                columns=form.columns(),
                category=given["category"],
                tags=[given["tags"]],
                gold=given["gold"],
            )
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return redirect("ad-import", job.pk)
    return admin_page(
        request, "studies/ads/upload.html", "Upload ads", Ad, form=form, limits=LIMITS_IN_WORDS
    )


@staff_view("studies.view_ad")
def import_outcome(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk, function=IMPORT_JOB)
    keys = [ad["key"] for ad in job.result.get("ads", [])]
    return admin_page(
        request,
        "studies/ads/import.html",
        "Uploaded ads",
        Ad,
        job=job,
        known=len(keys) - job.result.get("added", 0),
        ads=Ad.objects.filter(key__in=keys[:ADS_LISTED]).select_related("media"),
        duplicates=duplicates_in_library(keys),
        is_unexamined=Ad.objects.filter(key__in=keys, media__duplicate_group=None).exists(),
        unlisted=len(keys[ADS_LISTED:]),
    )
