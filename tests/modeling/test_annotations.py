"""Ads without a file, described by what people said of them."""

import pandas as pd
import pytest
from django.core.management import CommandError
from django.urls import reverse

from adjury.models import Job
from labels.models import Label, LabelSet
from modeling.annotating import Annotations
from modeling.features.annotations.words import word_shares
from modeling.features.sets import feature_set
from modeling.models import StoredFeatures, TrainedModel
from modeling.recipes import sets_to_rank
from modeling.sources import auto_sets
from studies.models import Ad, Answer, Media, Question, Study
from tests.support.pitt import write_pitt
from tests.support.planted import write_labels
from tests.support.planted_study import Planted
from tests.support.sounds import voice_like, write_sound

LABELS = "pitt-effectiveness"


@pytest.fixture
def pitt(transactional_db, adjury, tmp_path):
    assert adjury("import_pitt", write_pitt(tmp_path / "pitt", 80))["label_sets"] == [LABELS]
    return Study.objects.get()


def test_an_import_gets_t_tests_a_model_a_leaderboard_and_an_export(
    pitt, adjury, researcher, tmp_path
):
    assert "more yeses to “exciting”" in pitt.sections.get(key="sound").finding
    assert "From people's description alone" in pitt.sections.get(key="models").finding
    model = TrainedModel.objects.get()
    assert (model.feature_set, model.beats_chance) == ("annotations-words", True)
    assert model.findings["families"][0]["name"] == "reason_words"
    page = researcher.get(model.get_absolute_url()).text
    assert "cannot check a file" in page
    assert "adjury score" not in page
    assert "people's description" in researcher.get(reverse("model-card", args=[model.pk])).text
    assert not TrainedModel.objects.reading_files().exists()
    assert adjury("train", LABELS)["version"] == 1

    tested = adjury("ttest", LABELS, "--features=annotations-words")
    assert tested["tests"][0]["feature"] in ("reason_words.delicious", "reason_words.available")
    assert tested["correlations"]["reason_words.delicious"]["low"] > 0.5
    board = adjury("leaderboard", LABELS, "--model=knn")
    assert [each["features"] for each in board["entries"]] == ["annotations-words", "annotations"]

    adjury("export", "pitt", "--features", "--out", tmp_path / "out")
    [exported] = (tmp_path / "out").glob("features-*")
    table = pd.read_csv(exported, index_col="ad")
    assert (len(table), table["language.English"].isna().sum()) == (80, 12)
    queued = Job.objects.filter(function__contains="extraction").values_list("arguments", flat=True)
    assert {name for each in queued for name in each["sets"]} == {"plain"}
    assert not StoredFeatures.objects.exists()


def test_a_model_is_tested_on_another_studys_ads_in_its_own_columns(pitt, adjury, tmp_path):
    adjury("import_pitt", write_pitt(tmp_path / "later", 60, first=70), "--study=later")
    later = Study.objects.get(slug="later")
    later.questions.filter(key="topic").update(options="Pets\nHome appliance\nCars\nSoda")

    result = adjury("evaluate", LABELS, "later-effectiveness")
    assert (result["seen"], result["auc_low"] > 0.7) == (10, True)
    assert adjury("train", LABELS, "--also=later-effectiveness")["auc_low"] > 0.7

    later.questions.filter(key="exciting").delete()
    with pytest.raises(CommandError, match="it has nothing for exciting"):
        adjury("evaluate", LABELS, "later-effectiveness")


def test_a_task_starts_from_the_command_the_admin_and_the_api(pitt, adjury, researcher):
    labels = LabelSet.objects.get()
    board = adjury("leaderboard", LABELS, "--task=binary", "--model=knn")
    assert (board["rated_by"], board["ratings"], board["splits"]) == ("mode", [16] * 5, 25)
    assert board["kinds"] == ["topic", "sentiment"]
    rows = {(each["learner"], each["features"]): each for each in board["entries"]}
    assert rows["auto", "auto"]["lead"]["low"] > 0  # The words give it away.
    assert {("knn", "annotations"), ("linear-svm", "funny"), ("tree", "topic")} < rows.keys()
    assert "Confusion matrix: the ensemble" in researcher.get(labels.get_absolute_url()).text
    assert "Binary task" in researcher.get(reverse("study-report", args=[pitt.pk])).text

    form, api = (
        reverse("label-set-leaderboard", args=[labels.pk]),
        f"/api/label-sets/{labels.pk}/leaderboard/",
    )
    assert researcher.post(form, {"task": "four-way"}).status_code == 302
    assert researcher.post(api, {"task": "five-way"}).status_code == 202
    queued = Job.objects.filter(function="modeling.jobs.tasks.rank").order_by("pk")
    assert [job.arguments["task"] for job in queued] == ["binary", "four-way", "five-way"]
    assert "no task “six-way”" in researcher.post(api, {"task": "six-way"}).text
    assert "too many for" in researcher.post(api, {"task": "binary", "learners": ["cnn"]}).text


def test_annotations_are_refused_where_there_can_be_none(pitt, adjury, tmp_path):
    values = dict(Label.objects.values_list("ad__key", "value"))
    adjury("import_labels", write_labels(tmp_path / "clicks.csv", values), "--name=clicks")
    sound = write_sound(tmp_path / "new.wav", voice_like())
    for command, cause in {
        ("train", "clicks", "--features=annotations"): "clicks v1 has no annotations",
        ("evaluate", LABELS, "clicks"): "clicks v1 has no annotations",
        ("leaderboard", "clicks", "--task=binary"): "too few ads for the binary task",
        ("features", sound, "--set=annotations"): "cannot be taken from a file",
        ("score", sound, "--model", LABELS): "cannot check a file",
    }.items():
        with pytest.raises(CommandError, match=cause):
            adjury(*command)


def test_a_study_annotates_with_its_verified_answers_as_they_stand(db):
    planted = Planted("effectiveness", sizes=(2,))
    kept, excluded = [planted.person(), planted.person()], planted.person(state="excluded")
    for person, topic, reason in zip(kept, ["Cars", "Travel"], ["Fun", "It is"], strict=True):
        planted.rate(person, "cars0", effectiveness=4, topic=topic, funny="Yes", reason=reason)
    planted.rate(kept[0], "cars1", effectiveness=2, funny="No")
    planted.rate(excluded, "cars0", effectiveness=1, topic="Shops", funny="No")
    planted.analyse()
    labels = LabelSet.objects.get()

    said = Annotations(labels).table.loc["cars0"]
    expected = {"topic.Cars": 0.5, "topic.Travel": 0.5, "funny.Yes": 1, "reason_length.letters": 4}
    assert said[said > 0].to_dict() == expected
    filled = Annotations(labels).of(feature_set("annotations-words"))
    assert filled.loc["cars1", "topic.Cars"] == 0.5
    assert filled["topic.(no answer)"].to_dict() == {"cars0": 0, "cars1": 1}
    assert "funny.(no answer)" not in filled
    Answer.objects.filter(question__kind=Question.Kind.TEXT).delete()
    assert "reason_length.letters" not in Annotations(labels).table


def test_a_word_counts_once_an_answer_and_rare_ones_not_at_all():
    texts = pd.Series(["It’s fun, FUN", "it's Ann's", *["fun it's"] * 4, "…"], list("aabcdef"))
    shares = word_shares(texts)

    assert shares.loc[["a", "f"]].to_dict("list") == {"it's": [1, 0], "fun": [0.5, 0]}
    assert word_shares(texts, ["ann's", "new"]).loc["a"].tolist() == [0.5, 0]


def test_a_spoken_opinion_is_no_annotation(db):
    planted = Planted("effectiveness", sizes=(2,))
    Question.objects.filter(key="reason").update(kind=Question.Kind.VOICE)
    for ad in planted.ads:
        planted.rate(planted.person(), ad, effectiveness=3, funny="Yes", reason="(spoken)")
    planted.analyse()
    assert list(Annotations(LabelSet.objects.get()).table) == ["funny.Yes"]


def test_auto_reads_video_only_where_every_file_is_one(db, settings):
    planted = Planted("effectiveness", sizes=(20,))
    person = planted.person()
    for ad in planted.ads:
        planted.rate(person, ad, effectiveness=3)
    planted.analyse()
    labels = LabelSet.objects.get()

    settings.AUTO_FEATURES = ["video"]
    assert auto_sets(labels) == ["acoustic"]
    settings.AUTO_FEATURES = ["plain", "video"]
    assert auto_sets(labels) == ["plain"]
    Media.objects.update(is_video=True, loudness=-20)
    Media.objects.filter(pk=Ad.objects.get(key="cars0").media_id).update(loudness=None)
    assert auto_sets(labels) == ["plain", "video"]
    Media.objects.filter(pk=Ad.objects.get(key="cars1").media_id).update(loudness=None)
    assert auto_sets(labels) == sets_to_rank(labels, ["ridge"], []) == ["video"]
    settings.AUTO_FEATURES = ["plain"]
    assert auto_sets(labels) == ["plain"]
    Ad.objects.exclude(key="cars0").update(media=None)
    assert auto_sets(labels) == ["annotations", "annotations-words"]
