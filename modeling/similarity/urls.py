from django.urls import path

from modeling.similarity import api, pages

urlpatterns = [
    path("admin/sounds-like/ads/<int:pk>/", pages.like_an_ad, name="ad-similar"),
    path("admin/sounds-like/checked/<int:pk>/", pages.like_a_checked_ad, name="checked-ad-similar"),
    path("api/ads/<path:key>/similar/", api.SimilarView.as_view()),
]
