"""Videos from import to ad check."""

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from adjury.jobs.foreground import jobs_in_foreground
from labels.models import LabelSet
from modeling.feature_store import describe_ads
from modeling.features.sets import feature_set
from modeling.models import StoredFeatures
from tests.support.checked import QUICK_RECIPE, new_ad, train_on
from tests.support.planted import write_labels
from tests.support.sounds import voice_like
from tests.support.videos import FPS, scene, write_frames


def spot(path, seed, speed, sound=True, frames=16, **how):
    """Two shots, both panned at that speed."""
    pictures = scene(seed, frames // 2, speed) + scene(seed + 500, frames // 2, speed)
    return write_frames(path, pictures, voice_like(seed, frames / FPS) if sound else None, **how)


@pytest.fixture(scope="module")
def spots(tmp_path_factory):
    """The more motion, the better the ad. Every fifth is mute, and one is a radio ad."""
    folder, merits = tmp_path_factory.mktemp("spots"), {"radio": 3}
    new_ad(folder / "radio.wav")
    for number in range(40):
        merits[f"spot-{number}"] = number // 4
        spot(folder / f"spot-{number}.mp4", number, number // 4, number % 5, turned=number % 3 * 90)
    return folder, write_labels(tmp_path_factory.mktemp("labels") / "tv.csv", merits)


@pytest.fixture
def tv(transactional_db, adjury, spots):
    adjury("import_ads", spots[0])
    adjury("import_labels", spots[1], "--name=tv")
    return LabelSet.objects.named("tv")


def page_of_check(client, model, path):
    upload = SimpleUploadedFile(path.name, path.read_bytes())
    with jobs_in_foreground():
        check = client.post("/api/ad-checks/", {"files": [upload], "model": model}).json()
    return client.get(check["page"], follow=True).text, client.get(check["url"]).json()["result"]


def test_videos_are_tested_ranked_learnt_from_and_checked(tv, adjury, researcher, tmp_path):
    tests = adjury("ttest", "tv", "--features=video-classic")["tests"]
    assert tests[0]["feature"] == "motion.mean"
    adjury("leaderboard", "tv", "--features=video-classic", "--model=ridge")
    model = adjury("train", "tv", "--features=video-classic")
    assert model["auc_low"] > 0.5
    assert model["left_out"] == 1
    left_out = describe_ads(tv, [feature_set("video-classic")], matched=False).left_out
    assert left_out == {"radio": "It is not a video: it has no picture."}

    lively, still = spot(tmp_path / "a.mp4", 90, 9, sound=False), spot(tmp_path / "b.mp4", 91, 0)
    mute, sounding = adjury("score", lively, still, "--model=tv")["ads"]
    assert mute["probability"] > 0.5 > sounding["probability"]
    assert (mute["timeline"], mute["picture"]["loudness"], mute["advice"]) == ([], [], [])
    assert [second["quality"] for second in sounding["timeline"]] == [None]
    with pytest.raises(CommandError, match=r"radio.wav: It is not a video"):
        adjury("score", new_ad(tmp_path / "radio.wav"), "--model=tv")

    # An empathy model that goes by sound has nothing to say of a mute ad, and does not fail it.
    train_on(adjury, tmp_path, "empathy", dict(tv.labels.values_list("ad__key", "value")))
    page, result = page_of_check(researcher, "tv", lively)
    assert result["ads"][0]["empathy_probability"] is None
    assert "thumbnails" not in {*result["ads"][0], *mute}
    for words in ("2 shots", "It is silent.", "judges the video as a whole", "data:image/jpeg"):
        assert words in page


def test_an_export_starts_no_network_on_videos(tv, adjury, tmp_path):
    adjury("export", "tv", "--features", "--out", tmp_path / "out")
    stored = set(StoredFeatures.objects.values_list("set_name", flat=True))
    assert "plain" in stored
    assert "video" not in stored


@pytest.mark.usefixtures("hiss_labels")
def test_real_ads_go_through_import_features_and_ad_check(adjury, shared_data):
    folder = shared_data / "ads-video"
    adjury("train", "hiss", *QUICK_RECIPE)
    imported = adjury("import_ads", folder, "--manifest", folder / "manifest.csv")["ads"]
    measured = adjury("features", folder, "--set=video-classic")["ads"]
    checked = adjury("score", folder, "--model=hiss")["ads"]

    assert len(imported) == 9
    for ad, its, check in zip(imported, measured, checked, strict=True):
        assert np.isfinite(list(its["features"].values())).all()
        assert its["features"]["duration.seconds"] == pytest.approx(ad["duration"], abs=0.15)
        assert len(check["picture"]["shots"]) == its["features"]["shots"] + 1 > 1
        assert any(second["quality"] is not None for second in check["timeline"])
