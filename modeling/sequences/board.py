"""What was learnt from a sequence set, in words and charts for its page and its commands alike."""

from typing import Any

from adjury import charts
from labels.reports import parts
from labels.wording import count, sentences, span
from modeling.learning.catalogue import ORDINAL_FOREST
from modeling.sections.task_words import points, tenths
from modeling.sequences.models import SequenceSet

type Findings = dict[str, Any]

CHANCE = 1 / 5
COLUMNS = ["Learner", "Features", "Accuracy", "95% interval", "Lead (points)"]
METHOD = (
    "Each of {splits} splits learns from four fifths of the sequences and tests on the others, "
    "equally of each class. Copies, and those of one group or name, stay on one side. "
    "Intervals allow for the sequences that the splits share. A lead is over a plain forest, split "
    "by split."
)


def accuracy_of(findings: Findings) -> dict[str, float]:
    return _ours(findings)["accuracy"]


def finding(sequences: SequenceSet) -> str:
    if "entries" not in (findings := sequences.findings):
        return findings.get("why_not", "Nothing has been learnt from it yet.")
    accuracy, lead = accuracy_of(findings), _ours(findings)["lead"]
    return sentences(
        f"The ordinal forest puts {tenths(accuracy['value'])} "
        f"({span(accuracy['low'], accuracy['high'], tenths)}) of held-out sequences in the right "
        f"fifth of “{sequences.outcome}”, where guessing gives 20%.",
        "That may be chance." * (accuracy["low"] <= CHANCE),
        f"Its lead over a plain forest, in points, is {_lead(lead)}.",
    )


def rows(findings: Findings) -> list[list[str]]:
    return [
        [
            *(each["learner"], each["features"], tenths(each["accuracy"]["value"])),
            *(span(each["accuracy"]["low"], each["accuracy"]["high"], tenths), _lead(each["lead"])),
        ]
        for each in findings.get("entries", [])
    ]


def notes(sequences: SequenceSet) -> list[str]:
    left_out = sequences.findings.get("left_out")
    lacking = f"Left out, as under half of their items have sound: {left_out}."
    source = f"{count(sequences.size, 'sequence')} from {sequences.table}."
    return [source, *sequences.notes, *[lacking] * bool(left_out)]


def section(sequences: SequenceSet) -> dict[str, str]:
    findings, shown = sequences.findings, []
    if "entries" in findings:
        classes = [
            [number, f"{each['low']:,.6g} to {each['high']:,.6g}", f"{each['sequences']:,}"]
            for number, each in enumerate(findings["classes"], 1)
        ]
        shown = [
            parts.side_by_side([_accuracies(findings), _importances(findings)]),
            parts.table(COLUMNS, rows(findings)),
            parts.folded("The classes", parts.table(["Class", "Outcome", "Sequences"], classes)),
            parts.method(METHOD.format_map(findings)),
        ]
    html = parts.joined([*shown, parts.method(sentences(*notes(sequences)))])
    return {"key": "popularity", "title": "Popularity", "finding": finding(sequences), "html": html}


def _ours(findings: Findings) -> dict[str, Any]:
    wanted = ORDINAL_FOREST, findings["features"]
    return next(e for e in findings["entries"] if (e["learner"], e["features"]) == wanted)


def _lead(lead: dict[str, float]) -> str:
    return f"{points(lead['value'])} ({span(lead['low'], lead['high'], points)})"


def _accuracies(findings: Findings) -> str:
    dots = [
        charts.Row(f"{each['learner']}, {each['features']}", a["value"], a["low"], a["high"])
        for each, a in ((each, each["accuracy"]) for each in findings["entries"])
    ]
    title, axis = "Held-out accuracy", charts.Axis("Accuracy, where 20% is guessing", percent=True)
    return parts.chart(charts.dots(dots, title=title, x=axis, reference=CHANCE), title)


def _importances(findings: Findings) -> str:
    bars = [charts.Row(each["feature"], each["share"]) for each in findings["important"]]
    title, axis = "What the forest goes by", charts.Axis("Share of its splits' gain", percent=True)
    return parts.chart(charts.bars(bars, title=title, x=axis), title)
