import numpy as np
import pandas as pd
import pytest
from django.core.management import CommandError
from django.urls import reverse

from adjury.errors import InputError
from adjury.jobs.foreground import jobs_in_foreground
from modeling.learning.tasks import splits
from modeling.sequences.importing import import_sequences
from modeling.sequences.models import SequenceSet
from tests.support.studies import make_ad
from tests.support.tables import saved

LONG = "sequence,position,item,outcome\n"


@pytest.fixture(autouse=True)
def _one_round_of_splits(monkeypatch):
    monkeypatch.setattr(splits, "REPEATS", 1)


def rising_sequences(path, values, count, *, with_column):
    """Those do best that end higher than they begin, which only their order shows."""
    rng, keys = np.random.default_rng(0), list(values)
    rows = [
        [f"s{number}", position, key, values[order[-1]] - values[order[0]], values[key]]
        for number in range(count)
        for order in [rng.choice(keys, 4, replace=False)]
        for position, key in enumerate(order, 1)
    ]
    frame = pd.DataFrame(rows, columns=["Playlist", "Position", "Track", "Followers", "tempo"])
    frame.iloc[:, : 4 + with_column].sample(frac=1, random_state=0).to_csv(path, index=False)
    return path


def test_a_planted_order_is_learnt_and_then_followed(transactional_db, adjury, analyst, tmp_path):
    tempos = {f"t{number}": 60 + number for number in range(60)}
    table = rising_sequences(tmp_path / "past.csv", tempos, 200, with_column=True)
    learnt = adjury("import_sequences", table)
    accuracy = {(e["learner"], e["features"]): e["accuracy"]["value"] for e in learnt["entries"]}
    assert accuracy["ordinal-forest", "quarters"] > 0.6
    assert accuracy["ordinal-forest", "unordered"] < 0.35
    assert "tempo, quarter 4" in analyst.get(SequenceSet.objects.get().get_absolute_url()).text
    assert "past" in analyst.get(reverse("admin:sequences_sequenceset_changelist")).text

    built = adjury("sequence", "t10", "--outcomes=past", "--count=4", "--steps=200")
    assert tempos[built["items"][-1]["key"]] > 95
    assert "top two fifths of “Followers”" in built["finding"]
    assert "Predicted outcome" in analyst.get(built["url"]).text

    near = adjury("sequence", "t10", "--outcomes=past", "--pool=similar=1", "--candidates=3")
    assert {item["key"] for item in near["items"]} == {"t9", "t10", "t11"}


def test_items_without_columns_are_known_by_their_sound(hiss_labels, adjury, planted, tmp_path):
    table = rising_sequences(tmp_path / "past.csv", planted.merits, 100, with_column=False)
    assert adjury("import_sequences", table)["entries"][0]["accuracy"]["value"] > 0.35
    ranked = sorted(planted.merits, key=planted.merits.get)
    built = adjury("sequence", ranked[2], "--outcomes=past", "--count=4", "--steps=200")
    assert built["items"][-1]["key"] in ranked[20:]


def test_a_row_for_each_sequence_is_uploaded_and_orders_nothing(
    transactional_db, researcher, adjury, tmp_path
):
    rows = "".join(f"<b>{n},{n},{2 * n},{n}\n" for n in range(60))
    table = saved(tmp_path, f"playlist_name,energy,<i>plays,likes\n{rows}")

    def upload(**given):
        with table.open("rb") as file, jobs_in_foreground():
            return researcher.post(reverse("sequence-set-new"), {"table": file, **given})

    assert "Name the right one below." in upload().text
    page = researcher.get(upload(outcome="<i>plays", ignore="likes").url).text
    assert "right fifth of “&lt;i&gt;plays”" in page
    assert SequenceSet.objects.get().contents["columns"] == ["energy"]
    with pytest.raises(CommandError, match="cannot order items"):
        adjury("sequence", make_ad().key, "--outcomes=table")


def test_too_few_sequences_are_kept_and_give_no_figure(transactional_db, adjury, tmp_path):
    imported = adjury("import_sequences", saved(tmp_path, f"{LONG}a,1,x,3\na,2,y,3\n"))
    assert "0 of the 2 items have sound" in imported["finding"]
    with pytest.raises(CommandError, match="Nothing was learnt"):
        adjury("popularity", "table")


def test_only_columns_that_describe_items_are_features(db, tmp_path):
    text = "break,slot,ad,completion rate,bpm,likes\n"
    text += "a,10,x,80%,1,7\na,2,y,,2,7\nb,1,z,50%,3,9\nb,2,w,50%,4,9\nc,1,x,,1,7\n"
    imported = import_sequences(saved(tmp_path, text))
    assert imported.contents["orders"] == [["y", "x"], ["z", "w"]]
    assert imported.contents["columns"] == ["bpm"]
    assert len(imported.notes) == 2


def test_features_are_read_as_people_write_them(db, tmp_path):
    text = "playlist,followers,loudness,explicit,made\n"
    text += "a,1,−6.5,yes,2024-01-31\nb,2,−4,no,2024-02-01\n"
    assert import_sequences(saved(tmp_path, text)).contents["rows"] == [[-6.5, 1], [-4, 0]]
    text = f"{LONG}Night,1,x,3\nNIGHT,2,y,3\n"
    assert import_sequences(saved(tmp_path, text)).contents["orders"] == [["x", "y"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LONG}a,1,x,3\na,1,y,3\n", "row 3.*taken by another row"),
        (f"{LONG}a,1,x,3\na,2,y,4\n", "row 3.*differs"),
        (f"{LONG}a,1,x,3\na,2,,3\n", "row 3.*no value"),
        (f"{LONG}a,1,x,\n", "no values under"),
        ("sequence,code,outcome\na,1,3\na,2,3\n", "no column for “item”"),
        ("sequence,outcome\na,1\nb,2\n", "neither items nor columns"),
        ("sequence,outcome,bpm\na,1,1\nb,2,2\nc,3,fast\n", "row 4.*bpm"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(db, tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        import_sequences(saved(tmp_path, text))
    assert not SequenceSet.objects.exists()
