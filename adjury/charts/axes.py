"""From data to positions, with round ticks."""

import math
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from adjury.charts import svg

MOST_STEPS = 5.5


@dataclass(frozen=True)
class Axis:
    """``percent`` writes 0.25 as 25%, and ``dates`` ordinals as days.

    Without ``limits`` the axis spans the data.
    """

    label: str
    percent: bool = False
    log: bool = False
    limits: tuple[float, float] | None = None
    dates: bool = False

    def shows(self, value: float | None) -> bool:
        return value is not None and math.isfinite(value) and (value > 0 or not self.log)

    def write(self, value: float) -> str:
        """A data value, to about three figures."""
        if self.percent:
            return _minus(f"{100 * value:.3g}%" if abs(value) < 0.1 else f"{value:.0%}")
        if abs(value) >= 100 or float(value).is_integer():
            return _minus(f"{value + 0:,.0f}")
        return two_decimals(value) if abs(value) >= 0.01 else _minus(f"{value:.2g}")

    def write_tick(self, value: float) -> str:
        if self.dates:
            day = date.fromordinal(round(value))
            return f"{day.day} {day:%b}"
        if self.percent:
            return _minus(f"{100 * value + 0:g}%")
        for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
            if abs(value) >= size:
                return _minus(f"{value / size:g}{suffix}")
        return _minus(f"{value + 0:g}")


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float
    high: float
    start: float
    end: float

    @classmethod
    def fit(cls, axis: Axis, values: Iterable[float | None], start: float, end: float) -> Scale:
        shown = [float(value) for value in values if value is not None and axis.shows(value)]
        low, high = axis.limits or _span(min(shown, default=1), max(shown, default=1), axis.log)
        return cls(axis, low, high, start, end)

    def __call__(self, value: float) -> float:
        warp = math.log10 if self.axis.log else float
        value = min(max(value, self.low), self.high)
        share = (warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low))
        return self.start + share * (self.end - self.start)

    def ticks(self, most: float = MOST_STEPS) -> list[float]:
        if self.axis.log:
            powers = range(math.ceil(math.log10(self.low)), math.floor(math.log10(self.high)) + 1)
            return [10.0**power for power in powers[:: len(powers) // 7 + 1]]
        step = _round_step((self.high - self.low) / most)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [count * step for count in range(first, last + 1)]


def bottom_axis(x: Scale, top: float, bottom: float) -> tuple[str, float]:
    """Vertical grid lines, ticks and the label under them, and where they end."""
    parts = []
    for tick in x.ticks(_steps_that_fit(x)):
        parts.append(svg.grid_line(x(tick), top, x(tick), bottom))
        parts.append(svg.text(x.axis.write_tick(tick), x(tick), bottom + 15, "middle", opacity=0.8))
    label, end = axis_label(x.axis.label, (x.start + x.end) / 2, bottom + 18)
    return "".join(parts) + label, end


def _steps_that_fit(x: Scale) -> float:
    """On a phone, where long row labels may leave the plot less than half the width."""
    letters = max((len(x.axis.write_tick(tick)) for tick in x.ticks()), default=1)
    return min(max((x.end - x.start) / svg.share_of_narrow(letters), 2.5), MOST_STEPS)


def axis_label(words: str, centre: float, top: float) -> tuple[str, float]:
    letters = int(2 * min(centre, 100 - centre) / 100 * svg.NARROW / svg.LETTER)
    rows = textwrap.wrap(words, letters)
    parts = [
        svg.text(row, centre, top + svg.LINE * (index + 1), "middle", font_weight=500)
        for index, row in enumerate(rows)
    ]
    return "".join(parts), top + svg.LINE * len(rows) + 6


def _span(low: float, high: float, log: bool) -> tuple[float, float]:
    if log:
        first = math.floor(math.log10(low))
        return 10.0**first, 10.0 ** max(math.ceil(math.log10(high)), first + 1)
    if math.isclose(low, high, abs_tol=1e-12):
        return (0.0, 1.0) if abs(low) < 1e-12 else (low - abs(low) / 2, high + abs(high) / 2)
    margin = (high - low) * 0.04
    return (low - margin if low else 0.0), (high + margin if high else 0.0)


def _round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, ... that is no less."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.9999)


def two_decimals(value: float) -> str:
    return _minus(f"{round(value, 2) + 0:.2f}")


def _minus(number: str) -> str:
    return "−" + number[1:] if number.startswith("-") else number
