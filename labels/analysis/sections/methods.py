"""A methods paragraph with this study's own numbers, ready to be quoted."""

from collections.abc import Sequence
from importlib.metadata import version

import pandas as pd

from labels.analysis.evidence import Evidence, State
from labels.analysis.measures import Measure, Preference, Scale
from labels.reports import Section, parts
from labels.rounds.goals import Goal, has_rounds
from labels.wording import count, listed, number, people, sentences
from studies.models import Study


def methods_section(evidence: Evidence, measures: Sequence[Measure]) -> Section:
    planned = evidence.planned
    paragraphs = [
        sentences(_ads(evidence), _playback(evidence.study) if planned else "", _who(evidence)),
        sentences(_checks(evidence), _outcome(evidence)) if planned else "",
        sentences(*map(_analysis, measures), _labels() if measures else ""),
    ]
    paragraphs = list(filter(None, paragraphs))
    finding = "" if measures or len(evidence.ratings) else "There are no verified answers yet."
    data = {"text": "\n\n".join(paragraphs), "people": evidence.people, "ads": len(evidence.ads)}
    return Section("methods", 990, "Methods", finding, list(map(parts.paragraph, paragraphs)), data)


def _ads(evidence: Evidence) -> str:
    categories, seconds = evidence.ads["category"].nunique(), evidence.ads["duration"].dropna()
    said = f"The study covered {count(len(evidence.ads), 'ad')}"
    if categories > 1:
        said += f" in {categories:,} categories"
    if len(seconds):
        said += f", with a median length of {number(seconds.median(), 0)} s"
    return f"{said}."


def _playback(study: Study) -> str:
    way = "in pairs within a category" if study.paired else "one at a time"
    if study.chained:
        way = "in chains within a category, each against the one before it,"
    return sentences(
        f"They were presented {way}",
        "at matched loudness." if study.match_loudness else "at their own levels.",
        "Each had to be played to its end." if study.listen else "Playing them was not enforced.",
        "Participants first passed a headphone test." if study.headphone_test else "",
        f"The plan gave each {study.item_name} to {people(study.judgments)}.",
        _rounds(study) if has_rounds(study) else "",
    )


def _rounds(study: Study) -> str:
    goal = Goal.of(study)
    rules = {
        f"every score was known to ±{number(goal.precision)}": goal.precision,
        f"its top {goal.top} stood clear": goal.top,
        "each new ad was clearly better or worse than the ad to beat": goal.verdicts,
    }
    rule = " or ".join(words for words, is_set in rules.items() if is_set)
    rounds = list(study.rounds.all())
    cancelled = sum(each.cancelled for each in rounds)
    return sentences(
        f"The answers were ranked {count(len(rounds), 'time')} on the way.",
        "Unclaimed blocks were then planned again." if any(r.replaced for r in rounds) else "",
        f"A category could stop once {rule}, which cancelled {count(cancelled, 'block')}."
        if rule
        else "",
        "Intervals use Pocock's correction for these looks." if goal.stops_on_scores else "",
    )


def _who(evidence: Evidence) -> str:
    study, comparisons, ratings = evidence.study, evidence.comparisons, evidence.ratings
    given = []
    if len(comparisons):
        pairs = {frozenset(pair) for pair in comparisons[["first", "second"]].to_numpy()}
        given.append(f"{count(len(comparisons), 'comparison')} of {count(len(pairs), 'pair')}")
    if len(ratings):
        given.append(f"{count(len(ratings), 'answer')} on single ads")
    if not given:
        return ""
    who = "people whom the source does not name"
    if evidence.people is not None:
        noun = "simulated participant" if study.simulated else "participant"
        who = count(evidence.people, noun)
    return sentences(
        f"The analysis rests on {listed(given)}, from {who}.",
        "All answers are simulated." if study.simulated else "",
        "" if evidence.planned else "They were collected elsewhere, and no check was applied here.",
    )


def _checks(evidence: Evidence) -> str:
    study = evidence.study
    counts = study.check_counts(study.block_size)
    nouns = (f"gold {study.item_name}", "repeat", "quick question", "instructed response")
    checks = [count(n, noun) for n, noun in zip(counts, nouns, strict=True) if n]
    held = listed([f"up to {count(study.block_size, study.item_name)}", *checks])
    return (
        f"A block held {held}. Missed checks cost points, and a participation was excluded at "
        f"{count(study.excluding_points, 'point')}."
    )


def _outcome(evidence: Evidence) -> str:
    study, states = evidence.study, evidence.participants["state"].value_counts()
    words = {
        State.COUNTED: "verified",
        State.EXCLUDED: "excluded",
        State.SURPLUS: "surplus",
        State.LAPSED: "abandoned",
        State.LEASED: "unfinished",
    }
    tally = [f"{states[state]:,} {word}" for state, word in words.items() if state in states]
    dates = pd.to_datetime(evidence.participants["finished_at"].dropna(), utc=True)
    days = dict.fromkeys(f"{day.day} {day:%B %Y}" for day in dates.agg(["min", "max"]).dropna())
    when = f" ({' to '.join(days)})" if days else ""
    return sentences(
        f"Of the participations{when}, there were {listed(tally)}." if tally else "",
        {
            Study.State.FINISHED: "Blocks were refilled until each had a verified finisher.",
            Study.State.CLOSED: "The study was closed early, and its plan may be incomplete.",
        }.get(Study.State(study.state), "The study had not finished."),
    )


def _analysis(measure: Measure) -> str:
    if isinstance(measure, Preference):
        answers, ranking = measure.answers, measure.ranking
        allowed = {
            "ties": (answers["outcome"] == 0).any(),
            "graded answers": answers["strength"].nunique() > 1,
            "a first-position effect": ranking.first_position,
            "a correlation between neighbouring answers": ranking.chain_correlation,
            "weights for rater reliability": (ranking.raters["weight"] != 1).any(),
            "a weak normal prior": True,
        }
        terms = listed(name for name, used in allowed.items() if used)
        clustered = ", with errors clustered by person" if len(ranking.raters) > 1 else ""
        return f"Preferences were scaled by a Bradley-Terry model with {terms}{clustered}."
    if isinstance(measure, Scale):
        each = number(measure.ads["count"].median(), 1).removesuffix(".0")
        return f"An ad's {measure.name} is the mean of its ratings (median count {each})."
    return ""


def _labels() -> str:
    return (
        "Within each category the top 30% of ads were labelled good and the bottom 30% bad. "
        f"Intervals are 95% intervals. The analysis was made with Adjury {version('adjury')}."
    )
