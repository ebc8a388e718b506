import pandas as pd
import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from modeling.keyword_lists.models import TrainedList
from tests.support.reviews import COMPLAINTS, PRAISE, planted_reviews

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def reviews(tmp_path):
    planted_reviews().to_csv(path := tmp_path / "reviews.csv", index=False)
    return path


def test_a_list_is_trained_exported_and_named_for_sentiment(adjury, reviews, tmp_path):
    adjury("train_keywords", reviews, "--name", "food")
    shown = adjury("keywords", "food", "--out", tmp_path / "k.csv", "--out", tmp_path / "k.svg")
    exported = pd.read_csv(tmp_path / "k.csv")

    assert set(exported.term[:6]) == {*PRAISE, *COMPLAINTS}
    assert exported.term.tolist() == [each["term"] for each in shown["keywords"]]
    assert "Held-out accuracy" in (tmp_path / "k.svg").read_text()
    [judged] = adjury("sentiment", "--text", "It is never soggy", "--keywords", "food")["texts"]
    assert judged["positive"] > 0.8
    assert "not soggy" in [hit["keyword"] for hit in judged["keywords"]]


def test_a_name_means_its_newest_version_and_a_failure_leaves_nothing(adjury, reviews):
    for _ in range(2):
        adjury("train_keywords", reviews)
    with pytest.raises(CommandError, match=r"reviews\.csv has no column “verdict”"):
        adjury("train_keywords", reviews, "--column", "label=verdict")
    assert TrainedList.objects.count() == adjury("keywords", "reviews")["version"] == 2
    with pytest.raises(CommandError, match=r"no keyword list “food”\. Choose from: reviews"):
        adjury("sentiment", "--text", "fine", "--keywords", "food")


def test_a_researcher_trains_a_list_that_an_analyst_reads(researcher, analyst, reviews):
    with jobs_in_foreground(), reviews.open("rb") as table:
        url = researcher.post(reverse("keyword-list-new"), {"table": table, "name": "<b>x"}).url
        assert "<progress" in researcher.get(url).text
        upload = TrainedList.objects.get().upload.name
    assert not default_storage.exists(upload)

    page = analyst.get(url, {"q": "SOG"}).text
    assert "soggy" in page
    assert "dreadful" not in page
    assert "<b>x" not in page
    assert "&lt;b&gt;x" in analyst.get(reverse("admin:keyword_lists_trainedlist_changelist")).text
    download = reverse("keyword-list-download", args=[TrainedList.objects.get().pk, "csv"])
    assert b"soggy,negative" in analyst.get(download).content
    assert analyst.get(reverse("keyword-list-new")).status_code == 403
    analyst.logout()
    assert analyst.get(download).status_code == 302


def test_deleting_an_untrained_list_deletes_its_table(researcher, reviews):
    with jobs_in_foreground(), reviews.open("rb") as table:
        researcher.post(reverse("keyword-list-new"), {"table": table})
        row = TrainedList.objects.get()
        delete = reverse("admin:keyword_lists_trainedlist_delete", args=[row.pk])
        researcher.post(delete, {"post": "yes"})
    assert not default_storage.exists(row.upload.name)
    assert not TrainedList.objects.exists()


def test_the_form_refuses_a_table_without_labels_and_keeps_nothing(researcher):
    table = SimpleUploadedFile("notes.csv", b"text,author\nLovely,Ann\n")
    page = researcher.post(reverse("keyword-list-new"), {"table": table}).text
    assert "Its columns are: text, author. Name the right one below." in page
    assert not TrainedList.objects.exists()
