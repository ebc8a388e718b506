"""A checked ad's timeline, as its page shows it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import floor, log10
from typing import Any, NamedTuple

from adjury.charts import Axis, Series, Tone, lines
from modeling.ad_check.wording import Document, chance, clock, is_informative

TONES: dict[str, Tone] = {"quality": "main", "empathy": "good"}
# A line that stays under this would lie flat along the foot of an even axis.
FLAT_BELOW = 0.1
SMALLEST_DRAWN = 1e-4
# A line whose odds change by a smaller factor has no weak or strong moment worth naming.
LEAST_SWING = 1.5

Seconds = Sequence[dict[str, Any]]


class Moment(NamedTuple):
    label: str
    start: float
    time: str


def timeline_chart(ad: Document) -> str:
    return lines(
        [run for line in TONES for run in _unbroken_runs(ad["timeline"], line)],
        title=f"Timeline of {ad['file']}",
        x=Axis("Seconds", limits=(0, ad["duration"])),
        y=_chance_axis(ad["timeline"]),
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
        if highest * (1 - lowest) > LEAST_SWING * lowest * (1 - highest):
            yield Moment(f"Lowest {line}", weakest, clock(weakest))
            yield Moment(f"Highest {line}", strongest, clock(strongest))


def _chance_axis(seconds: Seconds) -> Axis:
    chances = [[each[line] for each in seconds if each[line] is not None] for line in TONES]
    drawn = [line for line in chances if line]
    if min(map(max, drawn)) >= FLAT_BELOW:
        return Axis("Chance", percent=True, limits=(0, 1))
    foot = 10.0 ** floor(log10(max(min(map(min, drawn)), SMALLEST_DRAWN)))
    return Axis("Chance (log scale)", percent=True, log=True, limits=(foot, 1))


def _unbroken_runs(seconds: Seconds, line: str) -> Iterator[Series]:
    """Silence leaves a gap. A run reaches to its edges, so that even one second shows."""
    for scored, members in groupby(seconds, lambda second: second[line] is not None):
        if scored:
            run = list(members)
            middles = [(second["start"] + second["end"]) / 2 for second in run]
            x = [run[0]["start"], *middles, run[-1]["end"]]
            y = [second[line] for second in (run[0], *run, run[-1])]
            yield Series(x, y, line.capitalize(), TONES[line])
