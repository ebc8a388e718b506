"""Certainty, the ceiling that it sets, and what a second kind of label adds."""

from dataclasses import fields, replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from modeling.learning.candidates import pairings
from modeling.learning.certainty import auc_ceiling, normal_scores, reliabilities
from modeling.learning.comparisons import baseline_scores, rivals
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.targets import Targets
from tests.support.arrays import fit, planted, targets_of


def test_values_are_ranked_within_their_scope_and_ties_stay_tied():
    scores = normal_scores(np.array([1, 2, 900, -5, -4, -4.0]), np.array(list("aaabbb")))
    assert scores[0] == scores[3] == pytest.approx(-scores[2])
    assert scores[4] == scores[5] > 0


@pytest.mark.parametrize("shrunk", [False, True])
def test_reliability_is_recovered_from_standard_errors(shrunk):
    random = np.random.default_rng(0)
    scopes, errors = np.arange(6000) % 2, np.full(6000, 0.7)
    truth = 1 / (1 + 0.7**2)
    values = random.normal(size=6000) + errors * random.normal(size=6000)
    if shrunk:
        values, errors = values * truth, errors * np.sqrt(truth)
    found = reliabilities(values + 50 * scopes, errors, scopes, shrunk=shrunk)
    assert found.mean() == pytest.approx(truth, abs=0.02)
    assert reliabilities(values, errors * np.nan, scopes, shrunk=shrunk) is None


@pytest.mark.parametrize("reliability", [0.1, 0.4, 0.8, 1])
def test_the_ceiling_is_what_knowing_the_truth_scores(reliability):
    worth, noise = np.random.default_rng(0).normal(size=(2, 50_000))
    labels = targets_of(np.sqrt(reliability) * worth + np.sqrt(1 - reliability) * noise)
    scored = roc_auc_score(labels.good[labels.extreme], worth[labels.extreme])
    assert auc_ceiling(reliability, 0.3, 0.3) == pytest.approx(scored, abs=0.01)


@pytest.mark.parametrize("learner", ["ridge", "logistic"])
def test_doubtful_labels_count_for_less(learner):
    features, targets = planted(ads=200, features=10)
    sure = np.arange(200) < 80
    contrary = replace(targets_of(np.where(sure, 1, -1) * targets.values), judged=sure)
    validation = CrossValidation(replace(contrary, weights=np.where(sure, 1, 0.02)))
    scores = validation.scores(validation.trials({"set": features}, pairings(["set"], [learner])))
    assert validation.auc(scores).value > 0.85


def with_extra_labels(sign):
    """Few noisy labels to predict, and many more of another kind, some on the very same ads."""
    features, merits = planted(ads=400, features=150, effect=0.6)
    noise = np.random.default_rng(5).normal(0, 0.3, 80)
    target = targets_of(merits.values[:80] + noise)
    extra = replace(targets_of(sign * merits.values), judged=np.zeros(400, bool))
    both = [
        np.concatenate([getattr(target, f.name), getattr(extra, f.name)]) for f in fields(Targets)
    ]
    return np.vstack([features[:80], features]), Targets(*both)


def test_each_kind_of_label_is_scored_on_the_same_folds_against_the_target():
    fitted = fit(*with_extra_labels(+1), "ridge")
    found = rivals(fitted.validation, fitted.scores, fitted.single_sources)

    assert (fitted.validation.folds[:80] == fitted.validation.folds[80:160]).all()
    assert found["target"].lead.value == pytest.approx(fitted.auc.value - found["target"].auc.value)
    assert found["target"].lead.value > 0.1
    assert found["extra"].auc.low > 0.5


def test_contrary_labels_are_learnt_from_but_not_scored_against():
    fitted = fit(*with_extra_labels(-1), "ridge")
    found = rivals(fitted.validation, fitted.scores, fitted.single_sources)
    assert found["extra"].auc.high < 0.5 < found["target"].auc.value


def test_the_baseline_knows_category_and_duration_and_nothing_else():
    _, targets = planted(ads=200)
    validation, alike = CrossValidation(targets), ["shops"] * 200
    by_category = np.where(targets.values > 0, "cars", "banks").tolist()
    by_duration = np.where(targets.values > 0, 15, 30)

    def auc(categories, durations):
        return validation.auc(baseline_scores(validation, categories, durations)).value

    assert auc(by_category, [30] * 200) == auc(alike, by_duration) == 1
    assert auc(alike, 30 + targets.values / 100) == pytest.approx(0.5)
