from typing import Any

from adjury.jobs import Attempt
from labels.documents import as_json
from labels.models import LabelSet
from labels.reports import write_section
from modeling.jobs.outcomes import leaderboard_or_why_not, saved, trained_or_why_not
from modeling.sections.comparisons import comparison_in_words
from modeling.sections.leaderboard import leaderboard_section
from modeling.sections.models import models_section


def fit(attempt: Attempt, label_set_id: int, also_ids: list[int], options: dict[str, Any]) -> None:
    target, *also = (LabelSet.objects.get(pk=pk) for pk in [label_set_id, *also_ids])
    trained = trained_or_why_not(target, also=also, progress=attempt.progress, **options)
    with attempt.publishing():
        model = saved(trained)
        write_section(target, models_section({target: model}))
        if isinstance(model, str):
            attempt.result = {"why_not": model}
        else:
            attempt.result = model.as_json() | {"comparison": comparison_in_words(model)}


def rank(attempt: Attempt, label_set_id: int, **options: Any) -> None:
    label_set = LabelSet.objects.get(pk=label_set_id)
    board = leaderboard_or_why_not(label_set, progress=attempt.progress, **options)
    with attempt.publishing():
        write_section(label_set, leaderboard_section(board))
        attempt.result = {"why_not": board} if isinstance(board, str) else as_json(board)
