from django.urls import path

from modeling.ad_check import api, pages

urlpatterns = [
    path("admin/ad-checks/", pages.new_check, name="ad-check"),
    path("admin/ad-checks/<int:pk>/", pages.check_result, name="ad-check-result"),
    path("admin/ad-checks/<int:pk>/delete/", pages.delete_check, name="ad-check-delete"),
    path("admin/ad-checks/ads/<int:pk>/", pages.checked_ad, name="checked-ad"),
    path("admin/ad-checks/ads/<int:pk>/play/", pages.play_checked_ad, name="checked-ad-player"),
    path("admin/ad-checks/ads/<int:pk>/said/", pages.transcript, name="checked-ad-transcript"),
    path("api/ad-checks/", api.ChecksView.as_view()),
    path("api/ad-checks/<int:pk>/", api.CheckView.as_view(), name="api-ad-check"),
]
