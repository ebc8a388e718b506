"""What a model owes to the sound, and to each kind of label: rivals on the very same folds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from modeling.learning.auc import Auc
from modeling.learning.candidates import Candidate
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.targets import TooLittleData
from studies.media.parallel import Progress, no_progress, step

BASELINE = Candidate("category and duration", "ridge")
MOST_CATEGORIES = 200


@dataclass(frozen=True)
class Rival:
    auc: Auc
    lead: Auc  # the model's AUC less this rival's


def baseline_scores(
    validation: CrossValidation, categories: Sequence[str], durations: Sequence[float | None]
) -> np.ndarray:
    """Held-out scores of a model that has heard nothing. An ad without a file has no duration."""
    commonest = [name for name, _ in Counter(categories).most_common(MOST_CATEGORIES)]
    # Whole seconds, as the milliseconds tell of the encoder and not of the ad.
    seconds = np.nan_to_num(np.log1p(np.array(durations, float).round()))
    facts = np.column_stack([seconds, np.array(categories)[:, None] == np.array(commonest)])
    judged = validation.targets.judged
    return validation.scores(
        validation.trials({BASELINE.features: facts}, [BASELINE], learn_from=judged)
    )


def single_source_scores(
    validation: CrossValidation,
    features: Mapping[str, np.ndarray],
    candidates: Sequence[Candidate],
    progress: Progress = no_progress,
) -> dict[str, np.ndarray]:
    """Held-out scores of the same recipe, taught by the target alone and by the extra labels."""
    judged, scores = validation.targets.judged, {}
    for number, (source, rows) in enumerate({"target": judged, "extra": ~judged}.items()):
        with suppress(TooLittleData):
            trials = validation.trials(
                features, candidates, learn_from=rows, progress=step(progress, number, 2)
            )
            scores[source] = validation.scores(trials)
    return scores


def rivals(
    validation: CrossValidation, scores: np.ndarray, others: Mapping[str, np.ndarray]
) -> dict[str, Rival]:
    return {
        name: Rival(validation.auc(theirs), validation.gain(scores, theirs))
        for name, theirs in others.items()
    }
