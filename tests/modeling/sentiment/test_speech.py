"""Real recognisers on real sound."""

from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from modeling import demo
from modeling.features.sets import feature_set
from modeling.sentiment.activity import spoken_pieces
from modeling.sentiment.opinions import SPOTTING, opinion_in_sound, opinion_in_text
from modeling.sentiment.words import tokens
from studies.media.sound import Sound, read_sound
from tests.support.sounds import RATE, tone, write_sound

SOUP = Path(demo.__file__).with_name("ads") / "ladlewick-soup.opus"

pytestmark = pytest.mark.django_db(transaction=True)


def test_every_real_ad_gets_a_transcript_and_a_sentiment(adjury, shared_data):
    folder = shared_data / "ads-audio"
    expected = pd.read_csv(folder / "manifest.csv").set_index("file").machine_transcript
    result = adjury("sentiment", *(folder / name for name in expected.index))
    ads = {Path(ad["file"]).name: ad for ad in result["ads"]}

    assert set(ads) == set(expected.index)
    for name, ad in ads.items():
        assert SequenceMatcher(None, tokens(ad["transcript"]), tokens(expected[name])).ratio() > 0.5
        assert 0 <= ad["positive"] <= 1
        starts = [word["start"] for word in ad["words"]]
        assert starts == sorted(starts)
    assert sum(bool(ad["keywords"]) for ad in ads.values()) > len(ads) / 2
    beds = ads["uk_mattressman-imagine.mp3"]
    assert beds["positive"] > 0.9
    assert {"luxury", "comfortable", "great"} <= {hit["keyword"] for hit in beds["keywords"]}


def test_both_recognisers_find_a_keyword_at_the_same_time(shared_data):
    sound = read_sound(shared_data / "ads-audio/us_intuit.mp3")
    read, spotted = (
        next(hit for hit in opinion.hits if hit.term == "easier")
        for opinion in (opinion_in_sound(sound), opinion_in_sound(sound, method=SPOTTING))
    )
    assert spotted.start == pytest.approx(read.start, abs=0.3)
    assert min(read.confidence, spotted.confidence) > 0.8


def test_a_faint_voice_after_a_long_silence_keeps_its_times():
    sound = read_sound(SOUP)
    late = sound.with_samples(np.pad(sound.samples, [(0, 0), (40 * sound.rate, 0)]) / 100)
    [hit] = [hit for hit in opinion_in_sound(late).hits if hit.term == "warm"]
    assert 41 < hit.start < 44


def test_long_speech_is_cut_into_pieces_that_lose_none_of_it():
    sound = read_sound(SOUP)
    pieces = spoken_pieces(sound.with_samples(np.tile(sound.samples, 8)))
    assert max(piece.duration for piece in pieces) < 30.3
    [once] = spoken_pieces(sound)
    voice = sum(piece.seconds_of_voice for piece in pieces)
    assert voice == pytest.approx(8 * once.seconds_of_voice, rel=0.1)


@pytest.mark.parametrize("method", ["transcript", "spotting"])
def test_silence_noise_and_music_are_no_speech(adjury, tmp_path, shared_data, method):
    noise = np.random.default_rng(0).normal(0, 0.1, 5 * RATE)
    made = {"silence": noise * 0, "noise": noise, "hum": tone(100, 5), "click": noise[:4000]}
    files = [write_sound(tmp_path / f"{name}.wav", wave) for name, wave in made.items()]
    files += sorted(shared_data.glob("music-emotion/audio/classical_*"))[:3]
    ads = adjury("sentiment", *files, "--method", method)["ads"]
    assert [(ad["positive"], ad["keywords"], ad["transcript"]) for ad in ads] == [
        (None, [], "")
    ] * 7


def test_typed_words_are_judged_to_their_end():
    assert opinion_in_text("I loved it, such a catchy tune").positive > 0.9
    assert opinion_in_text("It was not funny at all").positive < 0.1
    assert opinion_in_text("Lovely. " * 250 + "Dreadful. " * 750).positive < 0.3


def test_the_speech_set_measures_a_real_ad_and_its_stretches(shared_data):
    speech = feature_set("speech")
    sound = read_sound(shared_data / "ads-audio/us_intuit.mp3")
    spans = [(0, sound.duration), (0, 5), (5, sound.duration)]
    rows = pd.DataFrame(speech.describe_spans(sound, spans), columns=speech.names)
    whole, first, last = (rows.iloc[at] * (b - a) / 60 for at, (a, b) in enumerate(spans))

    assert whole["script.words"] == pytest.approx(24, abs=2)
    assert whole["script.words"] == pytest.approx(first["script.words"] + last["script.words"])
    counts = whole[["script.questions", "script.direct_address", "script.calls_to_action"]]
    assert counts.round().tolist() == [0, 2, 2]
    assert [round(each["script.brand_mentions"]) for each in (first, last)] == [1, 1]


def test_an_ad_without_speech_has_even_sentiment_and_no_words():
    music = Sound(tone(seconds=2)[None].astype(np.float32), RATE)
    assert feature_set("speech").describe(music).tolist() == [0.5] + [0] * 7
