from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from labels.models import LabelSet
from modeling.features.sets import FEATURE_SETS
from modeling.learning.catalogue import AUTO, LEARNER_TITLES
from modeling.management.results import result_of
from modeling.queueing import queue_training
from modeling.sections.performance import auc_in_words


class Command(commands.Command):
    help = "Train a model to tell a label set's good ads from its bad ones, and cross-validate it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("labels", metavar="LABELS")
        parser.add_argument(
            "--also",
            action="append",
            default=[],
            metavar="LABELS",
            help="learn from these too; the AUC stays that of the first",
        )
        parser.add_argument("--model", default=AUTO, help=", ".join(LEARNER_TITLES))
        parser.add_argument("--name", default="", help="by default, that of the labels")
        parser.add_argument(
            "--features", default=AUTO, metavar="SET", help=", ".join([AUTO, *FEATURE_SETS])
        )
        parser.add_argument("--seed", type=int, default=0)

    def run(self, **options: Any) -> commands.Result:
        target, *also = map(LabelSet.objects.named, [options["labels"], *options["also"]])
        recipe = {key: options[key] for key in ("name", "features", "seed")}
        return result_of(
            lambda: queue_training(target, also=also, learner=options["model"], **recipe)
        )

    def describe(self, result: commands.Result) -> str:
        summary = (
            f"{result['name']} v{result['version']} ({result['learner']} on {result['features']}): "
            f"{auc_in_words(result)}, held out in {result['folds']} folds."
        )
        left_out = result["left_out"]
        unheard = (
            [f"Left out for want of usable sound or annotations: {left_out:,}."] if left_out else []
        )
        notes = [*unheard, *result["unavailable"].values(), *result["cautions"]]
        return "\n".join([summary, result["comparison"], *notes])
