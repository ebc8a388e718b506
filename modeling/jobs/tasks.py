from typing import Any

from adjury.jobs import Attempt
from labels.documents import as_json
from labels.models import LabelSet
from labels.reports import write_section
from modeling.jobs.outcomes import or_why_not
from modeling.jobs.studies import are_current
from modeling.sections.tasks import task_section
from modeling.task_boards import make_task_board


def rank(attempt: Attempt, label_set_id: int, task: str, **options: Any) -> None:
    label_set = LabelSet.objects.get(pk=label_set_id)
    board = or_why_not(make_task_board, label_set, task, progress=attempt.progress, **options)
    section, study = task_section(label_set, task, board), label_set.study
    with attempt.publishing():
        write_section(label_set, section)
        if study and are_current(study.pk, [label_set]):
            write_section(study, section)
        attempt.result = {"why_not": board} if isinstance(board, str) else as_json(board)
