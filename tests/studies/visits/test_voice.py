import base64

import pytest
from django.urls import reverse

from studies.erasure import erase
from studies.media.recordings import MOST_BYTES
from studies.models import Answer, Recording
from studies.planning.forecast import Forecast
from studies.planning.obstacles import blockers
from tests.support.sounds import tone, write_sound, write_video
from tests.support.studies import Visitor, draft, make_ads, open_study

pytestmark = pytest.mark.django_db


def encoded(path):
    return {"recording": base64.b64encode(path.read_bytes()).decode()}


def recorded(folder, name="voice.webm", seconds=1, codec="libopus"):
    return encoded(write_sound(folder / name, tone(seconds=seconds, rate=48_000), 48_000, codec))


def speaker(study, recording, voice="yes"):
    return Visitor(study, answers={"voice": voice, "opinion:A": recording})


@pytest.mark.parametrize(
    ("name", "codec", "content_type"),
    [("voice.webm", "libopus", "audio/webm"), ("voice.mp4", "aac", "audio/mp4")],
)
def test_a_recording_is_kept_once_for_researchers_alone(
    tmp_path, researcher, analyst, client, name, codec, content_type
):
    visitor = speaker(open_study("opinion", ads=2), recorded(tmp_path, name, codec=codec)).start()
    body = visitor.body()
    visitor.post(body).post(body).finish()

    # The gold ad's is dropped.
    assert list(Recording.objects.values_list("content_type", flat=True)) == [content_type] * 2
    recording = Recording.objects.first()
    assert recording.seconds == pytest.approx(1, abs=0.1)
    url, page = recording.get_absolute_url(), reverse("participant", args=[visitor.participant.pk])
    assert b"".join(researcher.get(url).streaming_content) == (tmp_path / name).read_bytes()
    assert (analyst.get(url).status_code, client.get(url).status_code) == (403, 302)
    assert (url in researcher.get(page).text, url in analyst.get(page).text) == (True, False)


def test_without_the_separate_consent_there_is_only_typing(tmp_path):
    visitor = speaker(open_study("opinion", ads=2), "Catchy.", voice="no").start()
    assert "recorder" not in visitor.reply.json()["html"]
    assert visitor.answer(**{"opinion:A": recorded(tmp_path)}).reply.status_code == 400

    assert visitor.finish().participation.state == "counted"
    assert {each.value for each in Answer.objects.filter(question__key="opinion")} == {"Catchy."}
    assert not Recording.objects.exists()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda folder: recorded(folder, seconds=70), "too long"),
        (lambda _: {"recording": "A" * 2 * MOST_BYTES}, "too long"),
        (lambda folder: recorded(folder, seconds=0.1), "could not play"),
        (lambda folder: encoded(write_video(folder / "face.mp4")), "could not play"),
        (lambda folder: encoded(write_sound(folder / "voice.wav")), "could not play"),
        (lambda _: {"recording": "bm90IHNvdW5k"}, "could not play"),
        (lambda _: {"recording": "ñ"}, "could not play"),
        (lambda _: {}, "could not play"),
    ],
)
def test_a_bad_recording_is_refused_and_the_screen_stays(tmp_path, make, said):
    visitor = speaker(open_study("opinion", ads=2), make(tmp_path)).start()
    reply = visitor.answer().reply

    assert reply.status_code == 400
    assert said in reply.json()["detail"]
    assert not Answer.objects.exists()


def test_recordings_go_with_their_participant(tmp_path):
    study = open_study("opinion", ads=2)
    one, other = (speaker(study, recorded(tmp_path)).finish() for _ in range(2))

    one.withdraw()
    assert Recording.objects.count() == 2
    erase(other.participant, None)
    assert Recording.objects.count() == 0


def test_recordings_are_exported_only_when_asked_for(tmp_path, adjury):
    study = open_study("opinion", ads=2)
    speaker(study, recorded(tmp_path)).finish()
    Recording.objects.update(heard={"transcript": "My name is private", "positive": 0.9})

    def exported(*options):
        adjury("export", study.slug, "--out", tmp_path / "out", *options)
        files = (each for each in (tmp_path / "out").rglob("*") if each.is_file())
        return {each.name: each.read_bytes() for each in files}

    voice, asked = (tmp_path / "voice.webm").read_bytes(), exported("--recordings")
    assert list(asked.values()).count(voice) == 2
    assert b"My name is private" in asked["recordings.csv"]
    for files in (exported(), exported("--bundle")):
        assert b"(spoken)" in files["ratings.csv"]
        assert not any(each == voice or b"is private" in each for each in files.values())


def test_a_voice_question_brings_its_rating_and_its_consent(researcher):
    make_ads(Cars=3)
    study = draft("pairwise", language="es")
    study.questions.create(key="view", kind="voice", text="¿Y bien?", position=2)
    assert "Write a consent to recording." in blockers(Forecast(study))

    url = reverse("admin:studies_study_change", args=[study.pk], query={"section": "plan"})
    researcher.post(url, {"judgments": 3, "block_size": 10, "blocks_each": 1})
    study.refresh_from_db()
    assert study.questions.get(key="view-rating").labels[0] == "Muy negativa"
    assert blockers(Forecast(study)) == []
