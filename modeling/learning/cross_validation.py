"""Nested, grouped cross-validation: a held-out ad has no say in the model that scores it."""

import time
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import FunctionTransformer
from threadpoolctl import threadpool_limits

from modeling.features.sets import SPECTROGRAM
from modeling.learning.auc import Auc, auc_gain, auc_with_interval
from modeling.learning.candidates import Candidate, Fitted, Trial, Trials, favoured
from modeling.learning.catalogue import CNNS
from modeling.learning.folds import assign_folds, require_enough
from modeling.learning.learner import Lesson
from modeling.learning.learners import LEARNERS
from modeling.learning.scaling import SoftScaler
from modeling.learning.targets import Targets, TooLittleData
from modeling.learning.tuning import Choice, Tuning
from studies.media.parallel import Progress, in_parallel, no_progress

FOLDS = 10


@dataclass
class CrossValidation:
    """One set of folds, on which any number of recipes can be compared."""

    targets: Targets
    seed: int = 0
    checkpoints: Path | None = None
    folds: np.ndarray = field(init=False)  # the fold in which each ad is held out

    def __post_init__(self) -> None:
        require_enough(self.targets)
        self.folds = assign_folds(self.targets, FOLDS, self.seed)

    @property
    def count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def overlap(self) -> float:
        """The folds' models share most of their ads, so their errors move together.

        This factor on a variance is Nadeau and Bengio's (2003) allowance for that.
        """
        return 1 + self.count / (self.count - 1)

    def trials(
        self,
        features: Mapping[str, np.ndarray],
        candidates: Sequence[Candidate],
        *,
        learn_from: np.ndarray | bool = True,
        progress: Progress = no_progress,
    ) -> Trials:
        """Each candidate in each fold. The middle ads are scored too, for calibration."""

        def hold_out(fold: int) -> dict[Candidate, Trial]:
            held_out = self.folds == fold
            fits = self.fits(features, candidates, ~held_out & learn_from)
            return {fit.candidate: fit.trial(features, held_out) for fit in fits}

        with without_solvers_warnings():
            if not _has_cnn(candidates):
                return [each for _, each in in_parallel(hold_out, range(self.count), progress)]
            trials = []  # One CNN fills every core, or the GPU.
            for fold in range(self.count):
                trials.append(hold_out(fold))
                progress(fold + 1, self.count)
            return trials

    def scores(self, trials: Trials, among: Sequence[Candidate] = ()) -> np.ndarray:
        scores = np.empty(len(self.targets))
        for fold, trial in enumerate(favoured(trials, among)):
            scores[self.folds == fold] = trial.scores
        return scores

    def auc(self, scores: np.ndarray) -> Auc:
        rows = self.targets.tested
        tested = self.targets[rows]
        return auc_with_interval(scores[rows], tested.good, tested.groups, inflation=self.overlap)

    def gain(self, scores: np.ndarray, over: np.ndarray) -> Auc:
        rows = self.targets.tested
        tested = self.targets[rows]
        return auc_gain(scores[rows], over[rows], tested.good, tested.groups, self.overlap)

    def final(self, features: Mapping[str, np.ndarray], candidates: Sequence[Candidate]) -> Fitted:
        """The same recipe once more, on all the ads."""
        # But for a CNN's, the matrices are so small that threads only get in each other's way.
        with without_solvers_warnings(), threadpool_limits(None if _has_cnn(candidates) else 1):
            fits = self.fits(features, candidates, np.ones(len(self.targets), bool))
            return max(fits, key=lambda fit: fit.choice.merit)

    def fits(
        self, features: Mapping[str, np.ndarray], candidates: Sequence[Candidate], rows: np.ndarray
    ) -> Iterator[Fitted]:
        """Each candidate, scaled, tuned and fitted on these rows alone."""
        targets = self.targets[rows]
        if not targets.has_both_classes:
            raise TooLittleData("A fold leaves no good or no bad ads to learn from.")
        tuning = Tuning.of(targets, self.seed)
        with config_context(assume_finite=True, skip_parameter_validation=True):
            for name, sharing in groupby(candidates, lambda candidate: candidate.features):
                # A CNN scales its spectrograms itself.
                scaler = FunctionTransformer() if name == SPECTROGRAM else SoftScaler()
                scaled = scaler.fit_transform(features[name][rows])
                for candidate in sharing:
                    start, learner = time.perf_counter(), LEARNERS[candidate.learner]
                    choice = Choice(learner.settings[0], 0)
                    if len(learner.settings) > 1:
                        choice = tuning.choose(learner, scaled)
                    lesson = Lesson(learner, scaled, targets, self.seed, self.checkpoints)
                    scorer = lesson.fit(choice.setting)
                    yield Fitted(candidate, choice, scaler, scorer, time.perf_counter() - start)


def _has_cnn(candidates: Sequence[Candidate]) -> bool:
    return any(candidate.learner in CNNS for candidate in candidates)


@contextmanager
def without_solvers_warnings() -> Iterator[None]:
    """Tuning tries poor settings on purpose, and the held-out ads show what comes of a fit."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", module=r"sklearn\.(feature_selection|decomposition)")
        yield
