from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.template.defaultfilters import pluralize

from adjury import commands
from adjury.jobs.foreground import catch_up
from studies.ads.duplicates import duplicates_in_library
from studies.ads.files import refusals_in_words
from studies.ads.importing import import_ads
from studies.media.limits import LIMITS_IN_WORDS
from studies.media.parallel import progress_bar


class Command(commands.Command):
    help = f"Import ads from audio and video files ({LIMITS_IN_WORDS}), folders and zips."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--manifest",
            type=Path,
            metavar="TABLE",
            help="columns: file, and any of key, category, advertiser and title",
        )
        parser.add_argument(
            "--column", action="append", type=commands.assignment, default=[], metavar="ROLE=HEADER"
        )
        parser.add_argument("--category", default="", help="for ads that the manifest gives none")
        parser.add_argument("--tag", action="append", default=[])
        parser.add_argument("--gold", action="store_true", help="bad on purpose, for checks")

    def run(self, **options: Any) -> commands.Result:
        with progress_bar("Import ads") as progress:
            imported = import_ads(
                options["paths"],
                manifest=options["manifest"],
                columns={role.lower(): header for role, header in options["column"]},
                category=options["category"],
                tags=options["tag"],
                gold=options["gold"],
                progress=progress,
            )
        catch_up()
        duplicates = duplicates_in_library([ad.key for ad in imported.ads])
        return imported.as_json() | {"near_duplicates": duplicates}

    def describe(self, result: commands.Result) -> str:
        added, known = result["added"], len(result["ads"]) - result["added"]
        lines = [f"Added {added:,} ad{pluralize(added)}."]
        if known:
            lines[0] += f" {known:,} {pluralize(known, 'was,were')} here already."
        if others := result["passed_over"]:
            lines.append(f"Tables and notes passed over: {len(others):,}, such as {others[0]}.")
        for keys in result["near_duplicates"]:
            lines.append(f"These are near-duplicates: {', '.join(keys)}.")
        return "\n".join([*lines, *result["notes"]])

    def failure(self, result: commands.Result) -> str:
        return refusals_in_words(result["refused"])
