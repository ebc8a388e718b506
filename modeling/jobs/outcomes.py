"""Too little data is a finding, to be put in a sentence. It does not fail a job.

Some imports are lazy: SciPy's statistics and scikit-learn are slow to load.
"""

from collections.abc import Callable
from typing import Any

from labels.models import LabelSet
from modeling.learning.targets import TooLittleData
from modeling.models import TrainedModel
lazy from modeling.differences import Differences, find_differences
lazy from modeling.leaderboards import Leaderboard, make_leaderboard
lazy from modeling.training import Trained, train


def differences_or_why_not(label_set: LabelSet, **options: Any) -> Differences | str:
    return or_why_not(find_differences, label_set, **options)


def trained_or_why_not(label_set: LabelSet, **options: Any) -> Trained | str:
    return or_why_not(train, label_set, **options)


def leaderboard_or_why_not(label_set: LabelSet, **options: Any) -> Leaderboard | str:
    return or_why_not(make_leaderboard, label_set, **options)


def saved(outcome: Trained | str) -> TrainedModel | str:
    return outcome if isinstance(outcome, str) else outcome.save()


def or_why_not[Outcome](work: Callable[..., Outcome], *args: Any, **options: Any) -> Outcome | str:
    try:
        return work(*args, **options)
    except TooLittleData as error:
        return str(error)
