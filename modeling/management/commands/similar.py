from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from adjury.errors import InputError
from modeling.loose_files import examine_files, found_as_given
from modeling.similarity.distances import default_distance
from modeling.similarity.lists import LISTED, library, matches_in
from modeling.similarity.measures.sound import DISTANCES
from modeling.similarity.search import query_of, search
from modeling.similarity.tables import similar_rows
from studies.media.parallel import progress_bar


class Command(commands.Command):
    help = "List the imported ads that sound most like a file, or a table's rows most like one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("query", metavar="FILE", help="or with --table, an item's name")
        parser.add_argument("--top", type=int, default=LISTED, metavar="N")
        by = parser.add_mutually_exclusive_group()
        by.add_argument("--distance", choices=DISTANCES, help="default: the first that can run")
        by.add_argument("--table", type=Path, help="columns: item, and its features")
        parser.add_argument(
            "--column", action="append", type=commands.assignment, default=[], metavar="ROLE=HEADER"
        )

    def run(self, **options: Any) -> commands.Result:
        if (top := options["top"]) < 1:
            raise InputError("--top must be 1 or more.")
        if options["table"]:
            columns = {role.lower(): header for role, header in options["column"]}
            return similar_rows(options["table"], options["query"], top, columns)

        files = found_as_given([Path(options["query"])])
        if len(files.files) > 1:
            raise InputError(f"{options['query']} holds {len(files.files):,} files. Name one.")
        if not library().exists():
            raise InputError("There are no ads to compare it with. Run import_ads first.")
        distance = DISTANCES.get(options["distance"]) or default_distance()
        queries, refused = examine_files(files, lambda path: query_of(path, distance))
        if refused:
            raise InputError(f"{refused[0].file}: {refused[0].reason}")
        with progress_bar("Measure the library") as progress:
            [found] = search(list(queries.values()), distance, top, progress)
        matches = [match.as_json() for match in matches_in(found, top=top)]
        return {"distance": distance.name, "matches": matches}

    def describe(self, result: commands.Result) -> str:
        return "\n".join(map(_line, result["matches"])) or "Nothing can be compared with it."


def _line(match: commands.Result) -> str:
    remarks = ["near-duplicate"] * match.get("near_duplicate", False)
    for label in match.get("labels", []):
        value = label["class"] or f"{label['value']:.3g}"
        remarks.append(f"{label['label_set']}: {value}{' (simulated)' * label['simulated']}")
    return f"{match['distance']:9.3f}  {match['key']}  {', '.join(remarks)}".rstrip()
