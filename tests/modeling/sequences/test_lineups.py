from itertools import pairwise

import pytest
from django.core.management import CommandError
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from modeling.sequences.models import Lineup
from studies.models import Ad
from tests.support.planted import write_labels
from tests.support.sounds import voice_like, write_sound
from tests.support.tables import rows_in

KEYS = [f"ad{number}" for number in range(6)]


@pytest.fixture
def _ads(transactional_db, adjury, tmp_path):
    """Six of a second each, the later the better. The last two are one advertiser's."""
    files = (write_sound(tmp_path / f"{key}.wav", voice_like(n)) for n, key in enumerate(KEYS))
    adjury("import_ads", *files)
    for key, advertiser, category in zip(KEYS, "ABCDEe", "xyzxyy", strict=True):
        Ad.objects.filter(key=key).update(advertiser=advertiser, category=category)
    labels = write_labels(tmp_path / "liked.csv", {key: n for n, key in enumerate(KEYS)})
    adjury("import_labels", labels, "--name=liked")


pytestmark = pytest.mark.usefixtures("_ads")


def test_the_best_ads_that_the_rules_allow_are_chosen(adjury):
    def built(*options):
        result = adjury("sequence", "ad0", "--labels=liked", "--smoothness=0", *options)
        assert "no sequence outcomes to learn from" in result["finding"]
        return [item["key"] for item in result["items"]]

    assert set(built("--count=3")) == {"ad0", "ad4", "ad5"}
    assert built("--length=3.2", "--slack=0.5") == ["ad0", "ad5", "ad3"]
    assert built("--length=3.2", "--slack=0.5", "--rivals=a, E") == ["ad0", "ad3", "ad5"]
    assert built("--pool=category=1") == ["ad0", "ad3"]


def test_bad_briefs_are_refused_with_their_cause(adjury):
    causes = {
        "--count=7": "the pools hold 6",
        "--count=1000": "runs from 2 to 100",
        "--length=nan": "runs from 1",
        "--length=60": "No order of these 6 candidates",
        "--pool=best=1": "needs a label set",
        "--pool=new=1": "no pool “new”",
        "--pool=similar=0": "one must be over 0",
        "--outcomes=none": "no sequence set",
        "--length=3 --rivals=A,Z": "advertiser “Z”",
        "--out=list.txt": "should end in",
    }
    for options, cause in causes.items():
        with pytest.raises(CommandError, match=cause):
            adjury("sequence", "ad0", *options.split())


def test_names_stay_text_in_the_page_and_the_exports(adjury, analyst, tmp_path):
    Ad.objects.filter(key="ad0").update(
        advertiser="=1+1<b>", title="a\r\n#EXTVLCOPT:x\u2028b", file_name="in/#x\nother.mp3"
    )
    files = tmp_path / "out.csv", tmp_path / "out.m3u"
    built = adjury("sequence", "ad0", "--count=2", *(f"--out={file}" for file in files))
    assert rows_in(files[0])[0]["advertiser"] == "'=1+1<b>"
    lines = files[1].read_text().splitlines()
    assert lines[2:4] == ["#EXTINF:1,=1+1<b> - a #EXTVLCOPT:x b", "./#x other.mp3"]
    assert len(lines) == 6
    assert "=1+1&lt;b&gt;" in analyst.get(built["url"]).text
    download = reverse("sequence-download", args=[Lineup.objects.get().pk, "m3u"])
    assert analyst.get(download).content == files[1].read_bytes()


def test_researchers_build_through_the_api_and_analysts_read(researcher, analyst, client):
    def post(who, **brief):
        return who.post(reverse("api-sequences"), brief, content_type="application/json")

    with jobs_in_foreground():
        url = post(researcher, first="ad1", length=4.2, slack=0.5, steps=100).json()["url"]
    items = analyst.get(url).json()["result"]["items"]
    assert len(items) == 4
    assert all(one["category"] != other["category"] for one, other in pairwise(items))
    assert "no ad with the key" in post(researcher, first="none").json()["detail"]
    assert post(analyst, first="ad1").status_code == 403
    assert analyst.get(reverse("sequence-new")).status_code == 403
    assert "4.2 s ad break" in analyst.get(reverse("admin:sequences_lineup_changelist")).text
    assert client.get(url).status_code == 401
