import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact, pearsonr

from labels.stats.pearson import pearson
from labels.stats.tails import highest, over_representation


def test_pearson_is_scipys_without_the_gaps():
    x, y = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], 500).T
    r, expected = pearson([*x, np.nan], [*y, 9]), pearsonr(x, y)

    assert (r.value, r.n) == (pytest.approx(expected.statistic), 500)
    assert (r.low, r.high) == pytest.approx(expected.confidence_interval(), abs=0.01)
    assert pearson(np.ones(500), y) is None


def test_its_interval_holds_where_a_few_ads_are_both_rare_and_noisy():
    rng, ours, textbook = np.random.default_rng(0), [], []
    for _ in range(300):
        rare = 1.0 * (rng.random(400) < 0.1)
        values = rng.normal(size=400) * (1 + 3 * rare)
        ours.append(pearson(rare, values).excludes(0))
        textbook.append(pearsonr(rare, values).pvalue < 0.05)
    assert np.mean(ours) < 0.09 < 0.25 < np.mean(textbook)


def test_equal_values_stay_together_at_an_end():
    values = pd.Series([5, 5, 4, 4, 4, 4, 1])
    assert [highest(values, about).sum() for about in (1, 3, 5)] == [2, 2, 6]


def test_a_ratio_is_of_shares_and_its_test_is_fishers():
    has = pd.DataFrame({"soda": np.arange(100) < 20})
    among = pd.Series(np.isin(np.arange(100), range(14, 24)))
    soda = over_representation(has, among).loc["soda"]

    assert (soda.found, soda.ratio) == (6, pytest.approx(0.6 / 0.2))
    assert soda.p == pytest.approx(2 * fisher_exact([[6, 4], [14, 76]], "greater").pvalue)
    assert 1 < soda.low < soda.ratio < soda.high
