"""What a model's page, its card and a leaderboard show."""

import pandas as pd
import pytest
from django.urls import reverse

from labels.models import LabelSet
from modeling.learning.catalogue import CNNS, LEARNER_TITLES
from modeling.models import TrainedModel
from modeling.recipes import learners_to_rank, sets_to_rank
from tests.support.planted import write_labels

pytestmark = pytest.mark.usefixtures("hiss_labels")


def page_of(client, name):
    return client.get(TrainedModel.objects.named(name).get_absolute_url()).text


def test_a_linear_models_page_has_its_charts_its_baseline_and_its_coefficients(adjury, analyst):
    trained = adjury("train", "hiss", "--model=l1-logistic", "--features=acoustic")
    page = page_of(analyst, "hiss")

    assert sum(map(sum, trained["decisions"]["confusion"])) == 24
    assert trained["comparisons"]["baseline"]["lead"]["value"] > 0.2
    for chart in ("ROC curve", "Calibration", "Confusion matrix", "Coefficients"):
        assert f"{chart} of hiss v1" in page
    assert "of 2,475 acoustic features" in page
    assert "that they allow is unknown" in page


def test_both_kinds_of_label_are_compared_and_noisy_labels_have_a_ceiling(
    adjury, analyst, planted, tmp_path
):
    merits = pd.Series(planted.merits, name="value")
    merits.to_frame().assign(se=0.45).to_csv(tmp_path / "clicks.csv", index_label="ad")
    adjury("import_labels", tmp_path / "clicks.csv", "--name", "clicks")
    trained = adjury("train", "clicks", "--also=hiss", "--model=ridge")
    page = page_of(analyst, "clicks+hiss")

    assert trained["comparisons"].keys() == {"target", "extra", "baseline"}
    assert 0.7 < trained["ceiling"] < 0.95
    assert "Adding hiss did not clearly change the prediction of clicks" in page
    assert all(row in page for row in ("clicks alone", "hiss alone", "Both kinds of label"))
    assert f"an AUC of only about {trained['ceiling']:.2f}" in page


def test_a_model_of_noise_explains_nothing(adjury, analyst, planted, tmp_path):
    noise = dict(zip(planted.merits, pd.Series(range(40)).sample(40, random_state=1), strict=True))
    adjury("import_labels", write_labels(tmp_path / "noise.csv", noise), "--name", "noise")
    adjury("train", "noise", "--model=ridge")
    page = page_of(analyst, "noise")
    assert "not clearly better than guessing" in page
    assert "does not clearly tell more than category" in page
    assert "What it goes by" not in page


def test_a_cnn_trains_from_files_scores_one_and_has_clusters_to_listen_to(
    adjury, analyst, planted, settings
):
    trained = adjury("train", "hiss", "--model=cnn-narrow")
    assert (trained["features"], trained["cautions"]) == ("spectrogram", [])
    assert not list((settings.DATA_DIR / "checkpoints").iterdir())

    best, *_, worst = TrainedModel.objects.get().findings["clusters"]
    assert planted.merits[best["typical"][0]["key"]] > planted.merits[worst["typical"][0]["key"]]
    assert reverse("ad-player", args=[best["typical"][0]["id"]]) in page_of(analyst, "hiss")

    files = [planted.folder / f"{each['typical'][0]['key']}.wav" for each in (best, worst)]
    chances = {
        ad["file"]: ad["probability"] for ad in adjury("score", *files, "--model=hiss")["ads"]
    }
    assert chances[str(files[0])] > chances[str(files[1])]


def test_the_card_downloads_and_names_stay_text(adjury, analyst, client):
    trained = adjury("train", "hiss", "--model=ridge", "--name=<b>[x](y)")
    card = reverse("model-card", args=[TrainedModel.objects.get().pk])
    response = analyst.get(card)

    assert response["Content-Disposition"] == 'attachment; filename="bxy-v1-model-card.md"'
    assert response.text.startswith(r"# \<b\>\[x\](y) v1")
    assert f"| AUC | {trained['auc']:.2f} (" in response.text
    assert "- hiss v1: " in response.text
    assert "/login/" in client.get(card).url


def test_a_leaderboard_agrees_with_training_and_stays_on_the_label_sets_page(adjury, analyst):
    choices = ["--model=auto", "--model=knn", "--model=ridge"]
    entries = adjury("leaderboard", "hiss", *choices)["entries"]
    aucs = {(each["learner"], each["features"]): each["auc"]["value"] for each in entries}

    assert len(aucs) == 1 + 2 * 5
    assert list(aucs.values()) == sorted(aucs.values(), reverse=True)
    assert aucs["auto", "auto"] == adjury("train", "hiss")["auc"]
    assert aucs["knn", "acoustic"] == adjury("train", "hiss", "--model=knn")["auc"]
    page = analyst.get(LabelSet.objects.get().get_absolute_url()).text
    assert "Every learner on every feature set" in page


def test_a_leaderboard_has_all_but_the_cnns_unless_asked(db):
    labels = LabelSet.objects.create(name="none", version=1)
    assert {*learners_to_rank([]), *CNNS} == set(LEARNER_TITLES)
    assert "spectrogram" not in sets_to_rank(labels, [], [])
    assert sets_to_rank(labels, ["cnn", "knn"], ["plain"]) == ["plain", "spectrogram"]
