"""Features and labels whose truth is known."""

from dataclasses import replace

import numpy as np

from modeling.learning.candidates import pairings
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.fitting import fit_model
from modeling.learning.targets import BAD, GOOD, MIDDLE, Targets


def targets_of(values):
    """The ends are 30% each, and each ad is its own group."""
    low, high = np.quantile(values, [0.3, 0.7])
    classes = np.select([values > high, values < low], [GOOD, BAD], MIDDLE)
    ads = len(values)
    return Targets(classes, values, np.ones(ads), np.arange(ads), np.ones(ads, bool))


def planted(ads=100, features=60, effect=1.0, seed=0):
    """Noise, but that the first three features rise with merit."""
    random = np.random.default_rng(seed)
    merit = random.standard_normal(ads)
    values = random.standard_normal((ads, features), np.float32)
    values[:, :3] += effect * merit[:, None]
    return values, targets_of(merit)


def shuffled(targets, seed=0):
    order = np.random.default_rng(seed).permutation(len(targets))
    return replace(targets, classes=targets.classes[order], values=targets.values[order])


def fit(features, targets, learner="l1-logistic", name="set"):
    return fit_model(CrossValidation(targets), {name: features}, pairings([name], [learner]))
