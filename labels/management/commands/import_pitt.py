from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from adjury import commands
from adjury.jobs.foreground import jobs_in_foreground
from labels.imports.pitt import import_pitt
from labels.imports.summaries import answers_in_words
from labels.wording import listed


class Command(commands.Command):
    help = "Make a finished study of the Pitt video ads' annotations, and analyse it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("folder", metavar="FOLDER", type=Path, help="with raw_result/ and cleaned_result/")
        add("--study", default="pitt", metavar="SLUG", help="default: pitt")
        add("--replace", action="store_true", help="delete the study's earlier answers")

    def run(self, **options: Any) -> commands.Result:
        with jobs_in_foreground():
            imported = import_pitt(options["folder"], options["study"], replace=options["replace"])
        return imported.as_json() | {"label_sets": imported.label_sets}

    def describe(self, result: commands.Result) -> str:
        made = f"Label sets: {listed(result['label_sets'])}."
        return "\n".join([answers_in_words(result), made, *result["notes"]])
