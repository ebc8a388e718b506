"""The dataset card: what a bundle holds, how it was made and what it cannot show."""

import pandas as pd
from django.template.loader import render_to_string

from labels.exports.options import ExportOptions
from labels.exports.splits import SHARES
from labels.exports.subjects import Subject, label_sets_of
from labels.exports.tables import Tables
from labels.models import LabelSet
from labels.provenance import class_rule, origin
from labels.wording import markdown_text, sentences
from studies.models import Study

SIMULATED = "These data are simulated: no person or real log is behind them."
CONTENTS = {
    "comparisons": "Which of two ads a person preferred",
    "ratings": "A person's answer about one ad",
    "participants": "One participation, with its checks and demographics",
    "labels": "One ad's value, class and split in one label set",
    "left-out": "An ad that has no label, and why",
    "ads": "One ad",
}


def name_of(subject: Subject) -> str:
    return subject.slug if isinstance(subject, Study) else subject.name


def description(subject: Subject) -> str:
    if isinstance(subject, LabelSet):
        holds = f"Version {subject.version} of a label set made with Adjury. {origin(subject)}"
    elif subject.source == Study.Source.IMPORTED:
        holds = "Answers about ads, collected elsewhere, and the labels that Adjury made of them."
    else:
        holds = f"The answers and labels of “{subject}”, a study of ads run with Adjury."
    return sentences(holds, SIMULATED * subject.simulated)


def dataset_card(subject: Subject, tables: Tables, options: ExportOptions) -> str:
    label_sets = [
        {
            "name": each.name,
            "version": each.version,
            "made": markdown_text(sentences(origin(each), class_rule(each))),
            "splits": _splits(tables["labels"], each.name),
        }
        for each in label_sets_of(subject)
        if "labels" in tables
    ]
    files = [
        (f"{name}.{options.format}", f"{len(table):,}", CONTENTS.get(name, "One ad's features"))
        for name, table in tables.items()
    ]
    context = {
        "name": name_of(subject),
        "description": markdown_text(description(subject)),
        "study": subject if isinstance(subject, Study) else None,
        "files": files,
        "label_sets": label_sets,
        "shares": ", ".join(f"{share}% {split}" for split, share in SHARES.items()),
        "options": options,
    }
    return render_to_string("labels/dataset_card.md", context)


def _splits(labels: pd.DataFrame, name: str) -> list[str]:
    """Rows of a Markdown table."""
    rows = []
    for split in SHARES:
        ads = labels[(labels["label_set"] == name) & (labels["split"] == split)]
        classes = [(ads["class"] == wanted).sum() for wanted in ("good", "bad")]
        counts = (f"{count:,}" for count in (ads["group"].nunique(), len(ads), *classes))
        rows.append(" | ".join([split, *counts]))
    return rows
