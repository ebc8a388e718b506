from collections import Counter

import mlcroissant
import pytest

from labels.exports.splits import SHARES, split_of
from studies.ads.importing import import_ads
from studies.models import Ad
from tests.support.sounds import voice_like, write_sound
from tests.support.studies import make_ad
from tests.support.tables import rows_in, saved


def values(numbers):
    return "ad,value,group\n" + "".join(f"a{n},{n},brand {n % 25}\n" for n in numbers)


@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
def test_mlcroissant_validates_and_loads_a_label_set(adjury, db, tmp_path, format):
    adjury("import_labels", saved(tmp_path, values(range(5))), "--name=may")
    adjury("export", "may", "--out", tmp_path, "--bundle", "--format", format)
    dataset = mlcroissant.Dataset(tmp_path / "croissant.json")
    assert dataset.metadata.issues.errors == set()
    assert [record["labels/value"] for record in dataset.records("labels")] == [0, 1, 2, 3, 4]


def test_a_studys_bundle_explains_itself(adjury, finished, tmp_path):
    adjury("export", finished.slug, "--out", tmp_path, "--bundle")
    dataset = mlcroissant.Dataset(tmp_path / "croissant.json")
    codebook = rows_in(tmp_path / "codebook.csv")
    for table in ("comparisons", "ratings", "participants", "labels", "ads"):
        rows = rows_in(tmp_path / f"{table}.csv")
        assert len(list(dataset.records(table))) == len(rows)
        explained = [row for row in codebook if row["table"] == table and not row["question"]]
        assert [row["column"] for row in explained] == list(rows[0])
    [empathy] = [row["meaning"] for row in codebook if row["question"] == "empathy"]
    assert empathy.startswith("How much empathy did you feel with this ad? (1 = None; 2 = A little")
    assert "These data are simulated" in (tmp_path / "README.md").read_text()
    assert "consented_at" not in rows_in(tmp_path / "participants.csv")[0]


def test_a_group_keeps_its_side_from_version_to_version(adjury, db, tmp_path):
    sides = set()
    for numbers in (range(60), range(200, 10, -1)):
        adjury("import_labels", saved(tmp_path, values(numbers)), "--name=may")
        adjury("export", "may", "--out", tmp_path, "--bundle")
        sides |= {(row["group"], row["split"]) for row in rows_in(tmp_path / "labels.csv")}
    assert len(sides) == 25
    assert {split for _, split in sides} == set(SHARES)


@pytest.fixture
def sides(adjury, db, tmp_path):
    """Each ad's split in a bundle, after importing the ads as a new version if any are given."""

    def sides(ads=(), name="may"):
        if ads:
            table = saved(tmp_path, "ad,value\n" + "".join(f"{ad},{len(ad)}\n" for ad in ads))
            adjury("import_labels", table, "--name=may")
        adjury("export", name, "--out", tmp_path / "out", "--bundle")
        return {row["ad"]: row["split"] for row in rows_in(tmp_path / "out/labels.csv")}

    return sides


def test_an_advertiser_that_is_named_after_the_labels_has_one_side(sides):
    ads = [f"a{number}" for number in range(20)]
    assert len(set(sides(ads).values())) > 1
    Ad.objects.update(advertiser="Acme")
    assert sides() == sides(ads) == dict.fromkeys(ads, "test")


def test_copies_of_a_file_share_a_side_that_lasts(sides):
    original = make_ad(key="original", advertiser="brand 3")
    make_ad(key="other", advertiser="Acme")
    make_ad(key="copy", advertiser="Acme")
    Ad.objects.filter(key="copy").update(media=original.media)
    together = dict.fromkeys(["original", "copy", "other"], "test")
    assert sides(together) == together
    assert sides(["original"]) == {"original": "test"} != {"original": split_of("brand 3")}


def test_a_copy_that_joins_two_sides_moves_nothing_out_of_train(sides):
    original = make_ad(key="original", advertiser="brand 3")
    make_ad(key="other", advertiser="Acme")
    first = sides(["original", "other"])
    make_ad(key="copy", advertiser="Acme")
    Ad.objects.filter(key="copy").update(media=original.media)
    assert set(sides(["original", "other", "copy"]).values()) == {"train"}
    assert sides(name="may@1") == first == {"original": "train", "other": "test"}


def test_splits_have_their_shares_and_never_change():
    splits = Counter(split_of(f"brand {number}") for number in range(10_000))
    assert {split: round(count / 100) for split, count in splits.items()} == pytest.approx(
        SHARES, abs=1
    )
    assert [split_of(name) for name in ("Acme", "ACME", "brand 3", "brand 5")] == [
        "test",
        "test",
        "train",
        "train",
    ]


def test_media_and_features_travel_with_the_labels(adjury, db, tmp_path):
    sounds = [write_sound(tmp_path / f"in/{n}.wav", voice_like(n, seconds=2)) for n in range(2)]
    import_ads(sounds)
    Ad.objects.filter(key="1").update(key="../up")
    table = saved(tmp_path, "ad,value\n0,1\n../up,2\nunheard,3\n")
    adjury("import_labels", table, "--name=may")
    adjury("export", "may", "--out", out := tmp_path / "out", "--media", "--features")

    files = {row["ad"]: row["file"] for row in rows_in(out / "ads.csv")}
    assert files["unheard"] == ""
    assert (out / files["../up"]).parent == out / "media"
    assert (out / files["../up"]).read_bytes() == sounds[1].read_bytes()
    sets = {path.stem.removeprefix("features-") for path in out.glob("features-*")}
    assert sets == {"plain", "acoustic", "empathy-mfcc", "empathy-rgb", "empathy-hybrid"}
    features = {row.pop("ad"): row for row in rows_in(out / "features-acoustic.csv")}
    [expected] = adjury("features", sounds[0], "--set=acoustic")["ads"]
    assert features.keys() == {"0", "../up"}
    assert {name: float(value) for name, value in features["0"].items()} == pytest.approx(
        expected["features"], rel=1e-4
    )
    assert mlcroissant.Dataset(out / "croissant.json").metadata.issues.errors == set()
