import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from adjury.jobs.running import run
from adjury.models import Job
from modeling.ad_check.timeline import timeline_chart
from modeling.models import AdCheck, CheckedAd, TrainedModel
from modeling.sentiment.opinions import opinion_in_words
from modeling.sentiment.words import Word
from studies.media.probe import probe
from studies.models import Ad, Media
from tests.support.checked import HISSY, QUICK_RECIPE, SPOKEN_AD, new_ad
from tests.support.sounds import RATE, tone, write_sound, write_video

FORM, API = "/admin/ad-checks/", "/api/ad-checks/"


@pytest.fixture
def model(hiss_labels, adjury):
    adjury("train", "hiss", *QUICK_RECIPE)
    return TrainedModel.objects.get()


@pytest.fixture
def private_files(settings):
    def listed():
        stored = Path(settings.MEDIA_ROOT)
        return [*stored.glob("uploads/*"), *stored.glob("checked/*")]

    return listed


def uploads(*paths):
    return [SimpleUploadedFile(Path(path).name, Path(path).read_bytes()) for path in paths]


def check(client, model, *paths):
    with jobs_in_foreground():
        response = client.post(FORM, {"ads": uploads(*paths), "model": model.pk})
    return client.get(response.url, follow=True)


def test_without_a_model_the_page_says_how_to_get_one(researcher):
    assert "Checking an ad takes a model" in researcher.get(FORM).text


def test_a_zip_gives_a_ranked_table_that_leads_to_each_ad(researcher, model, tmp_path):
    new_ad(tmp_path / "spring" / "a <i>hissy.wav", HISSY)
    new_ad(tmp_path / "spring" / "clean.aiff")
    write_video(tmp_path / "spring" / "film.avi", codec="mpeg4")
    (tmp_path / "spring" / "broken.mp3").write_text("Not a sound.")

    page = check(researcher, model, shutil.make_archive(tmp_path / "s", "zip", tmp_path / "spring"))

    ads = {Path(str(ad)).suffix: ad for ad in CheckedAd.objects.all()}
    links = [page.text.rindex(ads[kind].get_absolute_url() + '"') for kind in (".aiff", ".wav")]
    assert links == sorted(links)
    assert "s.zip/broken.mp3</dt><dd>It is not an audio or video file" in page.text
    hissy = researcher.get(ads[".wav"].get_absolute_url())
    assert "Its chance of being in the top 30% is" in hissy.text
    assert "a cleaner background" in hissy.text
    assert "An empathy study trains one" in hissy.text
    assert "<i>" not in page.text + hissy.text
    assert (Ad.objects.count(), Media.objects.count()) == (40, 40)
    for kind, plays_as in {".wav": "audio/wav", ".aiff": "audio/mp4", ".avi": "video/mp4"}.items():
        assert probe(Path(ads[kind].playable.path)).browser_type == plays_as
        player = reverse("checked-ad-player", args=[ads[kind].pk])
        part = researcher.get(player, headers={"Range": "bytes=0-9"})
        assert (part.status_code, part["Content-Type"], len(part.getvalue())) == (206, plays_as, 10)


def test_analysts_read_researchers_delete_and_outsiders_get_nothing(
    researcher, analyst, client, model, tmp_path, private_files
):
    file = new_ad(tmp_path / "secret.wav")
    check(researcher, model, file)
    ad = CheckedAd.objects.get()
    stored, delete = ad.ad_check, reverse("ad-check-delete", args=[ad.ad_check.pk])
    player, api = reverse("checked-ad-player", args=[ad.pk]), f"{API}{stored.pk}/"

    for path in (FORM, stored.get_absolute_url(), ad.get_absolute_url(), player):
        assert "/login/" in client.get(path).url
        assert analyst.get(path, follow=True).status_code == 200
    assert "secret.wav" in analyst.get(FORM).text
    assert delete not in analyst.get(ad.get_absolute_url()).text
    assert [each.get(api).status_code for each in (client, analyst)] == [401, 200]
    assert [analyst.post(path).status_code for path in (FORM, API, delete)] == [403] * 3
    assert analyst.delete(api).status_code == 403

    model.delete()
    assert "hiss v1, since deleted" in analyst.get(ad.get_absolute_url()).text
    assert len(private_files()) == 1
    researcher.post(delete)
    assert (private_files(), researcher.get(player).status_code) == ([], 404)
    assert "secret" not in str(list(Job.objects.values()))


@pytest.mark.parametrize("running", [False, True])
def test_a_check_deleted_before_its_end_leaves_no_file(
    researcher, model, tmp_path, private_files, running
):
    with jobs_in_foreground():
        sent = {"files": uploads(new_ad(tmp_path / "ad.wav")), "model": "hiss"}
        waiting = researcher.post(API, sent).json()
        assert "Check 1 uploaded file" in researcher.get(waiting["page"]).text
        assert len(private_files()) == 1
        if running:
            run(AdCheck.objects.get().job_id, watcher=lambda _: researcher.delete(waiting["url"]))
        else:
            researcher.delete(waiting["url"])
    assert not CheckedAd.objects.exists()
    assert private_files() == []


def test_the_api_gives_what_the_command_gives(researcher, adjury, model, tmp_path):
    file = new_ad(tmp_path / "ad.wav", HISSY, seconds=4)
    with jobs_in_foreground():
        sent = {"files": uploads(file), "model": "hiss", "category": "Category 3"}
        accepted = researcher.post(API, sent)
    assert (accepted.status_code, accepted.json()["result"]) == (202, None)

    printed = adjury("score", file, "--model=hiss", "--category=Category 3")
    printed["ads"][0]["file"] = "ad.wav"
    result = researcher.get(accepted["Location"]).json()["result"]
    del result["ads"][0]["speech"]
    assert len(result["ads"][0].pop("similar")) == 10
    assert result == printed
    assert researcher.get(API).json()["results"][0]["job"]["state"] == "done"
    for mistake in ({"model": "hisss"}, {"category": "Cars"}, {"files": []}):
        assert researcher.post(API, sent | {"files": uploads(file)} | mistake).status_code == 400
    assert AdCheck.objects.count() == 1


def test_the_transcript_follows_the_chance(researcher, model, tmp_path):
    music = write_sound(tmp_path / "music.wav", np.pad(tone(seconds=2), RATE))
    with jobs_in_foreground():
        sent = {"files": uploads(SPOKEN_AD, music), "model": "hiss"}
        url = researcher.post(API, sent)["Location"]
        run(AdCheck.objects.get().job_id)
        pages = {str(ad): ad.get_absolute_url() for ad in CheckedAd.objects.all()}
        early, page = researcher.get(url).json(), researcher.get(pages["music.wav"]).text
        assert early["speech_job"]["state"] == "waiting"
        assert [ad["speech"] for ad in early["result"]["ads"]] == [None, None]
        assert "Its chance of being" in page
        assert "Waiting for a worker to listen" in page

    heard = {ad["file"]: ad["speech"] for ad in researcher.get(url).json()["result"]["ads"]}
    assert heard["music.wav"]["positive"] is None
    assert "No speech was heard" in researcher.get(pages["music.wav"]).text
    assert "soup" in heard[SPOKEN_AD.name]["transcript"].lower()
    page = researcher.get(pages[SPOKEN_AD.name]).text
    assert re.search(r'(?i)<mark class="positive"[^>]*>warm', page)
    assert "likely to be positive" in page
    assert "translation" not in page
    assert "/said/" not in page


def test_the_page_tells_a_translation_a_failure_and_an_older_check(
    researcher, analyst, client, model, tmp_path
):
    check(researcher, model, new_ad(tmp_path / "ad.wav"))
    ad = CheckedAd.objects.get()
    part = reverse("checked-ad-transcript", args=[ad.pk])
    assert "/login/" in client.get(part).url

    said = ["Not", "good.", "<i>Soup"]
    opinion = opinion_in_words([Word(text, at, at + 1) for at, text in enumerate(said)])
    CheckedAd.objects.update(speech=opinion.as_json() | {"translated_from": "es"})
    page = analyst.get(part).text
    for words in ("translation from Spanish", "− not good", "Go to 0:02", "&lt;i&gt;Soup"):
        assert words in page

    CheckedAd.objects.update(speech=None)
    Job.objects.filter(pk=ad.ad_check.speech_job_id).update(state="failed", error="It broke.")
    assert "Try again" in researcher.get(part).text

    AdCheck.objects.update(speech_job=None)
    page = researcher.get(ad.get_absolute_url()).text
    assert "Its chance of being" in page
    assert "Transcript" not in page
    assert researcher.get(f"{API}{ad.ad_check_id}/").json()["speech_job"] is None


def test_a_model_at_chance_says_so_on_the_page(researcher, adjury, model, tmp_path):
    TrainedModel.objects.update(auc_low=0.45)
    page = check(researcher, model, new_ad(tmp_path / "ad.wav", HISSY)).text
    assert "not clearly better than chance, so it cannot tell how this ad will do" in page
    assert "tend to have" not in page

    adjury("train", "hiss", "--name=newer", *QUICK_RECIPE)
    chosen = f'<option value="{model.pk}" selected>hiss v1 (near chance)'
    assert chosen not in researcher.get(FORM).text
    assert chosen in researcher.get(FORM, {"model": model.pk}).text
    assert "Choose some audio" in researcher.post(FORM, {"model": model.pk}).text


def test_silence_breaks_the_line_and_a_weak_ads_line_keeps_its_shape():
    def drawn(*chances):
        timeline = [
            {"start": start, "end": start + 1, "quality": chance, "empathy": None}
            for start, chance in enumerate(chances)
        ]
        return timeline_chart({"file": "ad.wav", "duration": len(chances), "timeline": timeline})

    assert drawn(0.6, 0.3, None, 0.5).count("<polyline") == 2
    assert "log scale" not in drawn(0.6, 0.001)
    assert "log scale" in drawn(0.02, 0.001)
