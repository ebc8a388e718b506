from typing import Any

import pandas as pd
from django.core.management.base import CommandParser

from adjury import commands
from adjury.jobs.foreground import jobs_in_foreground
from modeling.sequences import board
from modeling.sequences.importing import queue_learning
from modeling.sequences.models import SequenceSet


class Command(commands.Command):
    help = "Learn a sequence set's five classes of outcome again, and rank the learners."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="SEQUENCES")
        parser.add_argument("--model", action="append", default=[], help="another learner to rank")
        parser.add_argument("--seed", type=int, default=0)

    def run(self, **options: Any) -> commands.Result:
        sequences = SequenceSet.objects.light().named(options["name"])
        return self.learnt(sequences, options["model"], options["seed"])

    def learnt(self, sequences: SequenceSet, *choices: Any) -> commands.Result:
        with jobs_in_foreground():
            queue_learning(sequences, *choices)
        sequences.refresh_from_db(fields=["findings"])
        return {
            "name": sequences.name,
            "version": sequences.version,
            "sequences": sequences.size,
            "finding": board.finding(sequences),
            "notes": board.notes(sequences),
            **sequences.findings,
        }

    def describe(self, result: commands.Result) -> str:
        rows = board.rows(result)
        table = [pd.DataFrame(rows, columns=board.COLUMNS).to_string(index=False)] * bool(rows)
        summary = f"{result['name']} v{result['version']}: {result['finding']}"
        return "\n\n".join([summary, *table, "\n".join(result["notes"])])

    def failure(self, result: commands.Result) -> str:
        return "Nothing was learnt." * ("why_not" in result)
