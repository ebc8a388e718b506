import pytest
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from labels.models import LabelSet
from modeling.models import TrainedModel
from tests.support.planted import write_labels

MODELS = "/admin/modeling/trainedmodel/"


def test_the_empty_list_says_how_to_get_a_model(researcher):
    assert "There are no models yet" in researcher.get(MODELS).text


@pytest.mark.usefixtures("hiss_labels")
def test_a_researcher_trains_from_a_label_set_and_an_analyst_only_reads(
    researcher, analyst, client
):
    labels = LabelSet.objects.get()
    page, start = labels.get_absolute_url(), reverse("label-set-model", args=[labels.pk])
    assert start in researcher.get(page).text
    assert start not in analyst.get(page).text
    assert analyst.post(start).status_code == 403

    with jobs_in_foreground():
        researcher.post(start)

    model = TrainedModel.objects.get()
    assert "What the better ads sound like" in analyst.get(page).text
    assert model.get_absolute_url() in analyst.get(page).text
    assert "Beats chance" in analyst.get(MODELS).text
    assert "puts a good ad that it has never met" in analyst.get(model.get_absolute_url()).text
    assert analyst.post(reverse("model-retrain", args=[model.pk])).status_code == 403
    assert analyst.post(f"{MODELS}{model.pk}/delete/", {"post": "yes"}).status_code == 403
    assert "/login/" in client.get(model.get_absolute_url()).url


@pytest.mark.usefixtures("hiss_labels")
def test_training_again_takes_the_newest_labels(researcher, adjury, planted, tmp_path):
    adjury("train", "hiss", "--model=logistic", "--name=<b>it's</b>")
    first = TrainedModel.objects.get()
    retrain = reverse("model-retrain", args=[first.pk])
    adjury("import_labels", write_labels(tmp_path / "v2.csv", planted.merits), "--name=hiss")

    with jobs_in_foreground():
        labels_page = researcher.post(retrain).url

    second = TrainedModel.objects.named(first.name)
    assert second.recipe["labels"] == [{"name": "hiss", "version": 2}]
    assert (second.version, second.recipe["learner"]) == (2, "logistic")
    for path in (MODELS, labels_page, first.get_absolute_url()):
        assert "&lt;b&gt;it" in researcher.get(path).text
        assert "<b>it" not in researcher.get(path).text
        assert second.get_absolute_url() in researcher.get(path).text

    LabelSet.objects.all().delete()
    assert "no label set called" in researcher.post(retrain, follow=True).text
