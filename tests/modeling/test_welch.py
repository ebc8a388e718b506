"""The t-tests' arithmetic, on arrays whose truth is known."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from modeling.learning.contrast import Contrast, fairest_contrast
from modeling.learning.targets import TooLittleData
from modeling.learning.welch import welch_tests

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def noise(ads, features, seed=0):
    return np.random.default_rng(seed).standard_normal((ads, features))


def contrast_of(first, groups=None, categories=None):
    ads = Contrast.unadjusted(np.arange(len(first)), first)
    return fairest_contrast(ads, ads.groups if groups is None else groups, categories)


def figures(values, *design):
    """Each of the tests' fields, as an array in the features' order."""
    tests = welch_tests(values, range(values.shape[1]), contrast_of(*design))
    tests.sort(key=lambda test: test.feature)
    return {field: np.array([vars(test)[field] for test in tests]) for field in vars(tests[0])}


def test_with_one_category_t_p_q_and_g_are_scipys_and_the_textbooks():
    first, values = np.arange(40) < 14, noise(40, 60)
    values[first] = 3 * values[first] + 1
    one, other = values[first], values[~first]
    expected = stats.ttest_ind(one, other, equal_var=False)
    pooled = np.sqrt((14 * one.var(axis=0) + 26 * other.var(axis=0)) / 38)
    g = (one.mean(axis=0) - other.mean(axis=0)) / pooled * (1 - 3 / (4 * 38 - 1))

    found = figures(values, first, None, np.full(40, "Food"))
    assert found["t"] == pytest.approx(expected.statistic)
    assert found["p"] == pytest.approx(expected.pvalue)
    assert found["q"] == pytest.approx(sm.stats.multipletests(expected.pvalue, method="fdr_bh")[1])
    assert found["g"] == pytest.approx(g)
    assert (found["n_good"][0], found["n_bad"][0]) == (14, 26)


def test_with_several_categories_t_is_that_of_a_regression_with_robust_errors():
    first, categories, values = np.arange(50) % 5 < 2, np.arange(50) // 18, noise(50, 1)
    design = np.column_stack([first, np.eye(3)[categories]])
    expected = sm.OLS(values, design).fit(cov_type="HC2").tvalues[0]
    assert figures(values, first, None, categories)["t"] == pytest.approx([expected])


def test_copies_of_an_advertisers_ad_add_no_certainty():
    first, values = np.arange(20) < 9, noise(20, 30)
    copies = np.repeat(np.arange(20), np.arange(20) % 7 + 1)
    once, copied = figures(values, first), figures(values[copies], first[copies], copies)
    for field in "t", "p", "g", "g_low":
        assert copied[field] == pytest.approx(once[field])


def test_a_feature_that_differs_only_by_category_is_no_discovery_and_a_real_one_is():
    categories = np.arange(120) // 60
    first = np.arange(120) % 6 < np.where(categories, 5, 1)
    values = noise(120, 2) + np.column_stack([3 * categories, 1.5 * first - 2 * categories])
    unadjusted, held = figures(values, first), figures(values, first, None, categories)
    assert (unadjusted["q"] <= 0.05).tolist() == [True, False]
    assert (held["q"] <= 0.05).tolist() == [False, True]
    assert held["g_low"][1] < 1.5 < held["g_high"][1]


def designs():
    """The first class, the groups and the categories of ads."""
    random, ads = np.random.default_rng(5), np.arange(60)
    uneven = np.repeat(np.arange(20), random.integers(1, 12, 20))
    scattered = random.integers(4, size=len(uneven))
    return {
        "lopsided categories": (random.random(60) < 0.1 + 0.2 * (ads % 5), ads, ads % 5),
        "small categories": (ads // 20 <= ads % 2, ads, ads % 20),
        "advertisers in one class": (uneven % 2 == 0, uneven, scattered),
        "advertisers in both": (
            random.random(len(uneven)) < 0.2 + 0.6 * (uneven % 2),
            uneven,
            scattered,
        ),
        "one giant advertiser": (ads < 40, np.maximum(ads, 29), ads % 5),
        "three advertisers": (random.random(60) < 0.2 + 0.3 * (ads % 3), ads % 3, 0 * ads),
    }


@pytest.mark.parametrize("name", designs())
def test_false_positives_are_as_rare_as_p_says(name):
    first, groups, categories = design = designs()[name]
    own, of_group, of_category = (noise(len(first), 20_000, seed) for seed in range(3))
    spread = np.where(first, 1, 2)[:, None]
    values = spread * 0.5 * own + of_group[groups] + 2 * of_category[categories]
    p, unadjusted = figures(values, *design)["p"], figures(values, first)["p"]
    rates = [np.mean(p < 0.05), np.mean(p < 0.001), np.mean(unadjusted < 0.05)]
    print(f"{name}: {rates[0]:.1%} at 5%, {rates[1]:.2%} at 0.1%, and {rates[2]:.1%} unadjusted")
    assert 0.025 < rates[0] < 0.06
    assert rates[1] < 0.002


@pytest.mark.parametrize("effect", [0, 0.8, 2])
@pytest.mark.parametrize("ads", [12, 100])
def test_the_interval_covers_the_true_effect_and_agrees_with_p(effect, ads):
    first, categories = np.arange(ads) % 2 == 0, np.arange(ads) // 6
    values = noise(ads, 4000) + (effect * first + categories)[:, None]
    found = figures(values, first, None, categories)
    assert 0.94 < np.mean((found["g_low"] < effect) & (effect < found["g_high"])) < 0.97
    assert found["g"].mean() == pytest.approx(effect, abs=0.03)
    excludes_zero = found["g_low"] * found["g_high"] > 0
    assert np.mean(excludes_zero == (found["p"] < 0.05)) > 0.98


def test_planted_features_come_first_and_noise_rarely_gives_any_discovery():
    first = np.arange(60) < 30
    values = noise(60, 1000)
    values[first, :3] += 2
    tests = welch_tests(values, range(1000), contrast_of(first))
    assert {test.feature for test in tests[:3]} == {0, 1, 2}
    assert all(test.is_discovery for test in tests[:3])
    assert sum(figures(noise(60, 200, seed), first)["q"].min() <= 0.05 for seed in range(100)) <= 10


def test_a_feature_without_spread_is_no_discovery_and_spoils_no_other():
    first, categories = np.arange(30) % 2 == 0, np.arange(30) // 7
    values = np.column_stack(
        [noise(30, 1)[:, 0] + 3 * first, 0 * first, np.full(30, -80.1), categories / 3]
    )
    found = figures(values, first, None, categories)
    assert found["q"][0] < 0.001
    assert (found["p"][1:].tolist(), found["g"][1:].tolist()) == ([1] * 3, [0] * 3)


def test_an_ad_sits_out_only_the_features_that_it_lacks():
    first, values = np.arange(20) % 2 == 0, noise(20, 3)
    values[:4, 1] = values[:12, 2] = np.nan
    found = figures(values, first)
    assert (found["feature"].tolist(), found["n_good"].tolist()) == ([0, 1], [10, 8])
    assert found["t"][1] == pytest.approx(figures(values[4:, :2], first[4:])["t"][1])


def test_a_single_advertisers_ads_get_the_usual_test():
    first, values = np.arange(20) < 8, noise(20, 5)
    assert figures(values, first, np.zeros(20))["p"] == pytest.approx(figures(values, first)["p"])


def test_two_advertisers_in_a_class_each_prove_nothing():
    first = np.arange(40) < 20
    with pytest.raises(TooLittleData, match="too few advertisers"):
        contrast_of(first, first.astype(int))


def test_category_is_held_only_where_enough_ads_share_one():
    first = np.arange(24) % 2 == 0
    partly = contrast_of(first, None, np.where(np.arange(24) < 20, 0, np.arange(24)))
    assert (partly.category_held, partly.counts) == (True, (10, 10))
    not_at_all = contrast_of(first, None, first)
    assert (not_at_all.category_held, not_at_all.counts) == (False, (12, 12))
