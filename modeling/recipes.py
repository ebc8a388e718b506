"""Which learners meet which feature sets. This module is light enough for the web process."""

from collections.abc import Iterable, Sequence

from adjury.errors import InputError
from labels.models import LabelSet
from modeling.extras import has_deep, require_deep
from modeling.features import annotations
from modeling.features.sets import FEATURE_SETS, SPECTROGRAM, check_set_name, stored_set
from modeling.learning.catalogue import AUTO, CNNS, LEARNER_TITLES, NETWORKS, QUICK, TASKS
from modeling.sources import (
    USUAL_SET,
    annotation_sets,
    auto_sets,
    from_files,
    goes_by_annotations,
    without_video,
)
lazy from modeling.features.feature_set import FeatureSet

ADVICE_SET = "plain"  # Whatever a model reads, its advice comes from these.
EMPATHY_SETS = [name for name in FEATURE_SETS if name.startswith("empathy")]
QUICK_SETS = ["plain", "acoustic", *EMPATHY_SETS]  # They need no download, and little time.


def check_unmixed(label_sets: Iterable[LabelSet]) -> None:
    if len({each.simulated for each in label_sets}) > 1:
        raise InputError("Simulated labels cannot be mixed with people's in one model.")


def check_available(label_set: LabelSet, name: str) -> str:
    if name in annotations.SETS and not annotation_sets(label_set):
        raise InputError(
            f"{label_set} has no annotations. They come from a study that asks about each ad with "
            "options or in writing, as the effectiveness template does."
        )
    return check_set_name(name)


def learners_to_train(learner: str) -> list[str]:
    if learner not in LEARNER_TITLES:
        raise InputError(
            f"There is no model “{learner}”. Choose from: {', '.join(LEARNER_TITLES)}."
        )
    if learner in NETWORKS:
        require_deep(f"“{learner}”")
    return list(QUICK) if learner == AUTO else [learner]


def sets_to_train(label_set: LabelSet, learner: str = AUTO, features: str = AUTO) -> list[str]:
    """For a quick learner `auto` is several sets, for each fold to choose from."""
    learners_to_train(learner)
    if learner in CNNS:
        if features != AUTO:
            raise InputError(f"“{learner}” reads spectrograms, and takes no feature set.")
        return [SPECTROGRAM]
    if features != AUTO:
        return [check_available(label_set, features)]
    if learner in (AUTO, *QUICK):
        return auto_sets(label_set)
    return [annotations.ANNOTATIONS if goes_by_annotations(label_set) else USUAL_SET]


def learners_to_rank(learners: Sequence[str]) -> list[str]:
    """By default, all that can run here but the CNNs."""
    for learner in learners:
        learners_to_train(learner)
    slow = CNNS if has_deep() else NETWORKS
    return list(dict.fromkeys(learners)) or [name for name in LEARNER_TITLES if name not in slow]


def sets_to_rank(
    label_set: LabelSet, learners: Sequence[str], features: Sequence[str]
) -> list[str]:
    learners = learners_to_rank(learners)
    usual = auto_sets(label_set)
    if without_video(from_files(usual)):
        usual += EMPATHY_SETS
    named = [check_available(label_set, name) for name in features or usual]
    tabular = named if set(learners) - set(CNNS) else []
    return list(dict.fromkeys(tabular + [SPECTROGRAM] * any(name in CNNS for name in learners)))


def sets_for_task(
    label_set: LabelSet, task: str, learners: Sequence[str], features: Sequence[str]
) -> list[str]:
    """As in the video paper, annotations stand beside whatever the files give."""
    if task not in TASKS:
        raise InputError(f"There is no task “{task}”. Choose from: {', '.join(TASKS)}.")
    for learner in learners:
        if learner in CNNS:
            raise InputError(f"A task trains over a hundred times, too many for “{learner}”.")
        learners_to_train(learner)
    named = features or [*annotation_sets(label_set), *auto_sets(label_set)]
    return [check_available(label_set, name) for name in dict.fromkeys(named)]


def usable(names: Iterable[str]) -> list[FeatureSet]:
    """Without those that lack their extra or their download."""
    return _loaded(names)[0]


def required(names: Iterable[str]) -> tuple[list[FeatureSet], dict[str, str]]:
    """The usable sets, of which there must be one, and why the others are not."""
    sets, unavailable = _loaded(names)
    if not sets:
        raise InputError(" ".join(unavailable.values()))
    return sets, unavailable


def _loaded(names: Iterable[str]) -> tuple[list[FeatureSet], dict[str, str]]:
    sets, unavailable = [], {}
    for features in map(stored_set, names):
        try:
            features.load()
            sets.append(features)
        except InputError as error:
            unavailable[features.name] = str(error)
    return sets, unavailable
