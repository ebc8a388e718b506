from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tqdm import tqdm

from adjury import commands
from labels.exports.files import export_to
from labels.exports.options import FORMATS, ExportOptions
from labels.exports.subjects import find_subject
from labels.management.options import settings_from
from labels.wording import count, listed


class Command(commands.Command):
    help = "Write a study or a label set to a folder, as tables or as a dataset to share."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", metavar="NAME", help="a study or a label set; NAME@2 is a label set's version")
        add("--out", required=True, type=Path, metavar="DIR")
        add("--format", type=str.lower, choices=FORMATS, help="default: csv")
        add("--bundle", action="store_true", help="add splits, a codebook, a card and Croissant")
        add("--media", action="store_true", help="a bundle with the ads' files")
        add("--features", action="store_true", help="a bundle with the ads' acoustic features")
        add(
            "--recordings", action="store_true", help="add people's voices, which are personal data"
        )

    def run(self, **options: Any) -> commands.Result:
        subject, wanted = find_subject(options["name"]), settings_from(ExportOptions, options)
        with tqdm(desc="Export", delay=1, leave=False, disable=None) as bar:

            def show(done: float, total: float) -> None:
                bar.total = total
                bar.update(done - bar.n)

            files = export_to(
                subject, options["out"], wanted, show, recordings=options["recordings"]
            )
        return {
            "exported": f"{subject._meta.verbose_name} “{subject}”",
            "simulated": subject.simulated,
            "folder": str(options["out"]),
            "files": list(map(str, files)),
        }

    def describe(self, result: commands.Result) -> str:
        names = [Path(file).relative_to(result["folder"]).parts[0] for file in result["files"]]
        mark = " (simulated)" * result["simulated"]
        return (
            f"Wrote the {result['exported']}{mark} to {result['folder']}, as "
            f"{count(len(names), 'file')}: {listed(dict.fromkeys(names), most=12)}."
        )
