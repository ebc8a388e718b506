"""How well a stored model does on held-out ads."""

from typing import Any

from adjury.charts import Axis, Series, heat_map, lines
from labels.reports import Section, parts
from labels.wording import count, number, percent, sentences, span
from modeling.learning.catalogue import LEARNER_TITLES
from modeling.models import TrainedModel


def performance_section(model: TrainedModel) -> Section:
    charts = parts.side_by_side([roc_chart(model), _calibration(model), confusion_chart(model)])
    body = [_figures(model), parts.paragraph(ceiling_in_words(model)), charts]
    return Section(
        "fit", 1, "How well it does", finding(model), [*body, parts.method(method(model))]
    )


def finding(model: TrainedModel) -> str:
    labels = model.recipe["labels"][0]["name"]
    auc = f"AUC {number(model.auc)}, {span(model.auc_low, model.auc_high)}"
    if model.beats_chance:
        return (
            f"From {model.source} alone, a model of {labels} puts a good ad that it has never met "
            f"above a bad one {percent(model.auc)} of the time ({auc}; guessing gives 0.50)."
        )
    return (
        f"A model of {labels} is not clearly better than guessing ({auc}; guessing gives 0.50). "
        f"Either {model.source} does not decide it, or {count(model.n_good + model.n_bad, 'ad')} "
        "are too few to learn from."
    )


def auc_in_words(result: dict[str, Any]) -> str:
    interval = span(result["auc_low"], result["auc_high"])
    return (
        f"AUC {number(result['auc'], 3)} (95% interval {interval}) "
        f"on {result['n_good']:,} good and {result['n_bad']:,} bad ads"
    )


def ceiling_in_words(model: TrainedModel) -> str:
    if model.findings["ceiling"] is None:
        return "Without the labels' standard errors, the best AUC that they allow is unknown."
    signal = f"The labels are {percent(model.findings['reliability'])} signal and the rest noise"
    if model.findings["ceiling"] > 0.99:
        return f"{signal}, which is too little to hold a model back."
    return (
        f"{signal}, so even a model that knew each ad's true worth would get an AUC of only about "
        f"{number(model.findings['ceiling'])}."
    )


def method(model: TrainedModel) -> str:
    findings, recipe = model.findings, model.recipe
    level = "at matched loudness" if recipe["loudness_matched"] else "at each ad's own level"
    taken = f" taken {level}" * model.reads_files
    return sentences(
        f"{LEARNER_TITLES[findings['learner']]}, from {model.feature_set} features{taken}.",
        f"The AUC pools {findings['folds']} held-out folds, which keep each of "
        f"{count(findings['groups'], 'advertiser or group', 'advertisers or groups')} whole.",
        "Scaling, tuning and any choice of features or learner saw only the training folds.",
        "Intervals are 95%, and allow for the groups and for the folds' shared training ads.",
        *findings["unavailable"].values(),
    )


def decision_figures(decisions: dict[str, Any]) -> dict[str, str]:
    shares = {
        name.title(): percent(decisions[name]) for name in ("accuracy", "precision", "recall")
    }
    return shares | {"F1": number(decisions["f1"])}


def roc_chart(model: TrainedModel) -> str:
    svg = lines(
        [Series(*model.findings["roc"])],
        title=f"ROC curve of {model}",
        x=Axis("Bad ads let through", percent=True, limits=(0, 1)),
        y=Axis("Good ads found", percent=True, limits=(0, 1)),
        diagonal=True,
    )
    return parts.chart(svg, "On held-out ads, against guessing")


def _figures(model: TrainedModel) -> str:
    notes = [
        f"of {model.n_good + model.n_bad:,} good and bad ads",
        "of those called good were",
        f"of {model.n_good:,} good ads were found",
        "precision and recall together",
    ]
    figures = decision_figures(model.findings["decisions"])
    auc = ("AUC", number(model.auc), span(model.auc_low, model.auc_high))
    return parts.figures([auc, *zip(figures, figures.values(), notes, strict=True)])


def _calibration(model: TrainedModel) -> str:
    bins = model.findings["calibration"]
    if len(bins) < 2:
        return ""
    chances, observed = ([each[key] for each in bins] for key in ("chance", "observed"))
    intervals = [
        Series([each["chance"]] * 2, [each["low"], each["high"]], tone="muted") for each in bins
    ]
    svg = lines(
        [*intervals, Series(chances, observed)],
        title=f"Calibration of {model}",
        x=Axis("Chance that it gave", percent=True, limits=(0, 1)),
        y=Axis("Ads that were good", percent=True, limits=(0, 1)),
        diagonal=True,
    )
    note = f"All {model.findings['ads']:,} held-out ads, the middle ones too, with 95% intervals."
    return parts.chart(svg, "Whether its chances come true", note)


def confusion_chart(model: TrainedModel) -> str:
    svg = heat_map(
        model.findings["decisions"]["confusion"],
        rows=["Good", "Bad"],
        columns=["Called good", "Called bad"],
        title=f"Confusion matrix of {model}",
        value=Axis("Ads"),
    )
    return parts.chart(svg, "Its hits and misses")
