"""With no way to download the speech encoder. test_install.py covers having no `deep` extra."""

import pytest

from tests.support.installation import Installation
from tests.support.planted import write_labels


@pytest.fixture
def offline(tmp_path, planted):
    environment = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    installation = Installation(tmp_path, ADJURY_AUTO_FEATURES="plain,embedding", **environment)
    installation.run("import_ads", planted.folder)
    installation.run(
        "import_labels", write_labels(tmp_path / "hiss.csv", planted.merits), "--name=hiss"
    )
    return installation


def test_auto_does_without_it_and_says_so_but_asking_for_it_fails(offline):
    trained = offline.run("train", "hiss")
    assert trained["features"] == "plain"
    assert trained["auc_low"] > 0.5
    assert "could not be reached" in trained["unavailable"]["embedding"]

    refused = offline.call("train", "hiss", "--features=embedding")
    assert refused.returncode != 0
    assert "needs openai/whisper-tiny" in refused.stderr
