"""Label sets that would flatter a model, or that have nothing to teach it."""

import numpy as np
import pandas as pd
import pytest
from django.core.management import CommandError

from modeling.features.feature_set import heard
from modeling.models import TrainedModel
from tests.support.checked import QUICK_RECIPE, new_ad
from tests.support.planted import write_labels
from tests.support.sounds import write_sound


@pytest.mark.usefixtures("transactional_db")
def test_copies_in_other_formats_share_a_fold_and_earn_nothing(adjury, shared_data, tmp_path):
    clips, labels = sorted(shared_data.glob("speech-quality/audio/*"))[::12], {}
    for voice, value in enumerate(np.random.default_rng(0).random(30)):
        sound = heard(clips[voice], matched=False)
        for kind in ("wav", "flac", "mp3"):
            write_sound(tmp_path / "ads" / f"{voice}-{kind}.{kind}", sound.samples[0], sound.rate)
            labels[f"{voice}-{kind}"] = value
    adjury("import_ads", tmp_path / "ads")
    adjury("import_labels", write_labels(tmp_path / "random.csv", labels), "--name=random")

    assert adjury("train", "random", *QUICK_RECIPE)["auc_low"] < 0.5
    held_out = pd.DataFrame(TrainedModel.objects.get().held_out)
    assert held_out.groupby(held_out["ad"].str.split("-").str[0])["fold"].nunique().eq(1).all()


@pytest.mark.usefixtures("hiss_labels")
@pytest.mark.parametrize("is_sparse", [True, False])
def test_a_log_that_only_tells_campaign_size_gives_a_caution_and_no_advice(
    adjury, planted, tmp_path, is_sparse
):
    merits = pd.Series(planted.merits)
    log = pd.DataFrame({"plays": (2000 * 3**merits).astype(int)})
    log["long_clicks"] = (np.arange(40) % 13 == 0).astype(int) if is_sparse else 50
    log.to_csv(tmp_path / "log.csv", index_label="ad")
    adjury("import_plays", tmp_path / "log.csv", "--name=log")
    cautions = adjury("train", "log-lcr", *QUICK_RECIPE)["cautions"]
    checked = adjury("score", new_ad(tmp_path / "ad.wav"), "--model=log-lcr")

    assert any("small campaigns" in caution for caution in cautions) == is_sparse
    assert bool(checked["ads"][0]["advice"]) != is_sparse


@pytest.mark.usefixtures("hiss_labels")
def test_extra_labels_without_sound_are_refused(adjury, tmp_path):
    unheard = write_labels(tmp_path / "unheard.csv", {f"unheard-{n}": n for n in range(30)})
    adjury("import_labels", unheard, "--name=unheard")
    with pytest.raises(CommandError, match="No ad of unheard v1 has usable sound"):
        adjury("train", "hiss", "--also=unheard")
