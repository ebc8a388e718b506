from django.urls import include, path

from modeling import pages, starting

MODEL = "admin/modeling/trainedmodel/<int:pk>"
LABEL_SET = "admin/labels/labelset/<int:pk>"

urlpatterns = [
    path(f"{MODEL}/change/", pages.model_page, name="model"),
    path(f"{MODEL}/card.md", pages.model_card, name="model-card"),
    path(f"{MODEL}/retrain/", starting.retrain, name="model-retrain"),
    path(f"{LABEL_SET}/model/", starting.model_label_set, name="label-set-model"),
    *(
        path(f"{LABEL_SET}/{work}/", starting.start_page, {"kind": form}, f"label-set-{work}")
        for work, form in starting.FORMS.items()
    ),
    path("", include("modeling.similarity.urls")),
    path("api/", include("modeling.api")),
]
