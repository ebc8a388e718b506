"""On posteriors that are written out, so that the right answer is known."""

import string

import numpy as np
import pytest

from modeling.sentiment.keywords import KeywordList
from modeling.sentiment.spotting import Spotter
from modeling.sentiment.wav2vec import Posteriors
from modeling.sentiment.words import as_text

LETTERS = "_ '" + string.ascii_lowercase
LIST = KeywordList({"good": 2, "awful": -3, "phenomenal": 3, "battery life": 1, "cliché": -1})


def spot(frames, favour=0):
    """A frame is a letter, or the chances of several."""
    chances = np.full((len(frames), len(LETTERS)), 1e-9, np.float32)
    for at, frame in enumerate(frames):
        for letter, chance in (frame if isinstance(frame, dict) else {frame: 1}).items():
            chances[at, LETTERS.index(letter)] = chance
    spotter = Spotter(LIST.vocabulary, LETTERS, favour)
    words, clauses = spotter.search([Posteriors(np.log(chances), LETTERS, start=10)])
    return words, {hit.keyword: hit for hit in LIST.hits(clauses)}


def test_a_keyword_off_the_best_path_has_its_posterior_and_its_time():
    words, hits = spot([*"so____ ", {"w": 0.7, "g": 0.3}, *"oo_ood_"])
    assert as_text(words) == "so wood"
    assert hits["good"].confidence == pytest.approx(0.3, abs=1e-3)
    assert (words[hits["good"].first].start, words[hits["good"].last].end) == (10.14, 10.28)


def test_favour_raises_a_keywords_odds_for_each_letter():
    _, hits = spot([{"w": 0.99, "g": 0.01}, *"o_od"], favour=1)
    odds = np.exp(4) / 99
    assert hits["good"].confidence == pytest.approx(odds / (1 + odds), abs=1e-3)


def test_a_keyword_that_is_cut_in_two_or_misspelt_is_found():
    assert spot("aw ful")[1]["awful"].last == 1
    assert spot("fenomenal")[1]["phenomenal"].confidence > 0.5
    assert "cliché" in spot("cliche")[1]
    assert spot("god of the final animal")[1] == {}


def test_a_pause_ends_a_negation_and_a_phrase():
    assert set(spot("not go_od bat_tery life")[1]) == {"not good", "not battery life"}
    assert set(spot(f"no {'_' * 25}go_od bat_tery {'_' * 25}life")[1]) == {"good"}
