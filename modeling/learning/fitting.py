"""Measure a recipe on held-out folds, and then follow it once more on all the ads."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from modeling.learning.auc import Auc
from modeling.learning.candidates import Candidate
from modeling.learning.comparisons import single_source_scores
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.predictor import Predictor, calibration
from studies.media.parallel import Progress, no_progress, step


@dataclass(frozen=True)
class Fit:
    validation: CrossValidation
    predictor: Predictor
    chosen: Candidate
    setting: float
    scores: np.ndarray  # each ad's, from the model that had not seen its fold
    chosen_scores: np.ndarray  # likewise, had every fold made the final model's choice
    single_sources: dict[str, np.ndarray]  # likewise, where there are extra labels
    seconds: float

    @property
    def auc(self) -> Auc:
        return self.validation.auc(self.scores)


def fit_model(
    validation: CrossValidation,
    features: Mapping[str, np.ndarray],
    candidates: Sequence[Candidate],
    progress: Progress = no_progress,
) -> Fit:
    start, targets = time.perf_counter(), validation.targets
    steps = 1 if targets.judged.all() else 2
    trials = validation.trials(features, candidates, progress=step(progress, 0, steps))
    scores, sources = validation.scores(trials), {}
    if not targets.judged.all():
        sources = single_source_scores(validation, features, candidates, step(progress, 1, steps))
    final = validation.final(features, candidates)
    # Other candidates' scores spread differently, and the extremes alone would be overconfident.
    own = validation.scores(trials, [final.candidate])
    calibrated = calibration(own[targets.judged], targets.good[targets.judged])
    return Fit(
        validation,
        Predictor(final.scaler, final.scorer, *calibrated),
        chosen=final.candidate,
        setting=final.choice.setting,
        scores=scores,
        chosen_scores=own,
        single_sources=sources,
        seconds=time.perf_counter() - start,
    )
