from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from labels.management.options import add_column_option, columns_from
from modeling.management.commands import popularity
from modeling.sequences.importing import import_sequences


class Command(popularity.Command):
    help = "Import ad breaks or playlists with an outcome, and learn to predict it."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("table", type=Path, metavar="TABLE")
        add("--name", default="", help="by default the file's; a name in use gets a new version")
        add_column_option(parser)
        add("--ignore", action="append", default=[], metavar="HEADER", help="not a feature")

    def run(self, **options: Any) -> commands.Result:
        table, name, ignore = options["table"], options["name"], options["ignore"]
        return self.learnt(import_sequences(table, name, columns_from(options), ignore))

    def failure(self, result: commands.Result) -> str:
        """Too few to learn from are still imported."""
        return ""
