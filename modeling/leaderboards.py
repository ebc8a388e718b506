"""Which features and which learner suit a label set best."""

from collections.abc import Sequence
from dataclasses import dataclass

from labels.models import LabelSet
from modeling.labelled_ads import labelled_ads
from modeling.learning.auc import Auc
from modeling.learning.comparisons import baseline_scores
from modeling.learning.leaderboard import Entry, leaderboard
from modeling.recipes import learners_to_rank, required, sets_to_rank
from modeling.sources import auto_sets
from modeling.training import resumable_validation
from studies.media.parallel import Progress, no_progress


@dataclass(frozen=True)
class Leaderboard:
    labels: str
    simulated: bool
    n_good: int
    n_bad: int
    folds: int
    entries: list[Entry]  # the best first
    baseline: Auc
    ceiling: float | None
    unavailable: dict[str, str]


def make_leaderboard(
    label_set: LabelSet,
    learners: Sequence[str] = (),
    features: Sequence[str] = (),
    seed: int = 0,
    progress: Progress = no_progress,
) -> Leaderboard:
    sets, unavailable = required(sets_to_rank(label_set, learners, features))
    ads = labelled_ads(label_set, sets)
    for_auto = [name for name in features or auto_sets(label_set) if name in ads.features]
    with resumable_validation(ads, seed, [label_set.pk, learners, features, seed]) as validation:
        entries = leaderboard(
            validation, ads.features, learners_to_rank(learners), for_auto, progress
        )
    baseline = baseline_scores(validation, ads.categories, ads.media_values("duration"))
    return Leaderboard(
        labels=str(label_set),
        simulated=label_set.simulated,
        n_good=int(ads.targets.good.sum()),
        n_bad=int(ads.targets.bad.sum()),
        folds=validation.count,
        entries=entries,
        baseline=validation.auc(baseline),
        ceiling=ads.ceiling,
        unavailable=unavailable,
    )
