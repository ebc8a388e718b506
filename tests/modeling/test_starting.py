"""Starting work from a label set's page."""

import pytest
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from adjury.jobs.parts import parts_of
from adjury.jobs.queueing import retry
from adjury.jobs.running import run
from adjury.models import Job
from labels.models import LabelSet
from modeling.models import StoredFeatures, TrainedModel
from studies.models import Media
from tests.support.planted import write_labels, write_planted_ads

pytestmark = pytest.mark.usefixtures("hiss_labels")

FORMS = ["train", "ttests", "leaderboard", "evaluate"]
TRAINING = {"learner": "logistic", "features": "plain"}


def url(form, labels="hiss"):
    return reverse(f"label-set-{form}", args=[LabelSet.objects.named(labels).pk])


def start(researcher, form, labels="hiss", **chosen):
    """The label set's page once the work is done."""
    with jobs_in_foreground():
        reply = researcher.post(url(form, labels), chosen)
    assert reply.status_code == 302, reply.context["form"].errors
    return researcher.get(reply.url).text


def test_only_researchers_see_and_use_the_forms(researcher, analyst, client):
    page = LabelSet.objects.get().get_absolute_url()
    for form in map(url, FORMS):
        assert form in researcher.get(page).text
        assert form not in analyst.get(page).text
        assert researcher.get(form).status_code == 200
        assert analyst.get(form).status_code == analyst.post(form).status_code == 403
        assert "/login/" in client.post(form).url
    assert "There are no models yet" in researcher.get(url("evaluate")).text


def test_a_model_is_trained_as_chosen_and_tested_on_new_ads(researcher, adjury, planted, tmp_path):
    adjury("import_labels", write_labels(tmp_path / "too.csv", planted.merits), "--name=too")
    too = LabelSet.objects.named("too")
    start(researcher, "train", **TRAINING, name="<i>mine", also=too.pk)
    model = TrainedModel.objects.named("<i>mine")
    assert [each["name"] for each in model.recipe["labels"]] == ["hiss", "too"]
    assert (model.recipe["learner"], model.feature_set) == ("logistic", "plain")
    assert "has already met 40 of the ads" in start(researcher, "evaluate", model=model.pk)

    new = write_planted_ads(tmp_path / "new", 30, first=100)
    adjury("import_ads", new.folder)
    adjury("import_labels", write_labels(tmp_path / "new.csv", new.merits), "--name=new")
    page = start(researcher, "evaluate", "new", model=model.pk)
    assert "How &lt;i&gt;mine v1 does on these ads" in page
    assert "on 9 good and 9 bad ads of new v1" in page
    assert "<i>mine" not in page + researcher.get(url("evaluate")).text
    assert LabelSet.objects.named("new").sections.get().data["auc_low"] > 0.5


def test_t_tests_and_a_leaderboard_take_the_choices(researcher):
    page = start(researcher, "ttests", features="empathy-mfcc", first="Category 0", second="bad")
    assert "“Category 0”" in page
    start(researcher, "leaderboard", learners=["ridge", "knn"], features="plain")
    entries = LabelSet.objects.get().sections.get(key="leaderboard").data["entries"]
    assert sorted(each["learner"] for each in entries) == ["knn", "ridge"]
    sets = StoredFeatures.objects.values_list("set_name", flat=True)
    assert set(sets) == {"empathy-mfcc", "plain", "fingerprint"}


def test_a_mistake_is_shown_on_its_form_and_queues_nothing(researcher):
    mistakes = [
        ("train", {"learner": "cnn", "features": "plain"}, "takes no feature set"),
        ("train", TRAINING | {"name": "two\tcolumns"}, "name is one line"),
        ("train", TRAINING | {"also": 999}, "not one of the available choices"),
        ("ttests", {"features": "plain", "first": "bad", "second": "bad"}, "two different classes"),
        ("leaderboard", {"learners": "oracle"}, "not one of the available choices"),
        ("evaluate", {}, "This field is required"),
    ]
    TrainedModel.objects.create(
        name="m", version=1, recipe={}, held_out={}, findings={},
        auc=0.5, auc_low=0.4, auc_high=0.6, n_good=9, n_bad=9,
    )  # fmt: skip
    for form, chosen, cause in mistakes:
        assert cause in researcher.post(url(form), chosen).text
    assert not Job.objects.unfinished().exists()


def test_one_click_extracts_in_batches_under_one_progress_bar(researcher):
    page = researcher.post(url("model")).url
    measuring = Job.objects.ready().get()
    run(measuring.pk)
    first, *others = parts_of(measuring)
    run(first.pk)

    assert len(others) == 2
    for shown in (page, "/admin/", "/admin/adjury/job/"):
        assert researcher.get(shown).text.count(f">{measuring.title}<") == 1
    assert '<progress value="0.333">' in researcher.get(page).text
    assert not Job.objects.ready().filter(after=measuring).exists()


def test_a_failed_batch_says_why_and_is_retried_with_the_job(researcher, settings):
    original = settings.MEDIA_ROOT / Media.objects.last().original.name
    away = original.rename(original.with_suffix(".away"))
    page = researcher.post(url("train"), TRAINING).url
    while job := Job.objects.ready().first():
        run(job.pk)
    assert "FileNotFoundError" in researcher.get(page).text

    away.rename(original)
    with jobs_in_foreground():
        retry(Job.objects.get(function__endswith=".fit"))
    assert TrainedModel.objects.get().n_good == 12
    assert not Job.objects.exclude(state="done").exists()
