import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from modeling.models import TrainedModel


@pytest.mark.usefixtures("transactional_db")
def test_a_model_of_timbre_alone_keeps_its_page_and_offers_to_train_again(adjury, analyst, planted):
    call_command("migrate", "modeling", "0002", verbosity=0)
    ads = list("abcde")
    model = TrainedModel.objects.create(
        name="early",
        version=1,
        recipe={
            "labels": [{"name": "clicks", "version": 1}],
            "features": {"name": "timbre", "version": 1},
            **{"loudness_matched": False, "learner": "auto", "seed": 0, "libraries": {}},
        },
        held_out={"ad": ads, "sha256": ads, "group": ads, "fold": [0, 1, 2, 3, 4]}
        | {"class": [1, 1, 0, -1, -1], "judged": [True] * 5, "score": [2, 1, 1, 1, -1]},
        findings={"learner": "logistic", "folds": 5, "groups": 4, "left_out": 0}
        | {"roc": [[0, 1], [0, 1]], "weight_shares": [["Average level", 1]]},
        **{"auc": 0.9, "auc_low": 0.6, "auc_high": 1, "n_good": 2, "n_bad": 2, "weights": b"old"},
    )
    call_command("migrate", verbosity=0)

    assert TrainedModel.objects.get().as_json()["decisions"]["confusion"] == [[2, 0], [1, 1]]
    assert "ROC curve of early v1" in analyst.get(model.get_absolute_url()).text
    assert "| Accuracy | 75% |" in analyst.get(reverse("model-card", args=[model.pk])).text
    with pytest.raises(CommandError, match="Train again"):
        adjury("score", planted.folder / "ad-000.wav", "--model=early")
