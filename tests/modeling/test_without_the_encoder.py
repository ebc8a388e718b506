"""With no way to download the speech encoder. test_install.py covers having no `deep` extra."""

import httpx
import pytest

from tests.support.checked import SPOKEN_AD
from tests.support.installation import Installation, wait_for
from tests.support.planted import write_labels


@pytest.fixture
def offline(tmp_path, planted):
    environment = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    installation = Installation(tmp_path, ADJURY_AUTO_FEATURES="plain,embedding", **environment)
    installation.run("import_ads", planted.folder)
    installation.run(
        "import_labels", write_labels(tmp_path / "hiss.csv", planted.merits), "--name=hiss"
    )
    yield installation
    installation.stop()


def test_auto_does_without_it_and_says_so_but_asking_for_it_fails(offline):
    trained = offline.run("train", "hiss")
    assert trained["features"] == "plain"
    assert trained["auc_low"] > 0.5
    assert "could not be reached" in trained["unavailable"]["embedding"]

    refused = offline.call("train", "hiss", "--features=embedding")
    assert refused.returncode != 0
    assert "needs openai/whisper-tiny" in refused.stderr


def test_an_ad_check_gives_its_chance_and_says_what_a_transcript_lacks(offline):
    offline.run("train", "hiss", "--features=plain")
    url = offline.serve()
    with httpx.Client(base_url=url, follow_redirects=True, timeout=60, trust_env=False) as http:
        http.get(offline.sign_in_link)
        http.get("/admin/ad-checks/")
        form = {"model": 1, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
        files = {"ads": (SPOKEN_AD.name, SPOKEN_AD.read_bytes())}
        check = http.post("/admin/ad-checks/", data=form, files=files).url
        wait_for(lambda: "needs openai/whisper-base" in http.get(check).text)
        assert "Its chance of being" in http.get(check).text
