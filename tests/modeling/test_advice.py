from dataclasses import replace

import numpy as np
import pytest

from modeling.ad_check.advising import remarks
from modeling.advice import readings
from modeling.features.plain_words import MEASURES
from modeling.learning.advice import Pattern, find_patterns
from tests.support import arrays

ADS = 300
ONE_CATEGORY = np.zeros(ADS)


def targets_of(merits, groups=None, judged=True):
    targets = replace(arrays.targets_of(merits), judged=np.broadcast_to(judged, len(merits)))
    return targets if groups is None else replace(targets, groups=groups)


def plain_row(**values):
    values = {"speech_share": 80} | values
    return np.array([values.get(name.replace(".", "_"), 0) for name in MEASURES], np.float32)


def reading(**values):
    return {name: each.item() for name, each in readings(plain_row(**values)[None]).items()}


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_a_trend_gives_an_open_range_and_a_best_middle_a_closed_one(random):
    pace, noise, bass, other = random.normal([4, -40, 0, 0], 1, (ADS, 4)).T
    merits = -2 * abs(pace - 4) - (noise + 40) + bass + random.normal(0, 0.5, ADS)
    features = {"pace": pace, "noise": noise, "bass": bass, "other": other}

    found = {p.feature: p for p in find_patterns(features, targets_of(merits), ONE_CATEGORY)}

    assert found.keys() == {"pace", "noise", "bass"}
    assert 3 < found["pace"].low < 4 < found["pace"].high < 5
    assert (found["noise"].low, found["noise"].high) == (None, pytest.approx(-40, abs=0.2))
    assert (found["bass"].low, found["bass"].high) == (pytest.approx(0, abs=0.2), None)
    for each in found.values():
        assert (each.inside + each.outside, each.good_inside + each.good_outside) == (ADS, 90)


def test_a_gain_that_levels_off_is_not_a_best_middle(random):
    level = random.normal(size=ADS)
    merits = 3 * np.minimum(level, -0.3) + random.normal(0, 0.5, ADS)
    [found] = find_patterns({"level": level}, targets_of(merits), ONE_CATEGORY)
    assert found.high is None


def test_a_fault_that_few_ads_have_is_found_and_a_constant_is_not(random):
    clipping = np.where(random.random(ADS) < 0.15, random.uniform(1, 5, ADS), 0)
    merits = -3.0 * (clipping > 0) + random.normal(size=ADS)
    features = {"clipping": clipping, "constant": np.ones(ADS), "absent": np.full(ADS, np.nan)}
    [found] = find_patterns(features, targets_of(merits), ONE_CATEGORY)
    assert (found.feature, found.low, found.inside) == ("clipping", None, (clipping == 0).sum())


def test_what_only_tells_categories_apart_is_no_advice(random):
    categories = np.arange(ADS) % 3
    features = {"pace": categories + random.normal(0, 0.5, ADS)}
    targets = targets_of(categories + random.normal(0, 0.5, ADS))
    assert find_patterns(features, targets, ONE_CATEGORY)
    assert not find_patterns(features, targets, categories)


def test_alike_ads_of_a_few_advertisers_seldom_give_a_false_discovery(random):
    groups = np.arange(ADS) % 15

    def house_style():
        return random.normal(size=15)[groups] + random.normal(0, 0.5, ADS)

    as_grouped = as_independent = 0
    for _ in range(40):
        features, merits = {name: house_style() for name in "abcd"}, house_style()
        as_grouped += bool(find_patterns(features, targets_of(merits, groups), ONE_CATEGORY))
        as_independent += bool(find_patterns(features, targets_of(merits), ONE_CATEGORY))
    assert as_grouped <= 4
    assert as_independent > 20


def test_labels_that_are_only_learnt_from_give_no_advice(random):
    pace, judged = random.normal(size=ADS), np.arange(ADS) < 100
    merits = np.where(judged, random.normal(size=ADS), pace)
    assert find_patterns({"pace": pace}, targets_of(merits), ONE_CATEGORY)
    assert not find_patterns({"pace": pace}, targets_of(merits, judged=judged), ONE_CATEGORY)


def test_a_handful_of_ads_give_no_advice():
    pace = np.arange(8.0)
    assert not find_patterns({"pace": pace}, targets_of(pace), np.zeros(8))


def test_matched_loudness_reads_the_same_whatever_its_rounding_error():
    rows = np.array([plain_row(level_loudness=-23 + error) for error in (-0.002, 0.003)])
    assert readings(rows)["level.loudness"].tolist() == [-23, -23]


@pytest.mark.parametrize(
    ("pace", "change"), [(3.1, "faster speech"), (5.6, "slower speech"), (3.8, None), (4.6, None)]
)
def test_a_remark_says_which_way_the_better_ads_lie(pace, change):
    middle = Pattern("speech.pace", 3.8, 4.6, 0.01, 40, 22, 80, 14)
    [remark] = remarks([middle], reading(speech_pace=pace))
    assert remark.in_range == (change is None)
    assert (f"tend to have {change}" in remark.words) == (change is not None)
    assert "3.8 to 4.6 syllables a second" in remark.words
    assert "55% (22 of 40)" in remark.evidence


def test_an_ad_without_speech_gets_no_advice_on_its_voice():
    patterns = [Pattern(name, 4, None, 0.01, 40, 22, 80, 14) for name in MEASURES]
    said = {remark.feature for remark in remarks(patterns, reading(speech_share=2))}
    assert "tone.bass" in said
    assert said.isdisjoint({"speech.pace", "pitch.height", "background.music"})


def test_one_advertiser_with_half_of_the_ads_does_not_drown_a_clear_trend(random):
    merits, noise = random.normal(size=(2, ADS))
    groups = np.maximum(np.arange(ADS), ADS // 2)
    found = find_patterns({"bass": merits + noise}, targets_of(merits, groups), ONE_CATEGORY)
    assert [pattern.feature for pattern in found] == ["bass"]
