from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from labels.models import LabelSet
from modeling.management.results import result_of
from modeling.models import TrainedModel
from modeling.queueing import queue_evaluation
from modeling.sections.evaluation import groups_in_words, overall_in_words


class Command(commands.Command):
    help = "Test a trained model on those ads of a label set that it has not met."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("model", metavar="MODEL")
        parser.add_argument("labels", metavar="LABELS")

    def run(self, **options: Any) -> commands.Result:
        model = TrainedModel.objects.named(options["model"])
        label_set = LabelSet.objects.named(options["labels"])
        return result_of(lambda: queue_evaluation(model, label_set))

    def describe(self, result: commands.Result) -> str:
        return "\n".join([overall_in_words(result), *groups_in_words(result)])
