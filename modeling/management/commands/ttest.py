from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from labels.models import LabelSet
from modeling.classes import GOOD_AND_BAD
from modeling.features.sets import FEATURE_SETS
from modeling.management.results import result_of
from modeling.queueing import queue_ttests

TESTS_SHOWN = 20
ROW = "{feature:<{width}}{g:>+8.2f}{g_low:>+9.2f} to {g_high:+.2f}{t:>9.2f}{p:>10.2g}{q:>10.2g}"


class Command(commands.Command):
    help = "Test each feature for a difference between two classes of a label set's ads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("labels", metavar="LABELS")
        parser.add_argument(
            "--features",
            default="",
            metavar="SET",
            help=f"one of {', '.join(FEATURE_SETS)} (default: plain, or annotations without files)",
        )
        parser.add_argument(
            "--between",
            nargs=2,
            default=GOOD_AND_BAD,
            metavar=("A", "B"),
            help="each is good, middle, bad or a category (default: good bad)",
        )

    def run(self, **options: Any) -> commands.Result:
        label_set = LabelSet.objects.named(options["labels"])
        return result_of(lambda: queue_ttests(label_set, options["features"], options["between"]))

    def describe(self, result: commands.Result) -> str:
        tests = result["tests"][:TESTS_SHOWN]
        width = max(len(test["feature"]) for test in tests)
        return "\n".join(
            [
                f"{result['labels']}{' (simulated)' * result['simulated']}: {result['finding']}",
                *result["notes"],
                f"\n{'feature':<{width}}{'g':>8}{'95% interval':>18}{'t':>9}{'p':>10}{'q':>10}",
                *(ROW.format(width=width, **test) for test in tests),
            ]
        )
