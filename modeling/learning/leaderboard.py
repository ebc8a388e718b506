"""Every feature set with every learner, on the same folds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from modeling.learning.auc import Auc
from modeling.learning.candidates import Candidate, Trials, favoured, pairings
from modeling.learning.catalogue import AUTO, CNNS, QUICK
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.performance import Decisions, decisions
from studies.media.parallel import Progress, no_progress, step


@dataclass(frozen=True)
class Entry:
    features: str
    learner: str
    auc: Auc
    decisions: Decisions
    training_seconds: float  # for one fold, with its tuning
    scoring_seconds: float  # for 1,000 ads


def leaderboard(
    validation: CrossValidation,
    features: Mapping[str, np.ndarray],
    learners: Sequence[str],
    auto_sets: Sequence[str],
    progress: Progress = no_progress,
) -> list[Entry]:
    """The best first. `auto` chooses among fits that are made anyway, so it costs no more."""
    listed = pairings(features, [name for name in learners if name != AUTO])
    for_auto = pairings(auto_sets, QUICK) if AUTO in learners else []
    needed = sorted({*listed, *for_auto})
    cnns = [each for each in needed if each.learner in CNNS]
    runs = list(filter(None, [[each for each in needed if each not in cnns], cnns]))

    trials: Trials = [{} for _ in range(validation.count)]
    for number, candidates in enumerate(runs):
        run = validation.trials(features, candidates, progress=step(progress, number, len(runs)))
        trials = [before | more for before, more in zip(trials, run, strict=True)]

    entries = [_entry(validation, trials, each, [each]) for each in listed]
    if for_auto:
        entries.append(_entry(validation, trials, Candidate(AUTO, AUTO), for_auto))
    return sorted(entries, key=lambda entry: -entry.auc.value)


def _entry(
    validation: CrossValidation, trials: Trials, name: Candidate, among: Sequence[Candidate]
) -> Entry:
    scores = validation.scores(trials, among)
    training = sum(fold[each].training_seconds for fold in trials for each in among)
    scoring = sum(trial.scoring_seconds for trial in favoured(trials, among))
    return Entry(
        *name,
        auc=validation.auc(scores),
        decisions=decisions(scores, validation.targets),
        training_seconds=training / len(trials),
        scoring_seconds=1000 * scoring / len(scores),
    )
