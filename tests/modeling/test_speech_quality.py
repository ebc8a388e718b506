"""Real recordings with real listeners' ratings, held out by the kind of damage done to them."""

import pandas as pd
import pytest


@pytest.mark.usefixtures("transactional_db")
def test_a_model_predicts_listeners_ratings_and_not_shuffled_ones(
    adjury, shared_data, tmp_path, settings
):
    settings.AUTO_FEATURES = ["plain", "acoustic", "embedding"]
    folder = shared_data / "speech-quality"
    shuffled = pd.read_csv(folder / "labels.csv")
    shuffled["mos"] = shuffled["mos"].sample(frac=1, random_state=0).to_numpy()
    shuffled.to_csv(tmp_path / "shuffled.csv", index=False)

    assert len(adjury("import_ads", folder / "audio")["ads"]) == 384
    for name, table in [("mos", folder / "labels.csv"), ("shuffled", tmp_path / "shuffled.csv")]:
        adjury("import_labels", table, "--name", name, "--column", "group=condition")

    trained = adjury("train", "mos")
    assert (trained["features"], trained["unavailable"]) == ("embedding", {})
    assert trained["auc"] >= 0.97
    chance = adjury("train", "shuffled", "--model=ridge")
    assert chance["auc"] == pytest.approx(0.5, abs=0.1)
    assert chance["auc_low"] < 0.5 < chance["auc_high"]
    assert "not clearly better than chance" in chance["cautions"][0]
