import numpy as np
import pytest
from django.core.management import CommandError

from adjury.jobs.foreground import jobs_in_foreground
from labels.exports.splits import split_of, splits_of
from labels.models import LabelSet
from modeling.features.feature_set import heard
from modeling.similarity.duplicates import mark_duplicates
from studies.ads.editing import delete_ads
from studies.models import Ad, Media
from tests.support.checked import QUICK_RECIPE, SPOKEN_AD
from tests.support.planted import write_labels
from tests.support.sounds import write_sound
from tests.support.studies import draft

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_of_the_real_ads_only_the_beers_are_a_pair(adjury, shared_data, researcher):
    assert adjury("import_ads", shared_data / "ads-audio")["near_duplicates"] == []
    beers = adjury("import_ads", *shared_data.glob("ads-video/demo_*"), "--category=TV")
    assert beers["near_duplicates"] == [["demo_beer", "demo_beer15_old"]]

    page = researcher.get(Ad.objects.get(key="demo_beer").get_absolute_url())
    assert "demo_beer15_old</a>. They share a fold" in page.text
    study, warning = draft().get_absolute_url(), "compare them: demo_beer and demo_beer15_old."
    assert warning in researcher.get(study).text
    Ad.objects.filter(key="demo_beer").update(category="")
    assert warning not in researcher.get(study).text


def test_two_cuts_are_joined_by_the_whole_ad_and_a_shared_ending_joins_nothing(adjury, tmp_path):
    sound = heard(SPOKEN_AD, matched=False)
    other = heard(SPOKEN_AD.with_name("dawdle-rail.opus"), matched=False).samples[0]
    first, second = np.array_split(sound.samples[0], 2)
    ending = np.hstack([other, second[-3 * sound.rate :]])
    for name, wave in {"first.mp3": first / 4, "second.m4a": second, "other.wav": ending}.items():
        write_sound(tmp_path / "cuts" / name, wave, sound.rate)
    assert adjury("import_ads", tmp_path / "cuts")["near_duplicates"] == []
    assert adjury("import_ads", SPOKEN_AD)["near_duplicates"] == [
        ["first", SPOKEN_AD.stem, "second"]
    ]


def test_a_jingle_joins_nothing_and_a_deleted_ad_no_longer_does(adjury, tmp_path):
    sound = heard(SPOKEN_AD, matched=False)
    first, second = np.array_split(sound.samples[0], 2)
    write_sound(tmp_path / "jingle.wav", second[: 2 * sound.rate], sound.rate)
    assert adjury("import_ads", SPOKEN_AD, tmp_path / "jingle.wav")["near_duplicates"] == []

    for name, wave in {"first.wav": first, "second.wav": second}.items():
        adjury("import_ads", write_sound(tmp_path / name, wave, sound.rate))
    cuts = Media.objects.filter(ads__key__in=["first", "second"]).values("duplicate_group")
    assert cuts.distinct().count() == 1
    with jobs_in_foreground():
        delete_ads(Ad.objects.filter(key=SPOKEN_AD.stem))
    assert cuts.distinct().count() == 2


def test_copies_of_training_ads_are_no_new_ads_and_share_their_split(
    hiss_labels, adjury, planted, tmp_path
):
    copies = {f"copy-{key}": merit for key, merit in planted.merits.items()}
    for key in planted.merits:
        sound = heard(planted.folder / f"{key}.wav", matched=False)
        write_sound(tmp_path / "copies" / f"copy-{key}.wav", sound.samples / 2, sound.rate)
    adjury("train", "hiss", *QUICK_RECIPE)
    checked = adjury("score", tmp_path / "copies" / "copy-ad-000.wav", "--model=hiss")
    assert checked["ads"][0]["trained_on"]

    adjury("import_ads", tmp_path / "copies")
    adjury(
        "import_labels", write_labels(tmp_path / "all.csv", planted.merits | copies), "--name=all"
    )
    with pytest.raises(CommandError, match="already met 80 of the ads"):
        adjury("evaluate", "hiss", "all")
    splits = splits_of([LabelSet.objects.named("all")]).loc["all"]
    assert all(splits["split"][key] == splits["split"][f"copy-{key}"] for key in planted.merits)
    assert (splits["split"] != splits["group"].map(split_of)).any()


def test_a_lost_original_stays_unexamined_and_stops_nothing(adjury):
    lost = Media.objects.create(sha256="lost", original="originals/lost.wav", duration=1)
    adjury("import_ads", SPOKEN_AD)
    mark_duplicates(Media.objects.all())
    assert Media.objects.get(duplicate_group=None) == lost
