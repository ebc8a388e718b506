"""A checked video's shots, motion, loudness and climaxes, drawn along one axis of time."""

from collections.abc import Iterator, Sequence

from adjury.charts import Axis, Tone, svg
from adjury.charts.axes import Scale, bottom_axis
from adjury.charts.plots import LEFT, PLOT_HEIGHT, RIGHT
from modeling.ad_check.wording import THUMBNAILS, Document

TOP, STRIP, HEADING = 20, 54, 28
LANE = (PLOT_HEIGHT - STRIP) // 2  # each with its heading
BOTTOM = TOP + PLOT_HEIGHT
THUMBNAIL_WIDTH = STRIP * 16 // 9
# So that a still ad's noise is not blown up to fill its lane.
LEAST_MOTION_DRAWN = 0.1
LOUDNESS_DRAWN = (-50, 0)


def strip_chart(ad: Document) -> str:
    picture = ad["picture"]
    x = Scale(Axis("Seconds"), 0, ad["duration"], LEFT, RIGHT)
    grid, height = bottom_axis(x, TOP + STRIP + HEADING, BOTTOM)
    most_motion = max(LEAST_MOTION_DRAWN, *picture["motion"])
    lanes: dict[str, tuple[Axis, Tone]] = {
        "motion": (
            Axis("Motion (% of the picture a second)", True, limits=(0, most_motion)),
            "other",
        ),
        "loudness": (Axis("Loudness (LUFS)", limits=LOUDNESS_DRAWN), "muted"),
    }
    parts = [grid, svg.text("Shots", 0, TOP + STRIP / 2 + 4, font_weight=500)]
    parts += _shots(picture["shots"], ad[THUMBNAILS], x)
    for number, (name, (axis, tone)) in enumerate(lanes.items()):
        top = TOP + STRIP + number * LANE
        y = Scale.fit(axis, [], top + LANE, top + HEADING)
        parts += _lane(picture["times"], picture[name], x, y, tone, height)
    parts += (_climax(x(time)) for time in picture["climaxes"])
    description = "Each shot's picture, then motion and loudness, with climaxes marked."
    return svg.document(
        parts, height=height, title=f"Shots of {ad['file']}", description=description
    )


def _shots(shots: Sequence[Document], thumbnails: Sequence[str], x: Scale) -> Iterator[str]:
    for shot, thumbnail in zip(shots, thumbnails, strict=True):
        left, width = x(shot["start"]), x(shot["end"]) - x(shot["start"])
        band = svg.tag("rect", width="100%", height="100%", fill_opacity=0.12)
        image = thumbnail and svg.tag(
            "image",
            href=thumbnail,
            x="50%",
            width=THUMBNAIL_WIDTH,
            height=STRIP,
            transform=f"translate({-THUMBNAIL_WIDTH // 2})",
        )
        # Its own viewport crops the picture, and leaves a gap before the next shot.
        inner = svg.across(max(width - 0.3, width / 2))
        yield svg.tag("svg", band + image, x=svg.across(left), y=TOP, width=inner, height=STRIP)


def _lane(
    times: Sequence[float], values: Sequence[float], x: Scale, y: Scale, tone: Tone, height: float
) -> Iterator[str]:
    yield svg.text(y.axis.label, LEFT, y.end - 6, font_weight=500)
    if not values:
        yield svg.text("It is silent.", (LEFT + RIGHT) / 2, (y.start + y.end) / 2, "middle")
        return
    for tick in y.ticks(2.5):
        yield svg.grid_line(LEFT, y(tick), RIGHT, y(tick))
        yield svg.text(y.axis.write_tick(tick), LEFT - 1.5, y(tick) + 4, "end", opacity=0.8)
    corners = zip([times[0], *times, times[-1]], [y.low, *values, y.low], strict=True)
    area = svg.tag(
        "polyline",
        points=" ".join(f"{x(time):.2f},{y(value):.1f}" for time, value in corners),
        fill=svg.COLOURS[tone],
        fill_opacity=0.3,
        stroke=svg.COLOURS[tone],
        stroke_width=1.5,
        vector_effect="non-scaling-stroke",
    )
    # A polyline takes no percentages, so it is drawn in a box 100 wide that stretches.
    yield svg.tag("svg", area, viewBox=f"0 0 100 {round(height)}", preserveAspectRatio="none")


def _climax(across: float) -> str:
    colour = svg.COLOURS["bad"]
    line = svg.line(across, TOP + STRIP, across, BOTTOM, stroke=colour, stroke_dasharray="4 3")
    return line + svg.text("▼", across, TOP - 4, "middle", fill=colour)
