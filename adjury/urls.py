from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from adjury.jobs.views import job_progress, retry_job
from adjury.sign_in import sign_in

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("sign-in/<int:user_id>/<token>/", sign_in, name="sign-in"),
    path("", include("adjury.api.urls")),
    path("admin/jobs/progress/", job_progress, name="job-progress"),
    path("admin/jobs/<int:pk>/retry/", retry_job, name="job-retry"),
    # The apps' own admin pages come first, because the admin answers every other path under it.
    path("", include("modeling.ad_check.urls")),
    path("", include("modeling.keyword_lists.urls")),
    path("", include("modeling.sequences.urls")),
    path("", include("modeling.urls")),
    path("", include("labels.urls")),
    path("", include("studies.urls")),
    path("admin/", admin.site.urls),
]
