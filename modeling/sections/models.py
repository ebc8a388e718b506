"""The models of a study or of a label set, in brief. Each one's own page has the rest."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.html import format_html

from adjury.charts import Axis, Row, dots
from labels.models import LabelSet
from labels.reports import Section, parts
from labels.wording import number, span
from modeling.models import TrainedModel
from modeling.sections import MODELS, name_of
from modeling.sections.comparisons import comparison_in_words, comparison_parts
from modeling.sections.explanation import aspects_chart
from modeling.sections.performance import confusion_chart, finding, method, roc_chart


def models_section(outcomes: Mapping[LabelSet, TrainedModel | str]) -> Section:
    """The first label set that gave a model leads."""
    fitted = {each: model for each, model in outcomes.items() if not isinstance(model, str)}
    data = {
        each.name: {"why_not": model} if isinstance(model, str) else model.as_json()
        for each, model in outcomes.items()
    }
    if not fitted:
        return replace(MODELS, finding=str(next(iter(outcomes.values()))), data=data)
    leading = next(iter(fitted.values()))
    charts = parts.side_by_side(
        [roc_chart(leading), aspects_chart(leading), confusion_chart(leading)]
    )
    body = [charts, _table(fitted)]
    if len(fitted) > 1:
        body = [_comparison(fitted), _table(fitted), parts.heading(str(leading)), charts]
    for model in fitted.values():
        if len(model.recipe["labels"]) > 1:
            body += [parts.heading("What each kind of label adds")]
            body += [parts.paragraph(comparison_in_words(model)), *comparison_parts(model)]
    for each, why_not in outcomes.items():
        if isinstance(why_not, str):
            body.append(parts.paragraph(f"{name_of(each)} has no model. {why_not}"))
    body.append(parts.method(method(leading)))
    return replace(MODELS, finding=finding(leading), parts=body, data=data)


def _comparison(fitted: Mapping[LabelSet, TrainedModel]) -> str:
    rows = [
        Row(each.name, m.auc, m.auc_low, m.auc_high, "main" if m.beats_chance else "muted")
        for each, m in fitted.items()
    ]
    axis = Axis("AUC, where 0.5 is guessing", limits=(0, 1))
    svg = dots(rows, title="AUC by label set", x=axis, reference=0.5)
    return parts.chart(svg, "How well each is predicted")


def _table(fitted: Mapping[LabelSet, TrainedModel]) -> str:
    link = '<a href="{}">{}</a>{}'
    rows = [
        [
            format_html(link, model.get_absolute_url(), model, " (simulated)" * model.simulated),
            number(model.auc),
            span(model.auc_low, model.auc_high),
            f"{model.n_good:,}",
            f"{model.n_bad:,}",
        ]
        for model in fitted.values()
    ]
    return parts.table(["Model", "AUC", "95% interval", "Good", "Bad"], rows)
