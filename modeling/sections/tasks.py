"""A task's leaderboard: accuracies, confusion matrices, and one classifier for each feature."""

from collections.abc import Sequence
from dataclasses import replace

from adjury.charts import Axis, Row, dots, heat_map
from labels.documents import as_json
from labels.models import LabelSet
from labels.reports import Section, parts
from labels.wording import listed, percent, sentences, span, with_interval
from modeling.learning.catalogue import AUTO, AUTO_UNBALANCED, ENSEMBLE, TASKS
from modeling.sections import name_of
from modeling.sections.task_words import design, finding, points, tenths
lazy from modeling.learning.tasks.contest import Standing
lazy from modeling.task_boards import TaskBoard

POSITION = 710
MOST_CHARTED = 30
NAMES = {AUTO: AUTO, AUTO_UNBALANCED: "auto, from all ads", ENSEMBLE: "The ensemble"}
COLUMNS = ["Learner", "Features", "Accuracy", "95% interval", "Lead (points)"]
METHOD = (
    "Intervals allow for the ads that the splits share. A lead is over logistic regression on "
    "{first}, split by split. The ensemble gives an ad to the classifier with the best out-of-fold "
    "accuracy on the training ads of its {kinds}. “auto” chooses among {sets} inside each split, "
    "and “auto, from all ads” also learns from those that balancing dropped."
)


def task_section(label_set: LabelSet, task: str, board: TaskBoard | str) -> Section:
    title = f"{task.capitalize()} task: {name_of(label_set)}"
    section = Section(f"task-{task}-{label_set.pk}", POSITION + list(TASKS).index(task), title)
    if isinstance(board, str):
        return replace(section, finding=board, data={"why_not": board})
    whole = [each for each in board.entries if not each.is_member]
    members = [each for each in board.entries if each.is_member]
    charts = [
        _accuracies(board, whole, "Our learners and the paper's ensemble"),
        _accuracies(board, members[:MOST_CHARTED], "One classifier for each feature"),
        *(_confusion(board, each) for each in whole if each.learner in (AUTO, ENSEMBLE)),
    ]
    kinds = " or its ".join(board.kinds)
    method = METHOD.format(first=board.sets[0], kinds=kinds, sets=listed(board.sets))
    body = [
        parts.side_by_side(charts),
        _table(whole),
        parts.folded(f"The ensemble's {len(members)} classifiers", _table(members)),
        parts.method(sentences(design(as_json(board)), method, *board.unavailable.values())),
    ]
    return replace(section, finding=finding(as_json(board)), parts=body, data=as_json(board))


def _name(entry: Standing) -> str:
    if entry.is_member:
        return f"{entry.features} ({entry.learner.removeprefix('linear-')})"
    return NAMES.get(entry.learner, f"{entry.learner} on {entry.features}")


def _accuracies(board: TaskBoard, entries: Sequence[Standing], title: str) -> str:
    rows = [
        Row(_name(each), a.value, a.low, a.high, "main" if a.low > board.chance else "muted")
        for each, a in ((each, each.accuracy) for each in entries)
    ]
    axis = Axis(f"Accuracy, where {percent(board.chance)} is guessing", percent=True)
    return parts.chart(dots(rows, title=title, x=axis, reference=board.chance), title)


def _confusion(board: TaskBoard, entry: Standing) -> str:
    classes = [" or ".join(map(str, ratings)) for ratings in TASKS[board.task]]
    title = f"Confusion matrix: {_name(entry).lower()}"
    svg = heat_map(
        [[round(ads / sum(row), 2) for ads in row] for row in entry.confusion],
        rows=classes,
        columns=classes,
        title=title,
        value=Axis("Share of the row's ads", percent=True, limits=(0, 1)),
        x_label="Predicted rating",
        y_label="True rating",
    )
    return parts.chart(svg, title)


def _table(entries: Sequence[Standing]) -> str:
    rows = [
        [
            *(each.learner, each.features, tenths(each.accuracy.value)),
            span(each.accuracy.low, each.accuracy.high, tenths),
            with_interval(each.lead, points),
        ]
        for each in entries
    ]
    return parts.table(COLUMNS, rows)
