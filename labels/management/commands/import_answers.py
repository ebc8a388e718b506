from argparse import ArgumentParser
from typing import Any

from adjury import commands
from adjury.jobs.foreground import jobs_in_foreground
from labels.imports.answers import AnswerSettings, import_answers
from labels.imports.summaries import answers_in_words, remarks
from labels.management import options as shared
from labels.wording import listed


class Command(commands.Command):
    help = "Make a finished study of comparisons or ratings collected elsewhere, and analyse it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("table", metavar="TABLE")
        add("--study", required=True, metavar="SLUG", help="new, or an imported one to add to")
        shared.add_column_option(parser)
        add("--wide", dest="shape", action="store_const", const="wide", help="a column a rater")
        add("--question", metavar="NAME", help="what was asked, or which comparisons to take")
        add("--replace", action="store_true", help="delete the study's earlier answers")
        add("--simulated", action="store_true", help="mark the answers as simulated")

    def run(self, **options: Any) -> commands.Result:
        settings = shared.settings_from(AnswerSettings, options)
        with jobs_in_foreground():
            imported = import_answers(
                options["table"], options["study"], settings, shared.columns_from(options)
            )
        return imported.as_json() | {"label_sets": imported.label_sets}

    def describe(self, result: commands.Result) -> str:
        made = [f"Label sets: {listed(result['label_sets'])}."] if result["label_sets"] else []
        return "\n".join([answers_in_words(result), *made, *remarks(result)])
