"""Charts with two numeric axes: scatter plots, lines and histograms."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, zip_longest

from adjury.charts import svg
from adjury.charts.axes import Axis, Scale, bottom_axis
from adjury.charts.svg import Tone

LEFT, RIGHT = 13, 96
PLOT_HEIGHT = 240
# Beyond this many points tooltips cost more bytes than they are worth.
MOST_NAMED_POINTS = 600


@dataclass(frozen=True)
class Series:
    """Points of one colour. ``name`` goes in the legend, and ``labels`` in their tooltips."""

    x: Collection[float]
    y: Collection[float]
    name: str = ""
    tone: Tone = "main"
    labels: Collection[str] = ()
    # For a scatter plot: each point's low and high y, and whether a line runs through them all.
    intervals: Collection[Sequence[float]] = ()
    joined: bool = False


class _Frame:
    """The legend, the two axes and the area between them."""

    def __init__(self, series: Sequence[Series], x: Axis, y: Axis) -> None:
        keys, top = svg.legend({each.tone: each.name for each in series if each.name})
        self.top, self.bottom = top + 28, top + 28 + PLOT_HEIGHT
        self.x = Scale.fit(x, (value for each in series for value in each.x), LEFT, RIGHT)
        heights = (value for each in series for value in chain(each.y, *each.intervals))
        self.y = Scale.fit(y, heights, self.bottom, self.top)
        grid, self.height = bottom_axis(self.x, self.top, self.bottom)
        self.parts = [keys, grid, svg.text(svg.shorten(y.label, 48), 0, top + 13, font_weight=500)]
        for tick in self.y.ticks():
            level = self.y(tick)
            self.parts.append(svg.grid_line(LEFT, level, RIGHT, level))
            self.parts.append(
                svg.text(y.write_tick(tick), LEFT - 1.5, level + 4, "end", opacity=0.8)
            )

    def points(self, series: Series) -> list[tuple[float, float, str]]:
        return [
            (self.x(x), self.y(y), str(label or ""))
            for x, y, label in zip_longest(series.x, series.y, series.labels)
            if self.x.axis.shows(x) and self.y.axis.shows(y)
        ]

    def paths(self, series: Iterable[Series]) -> str:
        paths = "".join(
            svg.tag(
                "polyline",
                points=" ".join(f"{x:.2f},{y:.1f}" for x, y, _ in self.points(each)),
                fill="none",
                stroke=svg.COLOURS[each.tone],
                stroke_width=2,
                stroke_linejoin="round",
                vector_effect="non-scaling-stroke",
            )
            for each in series
        )
        # A polyline takes no percentages, so it is drawn in a box 100 wide that stretches.
        box = f"0 0 100 {round(self.height)}"
        return paths and svg.tag("svg", paths, viewBox=box, preserveAspectRatio="none")

    def intervals(self, series: Series) -> str:
        bars = "".join(
            svg.tag("line", x1=at, x2=at, y1=self.y(low), y2=self.y(high))
            for x, (low, high) in zip(series.x, series.intervals, strict=False)
            for at in [svg.across(self.x(x))]
        )
        return bars and svg.tag("g", bars, stroke=svg.COLOURS[series.tone], stroke_width=1.5)

    def diagonal(self) -> str:
        low, high = max(self.x.low, self.y.low), min(self.x.high, self.y.high)
        return svg.guide_line(self.x(low), self.y(low), self.x(high), self.y(high))

    def marks(self, marks: Mapping[str, float]) -> Iterable[str]:
        for index, (name, value) in enumerate(marks.items()):
            x = self.x(value)
            yield svg.guide_line(x, self.top, x, self.bottom)
            anchor, gap = ("start", 1) if x < 60 else ("end", -1)
            yield svg.text(name, x + gap, self.top + 12 + svg.LINE * index, anchor)

    def document(self, title: str, marks: Iterable[str]) -> str:
        description = f"{self.y.axis.label} against {self.x.axis.label}."
        parts = [*self.parts, *marks]
        return svg.document(parts, height=self.height, title=title, description=description)


def scatter(
    series: Sequence[Series],
    *,
    title: str,
    x: Axis,
    y: Axis,
    diagonal: bool = False,
    marks: Mapping[str, float] | None = None,
) -> str:
    """``marks`` are named vertical lines. Points that an axis cannot show are left out."""
    frame = _Frame(series, x, y)
    few = sum(len(each.x) for each in series) <= MOST_NAMED_POINTS
    parts = [frame.diagonal()] if diagonal else []
    parts.append(frame.paths(each for each in series if each.joined))
    for each in series:
        parts.append(frame.intervals(each))
        # Of points that land on the same spot, one is enough.
        spots = {(round(x, 1), round(y)): label for x, y, label in frame.points(each)}
        circles = "".join(
            svg.tag(
                "circle", svg.tooltip(label if few else ""), cx=f"{x}%", cy=y, r=4 if few else 2
            )
            for (x, y), label in spots.items()
        )
        parts.append(svg.tag("g", circles, fill=svg.COLOURS[each.tone], fill_opacity=0.75))
    return frame.document(title, [*parts, *frame.marks(marks or {})])


def lines(
    series: Sequence[Series],
    *,
    title: str,
    x: Axis,
    y: Axis,
    diagonal: bool = False,
    marks: Mapping[str, float] | None = None,
) -> str:
    """``diagonal`` draws y = x: chance on an ROC curve, or perfect calibration."""
    frame = _Frame(series, x, y)
    guide = frame.diagonal() if diagonal else ""
    return frame.document(title, [guide, frame.paths(series), *frame.marks(marks or {})])


def histogram(
    edges: Collection[float],
    counts: Collection[float],
    *,
    title: str,
    x: Axis,
    y: Axis,
    marks: Mapping[str, float] | None = None,
) -> str:
    """Bins as ``numpy.histogram`` gives them: one more edge than counts."""
    frame = _Frame([Series(edges, [0, *counts])], x, y)
    bins = [
        svg.tag(
            "rect",
            svg.tooltip(f"{x.write(low)} to {x.write(high)}: {y.write(count)}"),
            x=svg.across(frame.x(low)),
            y=frame.y(count),
            width=svg.across((frame.x(high) - frame.x(low)) * 0.92),
            height=frame.bottom - frame.y(count),
        )
        for (low, high), count in zip(pairwise(edges), counts, strict=True)
        if count > 0
    ]
    group = svg.tag("g", "".join(bins), fill=svg.COLOURS["main"], fill_opacity=0.8)
    return frame.document(title, [group, *frame.marks(marks or {})])
