from django.urls import include, path

urlpatterns = [
    path("api/", include("labels.api")),
    path("", include("labels.admin.urls")),
    path("", include("labels.planner.pages")),
    path("", include("labels.reports.urls")),
]
