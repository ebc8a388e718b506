"""One ad's plain measures against its model's patterns, in a producer's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan, nan

from labels.wording import number, percent
from modeling.advice import readings
from modeling.features.plain_words import MEASURES, Measure
from modeling.features.sets import feature_set
from modeling.learning.advice import Pattern
from modeling.models import TrainedModel
from modeling.recipes import ADVICE_SET
from studies.media.sound import Sound


@dataclass(frozen=True)
class Remark:
    feature: str
    label: str
    value: float
    low: float | None
    high: float | None
    in_range: bool
    words: str
    evidence: str


def patterns_of(model: TrainedModel) -> list[Pattern]:
    is_sound = model.beats_chance and not model.findings["follows_plays"]
    return [Pattern(**each) for each in model.findings["advice"]] if is_sound else []


def why_no_advice(model: TrainedModel) -> str:
    if not model.beats_chance:
        return "The model is not clearly better than chance, so it gives no advice."
    if model.findings["follows_plays"]:
        return "The labels follow the size of each campaign, so there is no advice."
    if not patterns_of(model):
        return (
            "No plain measure, such as pace or loudness, clearly separates your good ads from "
            "your bad ones, so there is no advice. More labelled ads may bring one out."
        )
    return ""


def measures_of(sound: Sound | None) -> dict[str, float]:
    if sound is None:
        return dict.fromkeys(MEASURES, nan)
    plain = feature_set(ADVICE_SET).describe(sound)
    return {name: column.item() for name, column in readings(plain[None]).items()}


def remarks(patterns: Sequence[Pattern], values: Mapping[str, float]) -> list[Remark]:
    return [
        _remark(each, values[each.feature]) for each in patterns if not isnan(values[each.feature])
    ]


def _remark(pattern: Pattern, value: float) -> Remark:
    measure = MEASURES[pattern.feature]
    too_low = pattern.low is not None and value < pattern.low
    too_high = pattern.high is not None and value > pattern.high
    better = f"Ads did better at {_range(pattern, measure)}"
    if too_low or too_high:
        change = measure.more if too_low else measure.less
        words = f"Your better ads tend to have {change} than this one. {better}"
    else:
        words = better
    return Remark(
        pattern.feature,
        measure.label,
        value,
        pattern.low,
        pattern.high,
        in_range=not (too_low or too_high),
        words=f"{words}, and this one is at {_amount(value, measure)}.",
        evidence=(
            f"In that range {_good(pattern.good_inside, pattern.inside)} of your ads were good; "
            f"outside it, {_good(pattern.good_outside, pattern.outside)}."
        ),
    )


def _range(pattern: Pattern, measure: Measure) -> str:
    if pattern.high is None:
        return f"{_amount(pattern.low, measure)} or above"
    if pattern.low is None:
        return f"{_amount(pattern.high, measure)} or below"
    ends = f"{number(pattern.low, measure.places)} to {_amount(pattern.high, measure)}"
    return f"{ends} than either above or below that"


def _amount(value: float | None, measure: Measure) -> str:
    gap = "" if measure.unit.startswith("%") else " "
    return f"{number(value, measure.places)}{gap}{measure.unit}"


def _good(good: int, ads: int) -> str:
    return f"{percent(good / ads)} ({good:,} of {ads:,})"
