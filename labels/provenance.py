"""Where a label set came from and how it was cut, in words."""

from typing import Any

from labels.models import LabelSet
from labels.wording import listed, sentences


def measure_of(label_set: LabelSet) -> str:
    return label_set.provenance.get("measure", "value")


def origin(label_set: LabelSet) -> str:
    files = listed(label_set.provenance.get("files", []))
    if label_set.source == LabelSet.Source.STUDY:
        study = f"the study “{label_set.study}”" if label_set.study else "a study, since deleted"
        study = "a series of studies" if "series" in label_set.provenance else study
        level = " Loudness was matched." * label_set.loudness_matched
        return f"{measure_of(label_set)}, from the verified answers in {study}.{level}"
    if label_set.source == LabelSet.Source.LOG:
        return _of_log(label_set.provenance, files)
    return f"Each ad's “{measure_of(label_set)}”, as given in {files}."


def _of_log(provenance: dict[str, Any], files: str) -> str:
    settings = provenance["settings"]
    ratio = {"LCR": "long clicks over plays", "R-LCR": "users with a long click over users reached"}
    window = " ".join(
        f"{word} {settings[end]}"
        for word, end in (("from", "since"), ("up to", "until"))
        if settings[end]
    )
    rows = [window] * bool(window) + [f"where {condition}" for condition in settings["where"]]
    return sentences(
        f"{provenance['measure']} is {ratio[provenance['measure']]}, counted in {files}.",
        f"A long click dwells over {settings['threshold']:g} s."
        * ("dwell" in provenance["columns"]),
        f"Only rows {', '.join(rows)} count." * bool(rows),
        f"Ads need {settings['min_plays']:,} plays.",
        "They are ranked and classed by a value that a beta-binomial model shrinks towards the "
        "usual rate, so that luck counts for less in a small campaign."
        if provenance["prior"]
        else "Each value is the raw rate, with a 95% Wilson interval.",
    )


def class_rule(label_set: LabelSet) -> str:
    provenance = label_set.provenance
    if provenance.get("same_cutoffs"):
        return "The classes keep the cut-offs of the version before."
    if "split" not in provenance:
        return ""
    top, bottom = provenance["split"]
    within = " of each category" * label_set.within_category
    return (
        f"The top {top:g}%{within} are good and the bottom {bottom:g}% bad. "
        "Equal values get the same class."
    )


def unmatched_in_words(keys: list[str]) -> list[str]:
    if not keys:
        return []
    subject = "1 id matches" if len(keys) == 1 else f"{len(keys):,} ids match"
    return [f"{subject} no ad with a file: {listed(keys)}."]
