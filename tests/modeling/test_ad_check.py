import io
import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from labels.models import LabelSet
from modeling.ad_check.choices import usual_empathy_model, usual_model
from modeling.ad_check.scorer import scorer_of
from modeling.ad_check.stretches import seconds_of
from modeling.features.feature_set import heard
from modeling.models import AdCheck, TrainedModel
from studies.media.sound import Sound
from tests.support.checked import (
    CLEAN,
    HISSY,
    QUICK_RECIPE,
    new_ad,
    reversed_merits,
    spliced_ad,
    train_on,
    unrelated_merits,
)
from tests.support.planted import write_labels, write_planted_ads
from tests.support.sounds import RATE, tone, write_sound


@pytest.fixture
def score(hiss_labels, adjury):
    adjury("train", "hiss", *QUICK_RECIPE)
    return lambda *arguments: adjury("score", "--model=hiss", *arguments)


def test_new_ads_get_chances_and_places_that_follow_their_merit(score, planted, tmp_path):
    new = write_planted_ads(tmp_path / "new", 20, first=100)
    result = score(planted.folder / "ad-012.wav", new.folder)
    known, *ads = result["ads"]

    assert (result["top_share"], result["refused"]) == (0.3, [])
    assert [ad["file"] for ad in ads] == [str(new.folder / f"{key}.wav") for key in new.merits]
    assert np.corrcoef([ad["probability"] for ad in ads], list(new.merits.values()))[0, 1] > 0.7
    ranks = [ad["place"]["rank"] for ad in sorted(ads, key=lambda ad: -ad["probability"])]
    assert ranks == sorted(ranks)
    assert ranks[0] <= 12 < 29 <= ranks[-1]
    assert {(ad["trained_on"], ad["place"]["of"]) for ad in ads} == {(False, 41)}
    assert known["trained_on"]
    assert (known["place"]["category"], known["place"]["of"]) == ("Category 1", 10)
    assert not AdCheck.objects.exists()

    [placed] = score(new.folder / "ad-100.wav", "--category=category 2")["ads"]
    assert (placed["place"]["category"], placed["place"]["of"]) == ("Category 2", 11)
    scorer = scorer_of(TrainedModel.objects.get())
    alone = scorer.ear.features.describe(heard(new.folder / "ad-100.wav", matched=False))
    assert placed["probability"] == pytest.approx(scorer.chance(*scorer.predictor.scores([alone])))


def test_a_bad_stretch_dips_the_line_at_its_seconds(score, adjury, planted, tmp_path):
    ad = spliced_ad(tmp_path / "ad.wav", *[CLEAN] * 6, *[HISSY] * 3, *[CLEAN] * 5, None, None)
    assert "no empathy model" in score(ad)["no_empathy"]
    train_on(adjury, tmp_path, "empathy", reversed_merits(planted))

    [checked] = score(ad)["ads"]

    quality, empathy = ([s[line] for s in checked["timeline"]] for line in ("quality", "empathy"))
    assert [second["start"] for second in checked["timeline"]] == list(range(16))
    assert quality[14:] == empathy[14:] == [None, None]
    assert max(quality[6:9]) < checked["probability"] < min(quality[:5] + quality[10:14])
    assert min(empathy[6:9]) > checked["empathy_probability"] > max(empathy[:5] + empathy[10:14])


def test_stretches_keep_their_length_and_stay_out_of_silence():
    wave = np.concatenate([tone(seconds=5), np.zeros(RATE), tone(seconds=1.25)])
    stretches = [second.stretch for second in seconds_of(Sound(wave[None], RATE))]
    assert stretches == [(0, 3), (0, 3), (1, 4), (2, 5), (2, 5), None, (6, 7.25)]
    assert seconds_of(Sound(tone(seconds=0.4)[None], RATE)) == [(0, 0.4, (0, 0.4))]


def test_advice_names_the_hiss_unless_the_model_is_at_chance(score, adjury, planted, tmp_path):
    files = new_ad(tmp_path / "hissy.wav", HISSY), new_ad(tmp_path / "clean.wav")
    hissy, clean = score(*files)["ads"]
    assert any("a cleaner background" in remark["words"] for remark in hissy["advice"])
    assert "background.noise" in [remark["feature"] for remark in clean["strengths"]]

    TrainedModel.objects.update(auc_low=0.45)
    result = score(*files)
    assert "not clearly better than chance" in result["no_advice"]
    assert [ad["advice"] + ad["strengths"] for ad in result["ads"]] == [[], []]

    train_on(adjury, tmp_path, "luck", unrelated_merits(planted))
    assert TrainedModel.objects.named("luck").findings["advice"] == []


def test_good_files_are_scored_though_others_are_refused(score, tmp_path):
    good = new_ad(tmp_path / "in" / "good.wav", HISSY)
    write_sound(good.with_name("hush.wav"), np.zeros(RATE))
    for options, read in ([["--json"], json.loads], [[], str]):
        output = io.StringIO()
        with pytest.raises(CommandError, match=r"gone.mp3: There is no .*\n.*hush.wav: It is sil"):
            call_command("score", good.parent, "gone.mp3", "--model=hiss", *options, stdout=output)
        assert str(good) in str(read(output.getvalue()))
    assert "The chance of being in the top 30%, by hiss v1" in output.getvalue()
    assert "tend to have a cleaner background" in output.getvalue()


@pytest.mark.usefixtures("hiss_labels")
def test_the_share_is_that_of_the_labels(adjury, planted, tmp_path):
    best = sorted(planted.merits, key=planted.merits.get)[-16:]
    tied = write_labels(tmp_path / "tied.csv", planted.merits | dict.fromkeys(best, 2))
    adjury("import_labels", tied, "--name=tied")
    adjury("train", "tied", *QUICK_RECIPE)
    assert adjury("score", new_ad(tmp_path / "ad.wav"), "--model=tied")["top_share"] == 0.4


def test_the_usual_empathy_model_is_real_beside_a_real_one(score, adjury, planted, tmp_path):
    for name in ("radio-warmth", "empathy-quality", "made-up-empathy"):
        train_on(adjury, tmp_path, name, planted.merits)
    for name, question in {"radio-warmth": "empathy", "empathy-quality": "quality"}.items():
        LabelSet.objects.filter(name=name).update(provenance={"question": question})
    TrainedModel.objects.filter(name="made-up-empathy").update(simulated=True)
    ad = new_ad(tmp_path / "ad.wav")

    assert usual_model().name == "empathy-quality"
    assert usual_empathy_model(TrainedModel.objects.named("hiss")).name == "radio-warmth"
    with pytest.raises(CommandError, match="made-up-empathy v1 learnt from simulated labels"):
        score(ad, "--empathy-model=made-up-empathy")

    TrainedModel.objects.filter(name="radio-warmth").update(weights=b"from another age")
    assert "cannot be used since an upgrade" in score(ad)["no_empathy"]
    assert score(ad, "--empathy-model=hiss")["empathy_model"]["name"] == "hiss"


def test_mistakes_are_named(score, tmp_path):
    ad = new_ad(tmp_path / "ad.wav")
    with pytest.raises(CommandError, match="no model called “hisss”"):
        score(ad, "--model=hisss")
    with pytest.raises(CommandError, match=r"no category “Cars”. There are Category 0, "):
        score(ad, "--category=Cars")
    TrainedModel.objects.update(weights=b"from another age")
    with pytest.raises(CommandError, match="cannot be used since an upgrade"):
        score(ad)


def test_a_sound_unlike_every_labelled_ad_is_flagged(score, tmp_path):
    new = write_planted_ads(tmp_path / "new", 20, first=100)
    odd, *usual = score(write_sound(tmp_path / "tone.wav", tone()), new.folder)["ads"]
    assert len(odd["unfamiliar"]) >= 2
    assert sum(bool(ad["unfamiliar"]) for ad in usual) <= 1


def test_a_model_that_only_also_learnt_from_empathy_is_no_empathy_model(
    score, adjury, planted, tmp_path
):
    empathy = train_on(adjury, tmp_path, "empathy", reversed_merits(planted))
    adjury("train", "hiss", "--also=empathy", *QUICK_RECIPE)
    assert score(new_ad(tmp_path / "ad.wav"))["empathy_model"]["name"] == empathy["name"]


def test_a_model_of_annotations_is_never_the_usual_one_and_checks_nothing(score, tmp_path):
    TrainedModel.objects.update(findings={"features": "annotations"})
    assert usual_model() is None
    with pytest.raises(CommandError, match="hiss v1 reads what people said of an ad"):
        score(new_ad(tmp_path / "ad.wav"))
