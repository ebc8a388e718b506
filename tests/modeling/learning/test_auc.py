import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from modeling.learning.auc import auc_gain, auc_with_interval


def test_the_auc_agrees_with_scikit_learn_on_tied_scores():
    random = np.random.default_rng(0)
    good = random.random(80) < 0.4
    scores = random.integers(4, size=80) + good
    auc = auc_with_interval(scores, good, np.arange(80))
    assert auc.value == pytest.approx(roc_auc_score(good, scores))


@pytest.mark.parametrize(("groups", "size"), [(24, 1), (20, 5)])
def test_the_aucs_interval_covers_the_truth(groups, size):
    random, truth = np.random.default_rng(0), stats.norm.cdf(1 / np.sqrt(2))
    group = np.repeat(np.arange(groups), size)
    good, covered = group % 2 == 0, 0
    for _ in range(300):
        noise = 0.8 * random.standard_normal(groups)[group] + 0.6 * random.standard_normal(
            len(good)
        )
        auc = auc_with_interval(noise + good, good, group)
        covered += auc.low <= truth <= auc.high
    assert 0.92 <= covered / 300 < 1


def test_a_perfect_auc_on_few_ads_is_not_certain():
    auc = auc_with_interval(np.arange(16), np.arange(16) >= 8, np.arange(16))
    assert auc.value == auc.high == 1
    assert 0.5 < auc.low < 0.8
    assert auc_with_interval(np.arange(16), np.arange(16) >= 8, np.arange(16) // 4).low < 0.5


def test_a_gains_interval_covers_the_truth_and_gains_from_the_pairing():
    random, good = np.random.default_rng(0), np.arange(120) % 2 == 0
    truth = stats.norm.cdf(1.3 / np.sqrt(2)) - stats.norm.cdf(1 / np.sqrt(2))
    covered = clear = 0
    for _ in range(300):
        first, second = 0.95 * random.normal(size=120) + 0.312 * random.normal(size=(2, 120))
        gain = auc_gain(first + 1.3 * good, second + good, good, np.arange(120), 1)
        covered += gain.low <= truth <= gain.high
        clear += gain.low > 0
    assert 0.92 <= covered / 300 < 0.99
    assert clear > 240


@pytest.mark.parametrize("sizes", [[100] + [2] * 50, [25] * 6, [80, 40, 20] + [1] * 60])
def test_a_few_large_advertisers_seldom_make_noise_beat_chance(sizes):
    random, groups = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    beating = 0
    for _ in range(400):
        own, shared = random.normal(size=(2, len(groups))), random.normal(size=(2, len(sizes)))
        scores, merits = own + shared[:, groups]
        beating += auc_with_interval(scores, merits > np.median(merits), groups).low > 0.5
    assert beating / 400 < 0.045
