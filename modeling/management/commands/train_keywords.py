from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management.base import CommandParser

from adjury import commands
from adjury.errors import InputError
from adjury.jobs.foreground import jobs_in_foreground
from labels.management.options import add_column_option, columns_from
from modeling.keyword_lists.queueing import queue_training
from modeling.management.commands import keywords


class Command(keywords.Command):
    help = "Learn sentiment keywords from a table of texts with ratings or labels."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("table", type=Path, metavar="TABLE")
        add("--name", help="by default the file's; a name in use gets a new version")
        add_column_option(parser)
        add("--negative", type=float, metavar="RATING", help="the highest that is negative")
        add("--positive", type=float, metavar="RATING", help="the lowest that is positive")
        self.add_output_arguments(parser)

    def run(self, **options: Any) -> commands.Result:
        path, row = options["table"], None
        if not path.is_file():
            raise InputError(f"There is no file {path}.")
        try:
            with path.open("rb") as table, jobs_in_foreground():
                row = queue_training(
                    File(table),
                    options["name"] or path.stem,
                    columns_from(options),
                    negative=options["negative"],
                    positive=options["positive"],
                )
        except InputError:
            if row:  # Its user still has the table, and has been told what is wrong with it.
                row.delete()
            raise
        return super().run(**options | {"name": row.name})
