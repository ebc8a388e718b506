"""A trained list in words, a chart and a table, for its page and its commands alike."""

from pathlib import Path
from typing import Any

import pandas as pd
from scipy.special import expit

from adjury import charts
from adjury.errors import InputError
from adjury.tables import FORMATS, write_table
from labels.wording import count, percent, span
from modeling.keyword_lists.models import TrainedList

ROUND_COLUMNS = ["Round", "Terms", "Held-out accuracy", "95% interval"]


def finding(trained: TrainedList) -> str:
    full, chosen = trained.findings["rounds"][0], trained.chosen_round
    held_out = count(trained.findings["texts"]["held_out"], "held-out text")
    figure = f"{percent(chosen['accuracy'])} ({span(chosen['low'], chosen['high'], percent)})"
    words = f"With {count(chosen['terms'], 'term')} it is right about {figure} of {held_out}."
    if chosen["low"] <= 0.5:
        words += " That may be chance: train it on more texts."
    if not trained.findings["chosen"]:
        return f"{words} No pruning kept its accuracy, so these are all the terms."
    return f"{words} With all {full['terms']:,} it is right about {percent(full['accuracy'])}."


def round_rows(trained: TrainedList) -> list[list[str]]:
    return [
        [
            f"{number or 'Full model'}{' (chosen)' * (number == trained.findings['chosen'])}",
            f"{each['terms']:,}",
            f"{each['accuracy']:.1%}",
            span(each["low"], each["high"], percent),
        ]
        for number, each in enumerate(trained.findings["rounds"])
    ]


def pruning_chart(trained: TrainedList) -> str:
    rounds = pd.DataFrame(trained.findings["rounds"])
    series = [
        charts.Series(rounds.terms, rounds.low, "95% interval", "muted"),
        charts.Series(rounds.terms, rounds.high, tone="muted"),
        charts.Series(rounds.terms, rounds.accuracy, "Accuracy"),
    ]
    return charts.lines(
        series,
        title="Terms against held-out accuracy",
        x=charts.Axis("Terms", log=True),
        y=charts.Axis("Held-out accuracy", percent=True),
        marks={"This list": trained.chosen_round["terms"]},
    )


def term_frame(trained: TrainedList) -> pd.DataFrame:
    """The strongest first. `positive` is the chance that the term alone gives, from even odds."""
    frame = pd.DataFrame(trained.terms, columns=["term", "weight", "texts"])
    frame.insert(1, "polarity", (frame.weight > 0).map({True: "positive", False: "negative"}))
    return frame.assign(positive=expit(frame.weight))


def export(trained: TrainedList, path: Path) -> Path:
    """The terms, or as SVG the chart."""
    if path.suffix[1:] not in (*FORMATS, "svg"):
        raise InputError(f"{path.name} should end in one of: .{', .'.join(FORMATS)}, .svg.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    if path.suffix == ".svg":
        path.write_text(pruning_chart(trained), "utf-8")
        return path
    return write_table(term_frame(trained), path)


def as_json(trained: TrainedList) -> dict[str, Any]:
    return {
        "name": trained.name,
        "version": trained.version,
        "finding": finding(trained),
        **trained.findings,
        "bias": trained.bias,
        "keywords": term_frame(trained).to_dict("records"),
    }
