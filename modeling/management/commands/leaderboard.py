from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from labels.models import LabelSet
from labels.wording import number, span
from modeling.learning.catalogue import TASKS
from modeling.management.results import result_of
from modeling.queueing import queue_leaderboard
from modeling.sections.task_words import design, finding, points, tenths

HEADING = (
    f"{'learner':<17}{'features':<16}{'AUC':>6}{'95% interval':>15}"
    f"{'accuracy':>10}{'precision':>10}{'recall':>8}{'F1':>6}{'train s':>9}"
)
ROW = (
    "{learner:<17}{features:<16}{auc[value]:>6.3f}{auc[low]:>7.2f} to {auc[high]:.2f}"
    "{decisions[accuracy]:>10.0%}{decisions[precision]:>10.0%}{decisions[recall]:>8.0%}"
    "{decisions[f1]:>6.2f}{training_seconds:>9.2f}"
)
TASK_ROW = "{:<17}{:<20}{:>9}{:>17}{:>7}{:>17}"


class Command(commands.Command):
    help = "Cross-validate every learner on every feature set, on the same folds."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("labels", metavar="LABELS")
        repeated: dict[str, Any] = {"action": "append", "default": []}
        parser.add_argument("--model", help="only these; by default all but the CNNs", **repeated)
        parser.add_argument("--features", metavar="SET", help="only these", **repeated)
        parser.add_argument(
            "--task",
            default="",
            help=f"predict a rating in balanced classes ({', '.join(TASKS)}), with a classifier "
            "for each feature and their ensemble; --model then adds learners",
        )
        parser.add_argument("--seed", type=int, default=0)

    def run(self, **options: Any) -> commands.Result:
        label_set = LabelSet.objects.named(options["labels"])
        choices = options["model"], options["features"], options["seed"], options["task"]
        return result_of(lambda: queue_leaderboard(label_set, *choices))

    def describe(self, result: commands.Result) -> str:
        if "task" in result:
            return _task_in_words(result)
        summary = (
            f"{result['labels']}{' (simulated)' * result['simulated']}: {result['n_good']:,} good "
            f"and {result['n_bad']:,} bad ads, held out in {result['folds']} folds. Category and "
            f"duration alone give an AUC of {number(result['baseline']['value'], 3)}.\n"
        )
        rows = map(ROW.format_map, result["entries"])
        return "\n".join([summary, HEADING, *rows, *result["unavailable"].values()])


def _task_in_words(board: commands.Result) -> str:
    heading = TASK_ROW.format("learner", "features", "accuracy", "95% interval", "lead", "paired")
    rows = [
        TASK_ROW.format(
            "  " * each["is_member"] + each["learner"],
            each["features"],
            *(
                cell
                for figure, write in [(each["accuracy"], tenths), (each["lead"], points)]
                for cell in (write(figure["value"]), span(figure["low"], figure["high"], write))
            ),
        )
        for each in sorted(board["entries"], key=lambda each: each["is_member"])
    ]
    summary = f"{board['labels']}{' (simulated)' * board['simulated']}: {finding(board)}"
    notes = ["Indented rows are the ensemble's members.", *board["unavailable"].values()]
    return "\n".join([summary, design(board), "", heading, *rows, "", *notes])
