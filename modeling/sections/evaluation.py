"""A model's test on ads that it has not met. The page and the command use the same words."""

from dataclasses import replace
from typing import Any

from django.utils.html import format_html

from adjury.charts import Axis, Row, dots
from labels.reports import Section, parts
from modeling.models import TrainedModel
from modeling.sections import MODELS
from modeling.sections.performance import auc_in_words

Evaluation = dict[str, Any]


def evaluation_section(model: TrainedModel, outcome: Evaluation | str) -> Section:
    title = f"How {model} does on these ads"
    section = Section(f"evaluation-{model.pk}", MODELS.position + 1, title)
    if isinstance(outcome, str):
        return replace(section, finding=outcome, data={"why_not": outcome})
    body = [
        *map(parts.notice, model.cautions),
        _chart(model, outcome),
        *map(parts.paragraph, groups_in_words(outcome)),
        parts.paragraph(format_html('<a href="{}">About {}</a>', model.get_absolute_url(), model)),
    ]
    return replace(section, finding=overall_in_words(outcome), parts=body, data=outcome)


def overall_in_words(result: Evaluation) -> str:
    return (
        f"{auc_in_words(result)} of {result['labels']}{' (simulated)' * result['simulated']}. "
        f"Left out because the model had met them: {result['seen']:,}."
    )


def groups_in_words(result: Evaluation) -> list[str]:
    if not result["of_met_groups"]:
        return ["None of the tested ads is from a group that the model has met."]
    unmet = result["unmet_groups"]
    return [
        f"Tested ads from groups that the model has met: {result['of_met_groups']:,} of "
        f"{result['ads']:,}. It can score those by recognising the group (usually the advertiser), "
        "so this AUC may overstate how it does on new groups.",
        f"On groups that it has not met: {auc_in_words(unmet)}."
        if unmet
        else "There are too few ads from other groups to give their AUC.",
    ]


def _chart(model: TrainedModel, result: Evaluation) -> str:
    aucs = {
        "Held out in training": result["model"],
        "These ads": result,
        "Those of new groups": result["unmet_groups"] if result["of_met_groups"] else None,
    }
    rows = [
        Row(name, each["auc"], each["auc_low"], each["auc_high"])
        for name, each in aucs.items()
        if each
    ]
    axis = Axis("AUC, where 0.5 is guessing", limits=(0, 1))
    svg = dots(rows, title=f"AUC of {model}", x=axis, reference=0.5)
    return parts.chart(svg, "Then and now, with 95% intervals")
