"""Folds, tuning and calibration on arrays whose truth is known."""

from dataclasses import replace

import numpy as np
import pytest

from labels.groups import linked_groups
from modeling.learning.candidates import pairings
from modeling.learning.catalogue import QUICK
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.fitting import fit_model
from modeling.learning.folds import assign_folds
from modeling.learning.performance import calibration_bins, decisions
from modeling.learning.targets import TooLittleData
from tests.support.arrays import fit, planted, targets_of


def test_ads_that_share_any_tie_share_a_group():
    groups = linked_groups([["a", 1], ["b", 2], ["a", 3], ["c", 3], ["d", 4]])
    assert groups[0] == groups[2] == groups[3]
    assert len(set(groups)) == 3


def test_folds_keep_groups_whole_and_classes_even():
    _, targets = planted(ads=600)
    groups = np.random.default_rng(0).zipf(1.2, 600) % 200
    groups = np.where(np.bincount(groups)[groups] > 30, np.arange(200, 800), groups)
    folds = assign_folds(replace(targets, groups=groups), 10, seed=0)

    assert all(len(set(folds[groups == group])) == 1 for group in groups)
    for members in (targets.good, targets.bad):
        assert np.bincount(folds[members]) == pytest.approx([18] * 10, abs=2)
    assert (folds != assign_folds(replace(targets, groups=groups), 10, seed=1)).any()


def test_knowing_the_advertiser_earns_nothing_unless_groups_are_ignored():
    features, targets = planted(ads=40, effect=0)
    rows = np.repeat(np.arange(40), 4)
    features = features[rows] + np.random.default_rng(1).normal(0, 0.1, (160, 60))

    grouped = fit(features, targets[rows])
    assert (np.ptp(grouped.validation.folds.reshape(40, 4), axis=1) == 0).all()
    assert grouped.auc.low < 0.5
    assert fit(features, replace(targets[rows], groups=np.arange(160))).auc.low > 0.9


def test_an_ad_has_no_say_in_the_model_that_scores_its_fold():
    features, targets = planted()
    before = fit(features, targets)
    changed = np.flatnonzero(targets.good)[0]
    features[changed], targets.values[changed] = -50, 9
    moved = fit(features, targets).scores != before.scores

    same_fold = before.validation.folds == before.validation.folds[changed]
    assert np.flatnonzero(moved & same_fold).tolist() == [changed]
    assert moved[~same_fold].all()


def test_each_fold_chooses_the_set_that_tells_and_choosing_among_noise_earns_nothing():
    telling, targets = planted(ads=150)
    noise = {f"noise {seed}": planted(150, effect=0, seed=seed)[0] for seed in range(1, 7)}
    features = noise | {"telling": telling}

    found = fit_model(CrossValidation(targets), features, pairings(list(features)[-3:], QUICK))
    assert found.chosen.features == "telling"
    assert found.auc.low > 0.8
    assert fit_model(CrossValidation(targets), noise, pairings(noise, ["ridge"])).auc.low < 0.5


def test_chances_are_calibrated_for_all_ads_and_not_only_the_extremes():
    predictor = fit(*planted(ads=400)).predictor
    features, new = planted(ads=5000, seed=1)
    bins = calibration_bins(predictor.chances(predictor.scores(features)), new)

    assert sum(each.ads for each in bins) == 5000
    assert bins[0].observed < 0.05 < 0.8 < bins[-1].observed
    assert [each.chance for each in bins] == pytest.approx([e.observed for e in bins], abs=0.08)


def test_decisions_count_only_the_good_and_the_bad():
    targets = targets_of(np.arange(10.0))
    found = decisions(np.array([1, 1, -1, 1, 1, 1, 1, 1, 1, 1]), targets)
    assert found.confusion == [[3, 0], [2, 1]]
    assert (found.accuracy, found.precision, found.recall) == (4 / 6, 3 / 5, 1)
    assert found.f1 == pytest.approx(0.75)


def test_too_few_ads_or_groups_give_no_figure():
    with pytest.raises(TooLittleData, match="6 good and 6 bad"):
        CrossValidation(planted(ads=16)[1])
    with pytest.raises(TooLittleData, match="too few advertisers"):
        CrossValidation(replace(planted()[1], groups=np.arange(100) % 3))
