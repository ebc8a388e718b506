from django.urls import path

from modeling.sequences import api, pages

BUILT, SETS = "admin/sequences/lineup", "admin/sequences/sequenceset"

urlpatterns = [
    path(f"{BUILT}/add/", pages.new_sequence, name="sequence-new"),
    path(f"{BUILT}/<int:pk>/change/", pages.sequence_page, name="sequence"),
    path(f"{BUILT}/<int:pk>/sequence.<slug:kind>", pages.download, name="sequence-download"),
    path(f"{SETS}/add/", pages.new_set, name="sequence-set-new"),
    path(f"{SETS}/<int:pk>/change/", pages.set_page, name="sequence-set"),
    path(f"{SETS}/<int:pk>/learn/", pages.learn_again, name="sequence-set-learn"),
    path("api/sequences/", api.SequencesView.as_view(), name="api-sequences"),
    path("api/sequences/<int:pk>/", api.SequenceView.as_view(), name="api-sequence"),
]
