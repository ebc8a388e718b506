"""A checked ad's timeline, as its page shows it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import floor, log10
from statistics import fmean
from typing import NamedTuple

from adjury.charts import Axis, Series, Tone, lines, plots
from labels.reports.parts import chart
from labels.wording import number
from modeling.ad_check.strip import strip_chart
from modeling.ad_check.wording import THUMBNAILS, Document, chance, clock, is_informative

TONES: dict[str, Tone] = {"quality": "main", "empathy": "good"}
# A line that stays under this would lie flat along the foot of an even axis.
FLAT_BELOW = 0.1
SMALLEST_DRAWN = 1e-4
# A line whose odds change by a smaller factor has no weak or strong moment worth naming.
LEAST_SWING = 1.5

Seconds = Sequence[Document]


class Moment(NamedTuple):
    label: str
    start: float
    time: str


def timeline_of(ad: Document, overall: Document) -> Document:
    """What its template needs. Each of `charts` gets a playhead."""
    picture, drawn = ad.get("picture"), _drawn_lines(ad["timeline"])
    charts = [chart(strip_chart(ad), "Shots, motion, loudness and climaxes (▼)")] if picture else []
    if drawn:
        charts.append(chart(timeline_chart(ad), "Chance of a top ad, second by second"))
    shots = zip(picture["shots"], ad[THUMBNAILS], strict=True) if picture else []
    return {
        "charts": charts,
        "plot": {"left": plots.LEFT, "width": plots.RIGHT - plots.LEFT},
        "lines": drawn,
        "seconds": {
            start: _readout(ad, start, drawn) for start in range(round(ad["duration"]) or 1)
        },
        "moments": [
            *_extremes(ad["timeline"], drawn, overall),
            *(Moment("Climax", at, clock(at)) for at in (picture["climaxes"] if picture else [])),
        ],
        "shots": [
            shot | {"thumbnail": image, "time": clock(shot["start"])} for shot, image in shots
        ],
    }


def _drawn_lines(seconds: Seconds) -> list[str]:
    """A model that goes by the picture has none."""
    return [line for line in TONES if any(each[line] is not None for each in seconds)]


def _readout(ad: Document, start: int, drawn: Sequence[str]) -> dict[str, str]:
    words, middle = {"time": clock(start)}, (start + min(start + 1, ad["duration"])) / 2
    playing = (each for each in ad["timeline"] if each["start"] <= middle <= each["end"])
    heard: Document = next(playing, {})
    for line in drawn:
        words[line] = "silent" if heard.get(line) is None else chance(heard[line])
    if picture := ad.get("picture"):
        during = [at for at, time in enumerate(picture["times"]) if floor(time) == start]
        for name, write in {"motion": "{:.0%}".format, "loudness": _lufs}.items():
            values = picture[name] and [picture[name][at] for at in during]
            words[name] = write(fmean(values)) if values else "–"
    return words


def _lufs(level: float) -> str:
    return f"{number(level, 0)} LUFS"


def _extremes(seconds: Seconds, drawn: Sequence[str], overall: Document) -> Iterator[Moment]:
    """Where each line is lowest and highest, if its model is worth heeding."""
    models = {"quality": overall["model"], "empathy": overall["empathy_model"]}
    for line in drawn:
        if not is_informative(models[line]):
            continue
        scored = [(each[line], each["start"]) for each in seconds if each[line] is not None]
        (lowest, weakest), (highest, strongest) = min(scored), max(scored)
        if highest * (1 - lowest) > LEAST_SWING * lowest * (1 - highest):
            yield Moment(f"Lowest {line}", weakest, clock(weakest))
            yield Moment(f"Highest {line}", strongest, clock(strongest))


def timeline_chart(ad: Document) -> str:
    drawn = _drawn_lines(ad["timeline"])
    runs = {line: list(_unbroken_runs(ad["timeline"], line)) for line in drawn}
    return lines(
        [run for line in drawn for run in runs[line]],
        title=f"Timeline of {ad['file']}",
        x=Axis("Seconds", limits=(0, ad["duration"])),
        y=_chance_axis([[y for run in runs[line] for y in run.y] for line in drawn]),
    )


def _chance_axis(chances: Sequence[Sequence[float]]) -> Axis:
    if min(map(max, chances)) >= FLAT_BELOW:
        return Axis("Chance", percent=True, limits=(0, 1))
    foot = 10.0 ** floor(log10(max(min(map(min, chances)), SMALLEST_DRAWN)))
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
