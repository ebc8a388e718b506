"""Every learner that reads features, through the one interface."""

import numpy as np
import pytest
import skops.io

from modeling.learning.candidates import pairings
from modeling.learning.catalogue import AUTO, CNNS, LEARNER_TITLES, QUICK
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.explanation import clusters, families
from modeling.learning.leaderboard import leaderboard
from modeling.learning.learners import LEARNERS
from modeling.learning.predictor import Predictor, UnreadableWeights
from tests.support.arrays import fit, planted, shuffled

ON_FEATURES = [name for name in LEARNERS if name not in CNNS]


def test_the_catalogue_names_every_learner():
    assert list(LEARNER_TITLES) == [AUTO, *LEARNERS]


@pytest.mark.parametrize("name", ON_FEATURES)
def test_each_finds_a_planted_effect_reads_back_and_finds_nothing_in_shuffled_labels(name):
    features, targets = planted(ads=80, features=12, effect=1.5)
    fitted = fit(features, targets, name)
    assert fitted.auc.value > 0.85

    loaded = Predictor.from_bytes(fitted.predictor.to_bytes())
    assert (loaded.scores(features) == fitted.predictor.scores(features)).all()

    validation = CrossValidation(shuffled(targets))
    trials = validation.trials({"set": features}, pairings(["set"], [name]))
    auc = validation.auc(validation.scores(trials))
    assert auc.low < 0.5 < auc.high


@pytest.mark.parametrize("name", [name for name in ON_FEATURES if name != "mlp-3"])
def test_each_copes_with_the_fewest_ads_and_with_constant_features(name):
    features, targets = planted(ads=20, features=6)
    for values in (features, np.zeros_like(features)):
        validation = CrossValidation(targets)
        final = validation.final({"set": values}, pairings(["set"], [name]))
        assert np.isfinite(final.trial({"set": values}, targets.judged).scores).all()


@pytest.mark.parametrize("name", ["ridge", "forest", "mlp-2"])
def test_a_seed_gives_the_same_scores_although_folds_run_side_by_side(name):
    features, targets = planted(ads=40, features=6)
    assert (fit(features, targets, name).scores == fit(features, targets, name).scores).all()


def test_weights_of_an_unknown_type_are_not_loaded():
    with pytest.raises(UnreadableWeights, match="Untrusted"):
        Predictor.from_bytes(skops.io.dumps([planted()[1], [], 1.0, 0.0]))


def test_l1_coefficients_fall_to_the_planted_family():
    features, targets = planted(ads=200)
    features[:, 0] *= -1
    names = [f"{'planted' if at < 3 else 'noise'}.{at}" for at in range(60)]
    first, second = families(fit(features, targets).predictor.scorer.coefficients, names)

    assert (first.name, first.features, first.used) == ("planted", 3, 3)
    assert first.towards_good > -first.towards_bad > 0
    assert second.used < 30


def test_clusters_of_the_last_hidden_layer_run_from_good_to_bad():
    features, targets = planted(ads=80, features=12, effect=2)
    validation = CrossValidation(targets)
    final = validation.final({"set": features}, pairings(["set"], ["mlp-2"]))
    hidden = final.scorer.model.last_hidden_layer(final.scaler.transform(features))
    found = clusters(hidden, targets, seed=0)

    assert hidden.shape == (80, 75)
    assert sum(each.ads for each in found) == 80
    assert targets.good[found[0].typical].all()
    assert targets.bad[found[-1].typical].all()


def test_a_leaderboard_ranks_every_pairing_and_its_auto_is_the_one_that_trains():
    telling, targets = planted()
    features = {"noise": planted(effect=0, seed=1)[0], "telling": telling}
    validation = CrossValidation(targets)
    entries = leaderboard(validation, features, [AUTO, "ridge", "knn"], list(features))

    assert len(entries) == 5
    assert [entry.features for entry in entries[-2:]] == ["noise", "noise"]
    assert all(entry.training_seconds > 0 < entry.scoring_seconds for entry in entries)
    alone = validation.scores(validation.trials(features, pairings(features, QUICK)))
    assert next(each.auc for each in entries if each.learner == AUTO) == validation.auc(alone)
