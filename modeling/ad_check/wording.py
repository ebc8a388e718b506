"""A check's result in words, for the page and the command alike."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from labels.wording import listed, percent

Document = dict[str, Any]

THUMBNAILS = "thumbnails"


def without_thumbnails(ad: Document) -> Document:
    """They are for the page, and would swamp the JSON."""
    return {key: value for key, value in ad.items() if key != THUMBNAILS}


def chance(value: float | None) -> str:
    """No model is sure enough for finer figures."""
    if value is not None and not 0.01 <= value <= 0.99:
        return "under 1%" if value < 0.01 else "over 99%"
    return percent(value)


def top(overall: Document) -> str:
    return (
        f"the top {percent(overall['top_share'])}{' of its category' * overall['within_category']}"
    )


def rank(ad: Document) -> str:
    return f"{ordinal(ad['place']['rank'])} of {ad['place']['of']:,}"


def rivals(ad: Document) -> str:
    if ad["place"]["category"]:
        return f"in {ad['place']['category']}"
    too_few = f", as {ad['category']} has too few" * bool(ad["category"])
    return f"among all your ads{too_few}"


def model_name(model: Document) -> str:
    return f"{model['name']} v{model['version']}"


def is_informative(model: Document) -> bool:
    return model["auc_low"] > 0.5


def finding(ad: Document, overall: Document) -> str:
    if not is_informative(overall["model"]):
        return "The model is not clearly better than chance, so it cannot tell how this ad will do."
    return (
        f"Its chance of being in {top(overall)} is {chance(ad['probability'])}. "
        f"It comes {rank(ad)} {rivals(ad)}."
    )


def unfamiliarity(ad: Document) -> str:
    if not ad["unfamiliar"]:
        return ""
    return (
        "It is unlike every ad that the model learnt from, so its chance and place are guesses. "
        f"It differs in {listed(label.lower() for label in ad['unfamiliar'])}."
    )


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
