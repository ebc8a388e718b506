"""A stored model beside a baseline that hears nothing, and beside each kind of label alone."""

from typing import Any

from adjury.charts import Axis, Row, dots
from labels.reports import Section, parts
from labels.wording import listed, number, sentences, signed, span
from modeling.models import TrainedModel

BASELINE = "Category and duration"
METHOD = (
    "Each is trained on the same folds and scored against {}. Labels weigh by their certainty. "
    "A lead's interval is paired, so it can be clear although the AUCs' own intervals overlap."
)


def comparison_sections(model: TrainedModel) -> list[Section]:
    if not model.findings["comparisons"]:
        return []
    words = comparison_in_words(model)
    return [Section("rivals", 2, "What it adds", words, comparison_parts(model))]


def comparison_in_words(model: TrainedModel) -> str:
    rivals, names = model.findings["comparisons"], _sources(model)
    over = rivals["baseline"]["lead"]
    # Held-out scores of noise fall under chance, so a lead over them alone would prove nothing.
    tells = "tells" if model.beats_chance and over["low"] > 0 else "does not clearly tell"
    source = model.source.capitalize()
    sound = f"{source} {tells} more than category and duration do ({_lead(over)})."
    if "target" not in rivals:
        return sound
    added = rivals["target"]["lead"]
    effect = (
        "improved"
        if added["low"] > 0
        else "worsened"
        if added["high"] < 0
        else "did not clearly change"
    )
    return sentences(
        f"Adding {names['extra']} {effect} the prediction of {names['target']} ({_lead(added)}).",
        sound,
    )


def comparison_parts(model: TrainedModel) -> list[str]:
    rivals, sources = model.findings["comparisons"], _sources(model)
    names = {key: f"{name} alone" for key, name in sources.items()} | {"baseline": BASELINE}
    own = "Both kinds of label" if sources["extra"] else model.source.capitalize()
    rows = [Row(own, model.auc, model.auc_low, model.auc_high)]
    rows += [Row(names[key], **rivals[key]["auc"], tone="muted") for key in names if key in rivals]
    axis = Axis("AUC, where 0.5 is guessing", limits=(0, 1))
    svg = dots(rows, title=f"{model} and its rivals", x=axis, reference=0.5)
    leads = ["–", *(_lead(rivals[key]["lead"], "") for key in names if key in rivals)]
    table = parts.table(
        ["Learnt from", "AUC", "95% interval", "The model's lead"],
        [
            [row.label, number(row.value), span(row.low, row.high), lead]
            for row, lead in zip(rows, leads, strict=True)
        ],
    )
    caption = f"Predicting {sources['target']}"
    return [parts.chart(svg, caption), table, parts.method(METHOD.format(sources["target"]))]


def _sources(model: TrainedModel) -> dict[str, str]:
    target, *extra = (each["name"] for each in model.recipe["labels"])
    return {"target": target, "extra": listed(extra)}


def _lead(lead: dict[str, Any], what: str = "AUC ") -> str:
    return f"{what}{signed(lead['value'])}, {span(lead['low'], lead['high'], signed)}"
