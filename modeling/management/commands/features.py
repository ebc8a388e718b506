from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from modeling.features.sets import FEATURE_SETS, feature_set
from modeling.loose_files import describe_files
from studies.ads.files import refusals_in_words
from studies.media.parallel import progress_bar


class Command(commands.Command):
    help = "Measure the sound or the picture of files, folders and zips. Nothing is stored."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--set", default="acoustic", help=", ".join(FEATURE_SETS))
        parser.add_argument("--matched", action="store_true", help="at matched loudness")

    def run(self, **options: Any) -> commands.Result:
        features = feature_set(options["set"])
        with progress_bar("Measure") as progress:
            files, refused = describe_files(
                options["paths"], features, matched=options["matched"], progress=progress
            )
        ads = [
            {
                "file": file.name,
                "features": dict(zip(features.names, file.features.tolist(), strict=True)),
                **file.details,
            }
            for file in files
        ]
        return {
            "set": features.name,
            "version": features.version,
            "ads": ads,
            "refused": [refusal._asdict() for refusal in refused],
        }

    def describe(self, result: commands.Result) -> str:
        return "\n".join(
            f"{ad['file']}\t{name}\t{value:.6g}"
            for ad in result["ads"]
            for name, value in ad["features"].items()
        )

    def failure(self, result: commands.Result) -> str:
        return refusals_in_words(result["refused"])
