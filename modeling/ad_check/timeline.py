"""A checked ad's timeline, as its page shows it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from adjury.charts import Axis, Series, Tone, lines
from modeling.ad_check.wording import Document, chance, clock, is_informative

TONES: dict[str, Tone] = {"quality": "main", "empathy": "good"}
AXIS_TOPS = (0.05, 0.25, 0.5, 1)
# A line that moves less than this, as a chance, has no weak or strong moment worth naming.
LEAST_SWING = 0.05

Seconds = Sequence[dict[str, Any]]


class Moment(NamedTuple):
    label: str
    start: float
    time: str


def timeline_chart(ad: Document) -> str:
    series = [run for line in TONES for run in _unbroken_runs(ad["timeline"], line)]
    highest = max(max(each.y) for each in series)
    return lines(
        series,
        title=f"Timeline of {ad['file']}",
        x=Axis("Seconds", limits=(0, ad["duration"])),
        y=Axis("Chance", percent=True, limits=(0, min(top for top in AXIS_TOPS if top >= highest))),
    )


def seconds_in_words(seconds: Seconds) -> list[dict[str, Any]]:
    return [
        {"start": second["start"], "time": clock(second["start"])}
        | {line: "silent" if second["quality"] is None else chance(second[line]) for line in TONES}
        for second in seconds
    ]


def moments(seconds: Seconds, overall: Document) -> Iterator[Moment]:
    """Where each line is lowest and highest, if its model is worth heeding."""
    for line, model in {"quality": overall["model"], "empathy": overall["empathy_model"]}.items():
        if not (model and is_informative(model)):
            continue
        scored = [(each[line], each["start"]) for each in seconds if each[line] is not None]
        (lowest, weakest), (highest, strongest) = min(scored), max(scored)
        if highest - lowest >= LEAST_SWING:
            yield Moment(f"Lowest {line}", weakest, clock(weakest))
            yield Moment(f"Highest {line}", strongest, clock(strongest))


def _unbroken_runs(seconds: Seconds, line: str) -> Iterator[Series]:
    """Silence leaves a gap. A run reaches to its edges, so that even one second shows."""
    for scored, members in groupby(seconds, lambda second: second[line] is not None):
        if scored:
            run = list(members)
            middles = [(second["start"] + second["end"]) / 2 for second in run]
            x = [run[0]["start"], *middles, run[-1]["end"]]
            y = [second[line] for second in (run[0], *run, run[-1])]
            yield Series(x, y, line.capitalize(), TONES[line])
