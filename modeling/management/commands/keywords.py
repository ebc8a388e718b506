from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from labels.management.printing import aligned, blocks, paragraphs
from labels.wording import signed
from modeling.keyword_lists import findings
from modeling.keyword_lists.models import TrainedList


class Command(commands.Command):
    help = "Show a trained keyword list, or export it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        self.add_output_arguments(parser)

    def add_output_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--all", action="store_true", help="list every term")
        parser.add_argument(
            "--out",
            action="append",
            default=[],
            type=Path,
            metavar="FILE",
            help="write the terms as .csv, .xlsx, .jsonl or .parquet, or the chart as .svg",
        )

    def run(self, **options: Any) -> commands.Result:
        self.trained, self.whole = TrainedList.objects.named(options["name"]), options["all"]
        files = [str(findings.export(self.trained, path)) for path in options["out"]]
        return findings.as_json(self.trained) | {"files": files}

    def describe(self, result: commands.Result) -> str:
        terms = sorted(result["keywords"], key=lambda each: -each["weight"])
        rows = [[each["term"], signed(each["weight"]), f"{each['texts']:,}"] for each in terms]
        return blocks(
            "\n".join(paragraphs([f"{self.trained}: {result['finding']}", *result["notes"]])),
            aligned(findings.ROUND_COLUMNS, findings.round_rows(self.trained)),
            aligned(["Term", "Weight", "Texts"], rows, whole=self.whole),
            "\n".join(f"Wrote {file}" for file in result["files"]),
        )
