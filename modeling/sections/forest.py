"""A forest plot of t-tests: each feature of a small set, or each aspect of a large one."""

import math
from dataclasses import replace

from adjury.charts import Axis, Row, Tone, dots
from labels.reports import parts
from modeling.classes import quoted
lazy from modeling.differences import AspectTests, Differences
lazy from modeling.learning.welch import FeatureTest

SMALL_SET = 30
CLEAREST = (
    "Each aspect is shown by its clearest feature, which overstates its size. Where more and less "
    "of it mean nothing on their own, only the size is shown."
)


def forest_plot(found: Differences) -> str:
    is_small = len(found.tests) <= SMALL_SET
    if is_small:
        rows = [_feature_row(each, test) for each in found.aspects for test in each.tests]
    elif found.discoveries:
        rows = list(map(_aspect_row, found.aspects))
    else:  # The largest of so many chance differences would only mislead.
        return ""
    first, second = map(quoted, found.between)
    legend: dict[Tone, str] = {
        "good": f"More in {first}",
        "bad": f"More in {second}",
        "main": "Differs",
        "muted": "Could be chance",
    }
    tones = {row.tone for row in rows}
    svg = dots(
        sorted(rows, key=lambda row: (row.tone == "muted", row.low is None, -abs(row.value))),
        title=f"Differences between {first} and {second} ads",
        x=Axis("Standard deviations (Hedges' g)"),
        reference=0,
        legend={tone: words for tone, words in legend.items() if tone in tones},
    )
    caption = f"How the {first} ads differ from the {second} ones, with 95% intervals"
    return parts.chart(svg, caption, "" if is_small else CLEAREST)


def _feature_row(aspect: AspectTests, test: FeatureTest) -> Row:
    label = aspect.aspect.name if len(aspect.tests) == 1 else test.feature
    if not test.varies:
        return Row(label, math.nan, tone="muted")
    tone: Tone = "muted" if not test.is_discovery else "good" if test.g > 0 else "bad"
    return Row(label, test.g, test.g_low, test.g_high, tone)


def _aspect_row(aspect: AspectTests) -> Row:
    test = aspect.tests[0]
    if aspect.is_directed or not test.varies:
        return replace(_feature_row(aspect, test), label=aspect.aspect.name)
    low, high = (test.g_low, test.g_high) if test.g > 0 else (-test.g_high, -test.g_low)
    return Row(aspect.aspect.name, abs(test.g), low, high, "main" if test.is_discovery else "muted")
