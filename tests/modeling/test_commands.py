import io

import numpy as np
import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from adjury.models import Job
from labels.models import LabelSet
from modeling.models import TrainedModel
from studies.models import Ad
from tests.support.planted import write_labels, write_planted_ads
from tests.support.sounds import RATE, tone, write_sound


def printed(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_features_measures_the_good_files_and_names_the_refused(tmp_path):
    good = write_sound(tmp_path / "tone.wav", tone(level=0.2))
    write_sound(tmp_path / "silent.wav", np.zeros(RATE))
    (tmp_path / "cut.wav").write_bytes(good.read_bytes()[:30_000])

    output = io.StringIO()
    with pytest.raises(CommandError, match=r"cut.wav: It is cut short.*\n.*silent.wav: It is sil"):
        call_command("features", tmp_path, stdout=output)
    file, name, value = output.getvalue().splitlines()[0].split("\t")
    assert (file, name) == (str(good), "tfd.mean_rms.mean")
    assert float(value) == pytest.approx(0.2 / np.sqrt(2), rel=0.01)


@pytest.mark.usefixtures("hiss_labels")
def test_a_trained_model_is_evaluated_on_new_ads(adjury, planted, tmp_path):
    trained = adjury("train", "hiss", "--model", "l1-logistic")
    assert 0.5 < trained["auc_low"] < trained["auc"] <= trained["auc_high"]
    assert adjury("train", "hiss", "--model", "l1-logistic")["version"] == 1
    held_out = pd.DataFrame(TrainedModel.objects.get().held_out)
    assert held_out.groupby(held_out.index // 2)["fold"].nunique().eq(1).all()

    new = write_planted_ads(tmp_path / "new", 30, first=100)
    with pytest.raises(CommandError, match="has already met 40 of the ads"):
        adjury("evaluate", "hiss", "hiss")
    adjury("import_ads", new.folder)
    both = write_labels(tmp_path / "both.csv", planted.merits | new.merits)
    adjury("import_labels", both, "--name", "both")
    evaluated = adjury("evaluate", "hiss", "both")
    assert evaluated["auc_low"] > 0.5
    assert evaluated["seen"] == 40
    assert evaluated["ads"] < 30
    assert evaluated["of_met_groups"] == 0

    TrainedModel.objects.update(weights=b"from another age")
    with pytest.raises(CommandError, match="cannot be used since an upgrade"):
        adjury("evaluate", "hiss", "both")


@pytest.mark.usefixtures("hiss_labels")
def test_evaluate_tells_new_ads_of_met_groups_from_those_of_new_groups(adjury, tmp_path):
    adjury("train", "hiss", "--model", "l1-logistic")
    new = write_planted_ads(tmp_path / "new", 30, first=100)
    adjury("import_ads", new.folder)
    adjury("import_labels", write_labels(tmp_path / "new.csv", new.merits), "--name", "new")
    ranked = sorted(new.merits, key=new.merits.get)

    Ad.objects.filter(key__in=ranked[:2] + ranked[-1:]).update(advertiser="BRAND 0")
    result = adjury("evaluate", "hiss", "new")
    assert (result["ads"], result["of_met_groups"]) == (18, 3)
    assert (result["unmet_groups"]["n_good"], result["unmet_groups"]["n_bad"]) == (8, 7)
    assert "On groups that it has not met: AUC" in printed("evaluate", "hiss", "new")

    Ad.objects.filter(key__in=ranked).update(advertiser="Brand 1")
    words = printed("evaluate", "hiss", "new")
    assert "groups that the model has met: 18 of 18" in words
    assert "too few ads from other groups" in words


@pytest.mark.usefixtures("hiss_labels")
def test_mistakes_are_named_and_leave_no_model(adjury, planted, tmp_path):
    few = write_labels(tmp_path / "few.csv", dict(list(planted.merits.items())[:10]))
    adjury("import_labels", few, "--name", "few")
    mistakes = {
        ("train", "hisss"): "no label set called “hisss”",
        ("train", "hiss", "--model=lstm"): "Choose from: auto, ridge",
        ("train", "hiss", "--model=cnn", "--features=plain"): "reads spectrograms",
        ("leaderboard", "hiss", "--model=lstm"): "no model “lstm”",
        ("leaderboard", "few"): "too few ads to train",
        ("train", "hiss", "--seed=-1"): "A seed is a whole number",
        ("train", "few"): "6 good and 6 bad ones with sound, and there are 3 and 3",
        ("ttest", "few"): "too few ads to compare",
        ("ttest", "hiss", "--features=rhythm"): "no feature set “rhythm”",
        ("score", planted.folder, "--model=hiss"): "no model called “hiss”",
    }
    for arguments, cause in mistakes.items():
        with pytest.raises(CommandError, match=cause):
            adjury(*arguments)
    assert not Job.objects.filter(state=Job.State.FAILED).exists()

    LabelSet.objects.filter(name="few").update(simulated=True)
    with pytest.raises(CommandError, match="Simulated labels cannot be mixed"):
        adjury("train", "hiss", "--also", "few")
    assert not TrainedModel.objects.exists()
