from pathlib import Path
from typing import Any

import pandas as pd
from django.core.management.base import CommandParser

from adjury import commands
from adjury.address import absolute_url
from adjury.errors import InputError
from adjury.jobs.foreground import jobs_in_foreground
from labels.management.options import settings_from
from modeling.sequences import wording
from modeling.sequences.briefs import POOLS, USUAL_COUNT, Brief, queue_sequence
from modeling.sequences.exports import CONTENT_TYPES, exported
from modeling.sequences.forms import names_in


def weight(text: str) -> tuple[str, float]:
    pool, number = commands.assignment(text)
    return pool, float(number)


class Command(commands.Command):
    help = "Choose and order the items of an ad break or a playlist."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        repeated: dict[str, Any] = {"action": "append", "default": []}
        add("first", metavar="KEY", help="the seed item, which opens it")
        add("--length", type=float, metavar="SECONDS", help="make an ad break of at most this")
        add("--slack", type=float, metavar="SECONDS", help="how far short it may fall (default: 5)")
        add("--count", type=int, help=f"items (default: {USUAL_COUNT}, or what fills the break)")
        add("--rivals", type=names_in, metavar="A,B", help="default: by category", **repeated)
        add("--outcomes", metavar="SEQUENCES", help="aim for the outcome learnt from this set")
        add("--labels", help="the label set of the items' own scores")
        add("--pool", type=weight, metavar="POOL=WEIGHT", help=", ".join(POOLS), **repeated)
        add("--candidates", type=int, help=f"default: {Brief.candidates}")
        add("--smoothness", type=float, help=f"transitions' share (default: {Brief.smoothness})")
        add("--steps", type=int, help=f"of each chain (default: {Brief.steps})")
        add("--seed", type=int)
        add("--out", type=Path, metavar="FILE", help="a .csv or .m3u file to write", **repeated)

    def run(self, **options: Any) -> commands.Result:
        if odd := [path for path in options["out"] if path.suffix[1:] not in CONTENT_TYPES]:
            raise InputError(f"{odd[0]} should end in one of: .{', .'.join(CONTENT_TYPES)}.")
        with jobs_in_foreground():
            lineup = queue_sequence(
                settings_from(Brief, options | {"pools": dict(options["pool"])})
            )
        lineup.refresh_from_db()
        for path in options["out"]:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(exported(lineup, path.suffix[1:]))
            except OSError as error:
                raise InputError(f"{path} cannot be written: {error.strerror}.") from error
        result, url = lineup.result or {}, absolute_url(lineup.get_absolute_url())
        return {"finding": wording.finding(result), "url": url, **result}

    def describe(self, result: commands.Result) -> str:
        rows = wording.rows(result)
        table = pd.DataFrame(rows, range(1, len(rows) + 1), wording.COLUMNS).to_string()
        searched = f"{wording.search_finding(result)}\nHear it at {result['url']}"
        return "\n\n".join([result["finding"], table, searched])
