"""Figures as a reader would write them."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Any

NO_FIGURE = "–"

Writer = Callable[[Any], str]


def number(value: float | None, places: int = 2) -> str:
    if value is None or not math.isfinite(value):
        return NO_FIGURE
    return f"{round(value, places) + 0:,.{places}f}".replace("-", "−")


def signed(value: float | None) -> str:
    written = number(value)
    return f"+{written}" if value and round(value, 2) > 0 and written != NO_FIGURE else written


def percent(value: float | None) -> str:
    """Whole per cents, but for small rates and shares just short of all."""
    if value is None or not math.isfinite(value):
        return NO_FIGURE
    if 1e-6 <= abs(value) < 0.01:
        return f"{100 * value:.2g}%".replace("-", "−")
    return number(100 * value, 1 if 0.99 < value < 0.9995 else 0) + "%"


def span(low: float | None, high: float | None, write: Writer = number) -> str:
    ends = write(low), write(high)
    return NO_FIGURE if NO_FIGURE in ends else " to ".join(ends)


def with_interval(estimate: Any, write: Writer = number) -> str:
    """“0.42 (0.31 to 0.53)”, from anything that has a value, a low and a high."""
    if estimate is None:
        return NO_FIGURE
    return f"{write(estimate.value)} ({span(estimate.low, estimate.high, write)})"


def count(n: float, noun: str, plural: str = "") -> str:
    return f"{n:,.0f} {noun if n == 1 else plural or noun + 's'}"


def people(n: int) -> str:
    return count(n, "person", "people")


def listed(names: Iterable[object], most: int = 6) -> str:
    """“a, b and c”, or “a, b and 7 more”."""
    words = [str(name) for name in names]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def markdown_text(text: object) -> str:
    """Names come from users, and must not become Markdown or HTML."""
    return re.sub(r"([\\`*_\[\]<>|])", r"\\\1", " ".join(str(text).split()))
