from django.urls import path

from modeling import pages

urlpatterns = [
    path("admin/modeling/trainedmodel/<int:pk>/change/", pages.model_page, name="model"),
    path("admin/modeling/trainedmodel/<int:pk>/card.md", pages.model_card, name="model-card"),
    path("admin/modeling/trainedmodel/<int:pk>/retrain/", pages.retrain, name="model-retrain"),
    path("admin/labels/labelset/<int:pk>/model/", pages.model_label_set, name="label-set-model"),
]
