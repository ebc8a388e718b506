import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from adjury.models import Job
from modeling.models import CheckedAd
from modeling.similarity.distances import sound_distances
from studies.ads.editing import delete_ads
from studies.models import Ad
from tests.support.checked import QUICK_RECIPE
from tests.support.planted import write_labels
from tests.support.sounds import RATE, tone, voice_like, write_sound, write_video

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def library(adjury, tmp_path):
    waves = {"low": tone(300), "high": tone(330), "voice": voice_like(1, 3), "rival": voice_like(2)}
    for key, wave in waves.items():
        write_sound(tmp_path / "ads" / f"{key}.wav", wave)
    write_video(tmp_path / "ads" / "mute.mp4", sound=False)
    adjury("import_ads", tmp_path / "ads")
    for value in (1, 7):
        table = write_labels(
            tmp_path / "l.csv", {"voice": value, "low": 0, "high": 2, "unheard": 3}
        )
        adjury("import_labels", table, "--name=clicks")


def listed(client, key):
    with jobs_in_foreground():
        assert client.get(f"/api/ads/{key}/similar/").status_code == 202
    response = client.get(f"/api/ads/{key}/similar/")
    assert response.status_code == 200
    return [match["key"] for match in response.json()["matches"]]


@pytest.mark.parametrize("distance", ["signature", "embedding"])
def test_a_quieter_copy_finds_its_ad_with_its_newest_label(
    library, adjury, tmp_path, settings, distance
):
    settings.AUTO_FEATURES = ["plain", "embedding"] if distance == "embedding" else ["plain"]
    found = adjury("similar", write_sound(tmp_path / "new.wav", voice_like(1, 3) / 3), "--top=2")
    nearest, second = found["matches"]
    assert (found["distance"], nearest["key"], second["key"]) == (distance, "voice", "rival")
    assert (nearest["near_duplicate"], second["near_duplicate"]) == (True, False)
    assert nearest["distance"] < second["distance"] / 10
    assert [(label["value"], label["class"]) for label in nearest["labels"]] == [(7, "good")]


def test_similar_says_why_it_cannot_search(adjury, tmp_path):
    silent = write_sound(tmp_path / "silent.wav", np.zeros(RATE))
    with pytest.raises(CommandError, match="no ads to compare"):
        adjury("similar", silent)
    adjury("import_ads", write_sound(tmp_path / "tone.wav"))
    with pytest.raises(CommandError, match=r"silent\.wav: .*silent"):
        adjury("similar", silent)


def test_an_ads_list_follows_the_library(library, adjury, analyst, tmp_path):
    assert listed(analyst, "low")[0] == "high"
    assert listed(analyst, "mute") == []
    delete_ads(Ad.objects.filter(key="rival"))
    adjury("import_ads", write_sound(tmp_path / "close.wav", tone(301)))
    assert listed(analyst, "low") == ["close", "high", "voice"]
    panel = analyst.get(reverse("ad-similar", args=[Ad.objects.get(key="low").pk])).text
    assert 'aria-label="Play voice"' in panel
    assert "clicks: 7, good" in panel


def test_a_failed_search_is_shown_and_not_queued_again(library, analyst, client):
    url = reverse("ad-similar", args=[Ad.objects.get(key="low").pk])
    assert client.get(url).status_code == 302
    assert "Searching the library" in analyst.get(url).text
    job = Job.objects.unfinished().get()
    Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, error="The disk is full.")
    assert "The disk is full." in analyst.get(url, {"job": job.pk}).text
    assert not Job.objects.unfinished().exists()


def test_a_checked_ad_lists_the_librarys(hiss_labels, adjury, researcher, planted):
    adjury("train", "hiss", *QUICK_RECIPE)
    file = SimpleUploadedFile("new.wav", (planted.folder / "ad-007.wav").read_bytes())
    with jobs_in_foreground():
        url = researcher.post("/api/ad-checks/", {"files": [file], "model": "hiss"}).json()["url"]
    similar = researcher.get(url).json()["result"]["ads"][0]["similar"]
    assert (len(similar), similar[0]["key"]) == (10, "ad-007")
    panel = researcher.get(reverse("checked-ad-similar", args=[CheckedAd.objects.get().pk]))
    assert "Near-duplicate" in panel.text


def test_the_matrix_has_no_distance_for_an_ad_without_sound(library):
    ads = [Ad.objects.get(key=key) for key in ("voice", "mute", "low", "unheard", "high")]
    matrix = sound_distances(ads)
    assert np.isnan(matrix).all(axis=1).tolist() == [False, True, False, True, False]
    assert 0 == matrix[2, 2] < matrix[2, 4] == matrix[4, 2] < matrix[2, 0]
    assert np.isnan(sound_distances(ads[1:2])).all()


def test_a_tables_rows_are_compared_by_their_numbers(adjury, tmp_path):
    table = tmp_path / "tracks.csv"
    table.write_text("track,by,tempo,energy\na,x,60,0.1\nb,y,70,0.9\nc,z,90,0.1\nd,z,180,\n")
    found = adjury("similar", "a", "--table", table)
    assert found["features"] == ["tempo", "energy"]
    assert [match["key"] for match in found["matches"]] == ["c", "b", "d"]
    with pytest.raises(CommandError, match="no rows for “e”"):
        adjury("similar", "e", "--table", table)
