import os
import subprocess
import sys

import numpy as np
import pytest

from modeling.features.video.footage import watch
from modeling.features.video.reading import merged, read_screen
from modeling.features.video.word_statistics import word_statistics
from modeling.learning.scaling import SoftScaler
from tests.support.videos import scene, title, write_frames

ON_SCREEN = {
    "demo_beer.mp4": "THERE IS PARTY",
    "demo_beer15_old.mp4": "COPENHAGEN",
    "demo_mother15.mp4": "WHAT IT TAKES TO PROTECT",
    "uk_bensons-for-beds-2013.mp4": "£499",
    "uk_bioglan-red-krill.mp4": "All Bioglan products",
    "uk_moonpig-because-dads.mp4": "FREE CARD",
    "uk_southampton-boat-show-2016.mp4": "15 YEARS AND UNDER GO FREE",
    "uk_twix-tv-commercial.mp4": "Get a free tea",
    "us_starbucks_15s.avi": "SMALL-BATCH",
}


@pytest.mark.parametrize(("file", "words"), ON_SCREEN.items())
def test_text_is_read_from_the_ads_that_show_it(shared_data, file, words):
    pictures = list(watch(shared_data / "ads-video" / file).key_frames.pictures())
    # A few key frames keep this quick: the end card, and two in the first half.
    assert words in " ".join(read_screen([pictures[2], pictures[3], *pictures[-2:]]))


def test_titles_give_their_words_and_their_sentiment(adjury, tmp_path):
    files = [
        write_frames(tmp_path / "glad.mp4", title("A wonderful gift for you", 75), turned=90),
        write_frames(tmp_path / "grim.mp4", title("Terrible awful pain", 10)),
        write_frames(tmp_path / "none.mp4", scene(1, 10)),
    ]
    ads = adjury("features", *files, "--set=video")["ads"]
    assert [ad["text"] for ad in ads] == [["A wonderful gift for you"], ["Terrible awful pain"], []]
    assert [ad["features"]["word_count.words"] for ad in ads] == [5, 3, 0]
    positive = [ad["features"]["text_sentiment.positive"] for ad in ads]
    assert positive == pytest.approx([1, 0, 0.5], abs=0.1)

    glad, grim, none = ([v for k, v in ad["features"].items() if "look." in k] for ad in ads)
    assert np.corrcoef(glad, grim)[0, 1] > np.corrcoef(glad, none)[0, 1] + 0.2


def test_an_ad_for_beds_shows_people_and_a_bed(adjury, shared_data):
    file = shared_data / "ads-video/uk_bensons-for-beds-2013.mp4"
    [ad] = adjury("features", file, "--set=video")["ads"]
    shares = {name: value for name, value in ad["features"].items() if name.startswith("objects.")}
    assert (len(shares), sum(shares.values())) == (80, pytest.approx(1))
    assert min(shares["objects.person"], shares["objects.bed"]) > 0.1
    assert shares["objects.giraffe"] == 0


def test_scaling_makes_shares_the_same_as_ratios_to_the_training_ads_prior():
    counts = np.random.default_rng(0).poisson([9, 2, 0.3, 0.1], (60, 4))
    shares = counts / counts.sum(axis=1, keepdims=True)
    ratios = shares / (counts[:40].sum(axis=0) / counts[:40].sum())
    of_shares, of_ratios = (SoftScaler().fit(x[:40]).transform(x[40:]) for x in (shares, ratios))
    assert of_shares == pytest.approx(of_ratios)


def test_a_line_counts_once_in_its_fullest_reading():
    lines = merged(["STEEPED FOR", "OFF"], ["STEEPED FOR 20 HOURS", "Offer ends", "—"])
    assert merged(lines, ["STEEPED FOR 2O HOURS"]) == ["STEEPED FOR 20 HOURS", "OFF", "Offer ends"]


def test_word_statistics_stem_and_leave_out_stop_words_and_numbers():
    assert word_statistics(["It’s confusing. Confused?", "25 beds at beds.com"]) == {
        "text_length.letters": 37,
        "word_count.words": 7,
        "word_length.letters": 37 / 7,
        "sentence_length.words": 7 / 3,
        "meaningful_words.count": 3,
        "common_word.count": 2,
    }


def test_reading_downloads_nothing_and_leaves_openvinos_telemetry_off(tmp_path):
    code = """
import sys, numpy
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print(event, flush=True)
        raise OSError
sys.addaudithook(refuse)
from modeling.features.video.reading import read_screen
read_screen([numpy.zeros((90, 160, 3), "uint8")])
import openvino_telemetry
print(openvino_telemetry.Telemetry().consent)
"""
    bare = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}  # It is off in CI anyway.
    assert subprocess.check_output([sys.executable, "-c", code], env=bare, text=True) == "False\n"
