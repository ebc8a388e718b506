"""What a ranking and a set of agreement figures mean, in sentences."""

import pandas as pd
from scipy.special import expit

from labels.stats.agreement.icc import RELIABLE
from labels.stats.agreement.measure import Agreement
from labels.stats.estimate import Estimate
from labels.stats.ranking import Ranking
from labels.stats.ranking.triads import CHANCE
from labels.wording import count, listed, number, people, percent, sentences, span, with_interval

# Krippendorff's own bounds for relying on data are 0.8 and 0.667.
AGREEMENT_WORDS = {0.8: "well", 0.667: "fairly well", 0.33: "in part", 0: "only a little"}
CONSISTENT = 0.7
FEWEST_TRIADS = 10


def ranking_finding(ranking: Ranking, noun: str) -> str:
    items = ranking.items.dropna(subset="score")
    told_apart = items["group"][items["best_rank"] > 1]
    if told_apart.empty:
        return cannot_tell(noun)
    firsts = items.drop_duplicates("group")
    if len(firsts) == 1:
        return _one_group(items)
    leaders = firsts[firsts["group"].isin(told_apart)]
    blurred = firsts["group"].drop(leaders.index).map(group_title)
    named = (f"{each.item} in {group_title(each.group)}" for each in leaders.itertuples())
    clear = int((leaders["worst_rank"] == 1).sum())
    return sentences(
        f"In first place: {listed(named)}.",
        {0: "No lead is", 1: "One lead is"}.get(clear, f"{clear} leads are") + " beyond doubt.",
        f"In {listed(blurred)} the answers cannot tell the {noun}s apart." if len(blurred) else "",
    )


def cannot_tell(noun: str) -> str:
    return f"The answers cannot tell the {noun}s apart: their order may be chance."


def group_title(name: str) -> str:
    return f"group {name}" if name.isdecimal() else name


def _one_group(items: pd.DataFrame) -> str:
    names = items["item"].tolist()
    rivals = items["item"][1:][items["best_rank"][1:] == 1].tolist()
    lead = f", though {listed(rivals, 4)} could be too" if rivals else ", clear of all the others"
    return f"{names[0]} is first{lead}. {names[-1]} is last of {len(names):,}."


def connection_finding(ranking: Ranking, noun: str) -> str:
    items = ranking.items
    unscored = items["item"][items["score"].isna()].tolist()
    split = items.dropna(subset="score").groupby("category")["group"].nunique().gt(1).any()
    return sentences(
        "No chain of comparisons joins the numbered groups, so each is ranked apart, and scores "
        "compare only within one."
        if split
        else "",
        f"The textbook fit has no finite score for {count(len(unscored), noun)} without a chain "
        f"of wins and losses both ways: {listed(unscored)}."
        if unscored
        else "",
    )


def position_finding(ranking: Ranking, noun: str) -> str:
    position = ranking.first_position
    if position is None:
        return ""
    if ranking.chain_correlation is not None:
        return recency_finding(position, noun)
    chance = f"{percent(expit(position.value))} of the time"
    chance += f" ({span(expit(position.low), expit(position.high), percent)})"
    verdict = "helps" if position.low > 0 else "hurts" if position.high < 0 else ""
    return (
        f"Coming first {verdict or 'makes no clear difference'}: of two equal {noun}s the first "
        f"is chosen {chance}." + (" The scores allow for it." if verdict else "")
    )


def recency_finding(first: Estimate, noun: str) -> str:
    newer, low, high = expit([-first.value, -first.high, -first.low])
    verdict = "helps" if first.high < 0 else "hurts" if first.low > 0 else ""
    return (
        f"Being heard last {verdict or 'makes no clear difference'}: of two equal {noun}s the "
        f"newer is chosen {percent(newer)} of the time ({span(low, high, percent)})."
        + (" The scores allow for it." if verdict else "")
    )


def triads_finding(ranking: Ranking) -> str:
    circular, total = ranking.triads.circular, ranking.triads.total
    if total < FEWEST_TRIADS:
        return ""
    return (
        f"{circular:,} of {total:,} triples ({percent(circular / total)}) go round in a circle, "
        f"A over B over C over A; coin flips would give {percent(CHANCE)}."
    )


def weights_finding(ranking: Ranking) -> str:
    raters = ranking.raters
    if (raters["weight"] == 1).all():
        return ""
    careless = raters["rater"][raters["flagged"]].tolist()
    return sentences(
        "Some people choose more in line with the rest than others, and they count for more.",
        f"{len(careless):,} of {people(len(raters))} followed the ranking no better than guessing: "
        f"{listed(careless)}."
        if careless
        else "",
    )


def plausible_ranks(best: int, worst: int) -> str:
    return f"{best:,}" if best == worst else f"{best:,} to {worst:,}"


def stability_finding(split_half: Estimate | None) -> str:
    if split_half is None:
        return ""
    figure = f"split-half reliability is {with_interval(split_half)}"
    if split_half.low <= 0:
        return f"Another crowd of this size might order them quite differently: {figure}."
    how = "much" if split_half.value >= RELIABLE else "only roughly"
    return f"Another crowd of this size would give {how} the same order: {figure}."


def alpha_finding(alpha: Estimate | None, thing: str) -> str:
    if alpha is None:
        return f"The answers on {thing} are too few, or too alike, to measure agreement."
    figure = f"Krippendorff's alpha is {with_interval(alpha)}, where 0 is chance and 1 is perfect"
    if alpha.low <= 0:
        return f"The answers do not show that people agree beyond chance: {figure}."
    how = next(words for bound, words in AGREEMENT_WORDS.items() if alpha.value >= bound)
    return f"People agree {how} on {thing}: {figure}."


def cronbach_finding(alpha: Estimate | None) -> str:
    if alpha is None:
        return ""
    how = "measure one thing" if alpha.value >= CONSISTENT else "may not measure one thing"
    return f"The statements {how}: Cronbach's alpha is {with_interval(alpha)}."


def reliability_finding(agreement: Agreement, noun: str) -> str:
    mean, needed = agreement.icc.get("1,k"), agreement.raters_needed
    if mean is None:
        return ""
    if needed is None:
        return cannot_tell(noun)
    each = number(agreement.ratings / len(agreement.items), 1).removesuffix(".0")
    enough = "takes only" if mean.value >= RELIABLE else "would take about"
    return (
        f"With {each} ratings each, an {noun}'s mean has a reliability of {with_interval(mean)}. "
        f"Reaching {RELIABLE} {enough} {count(needed, 'rater')} per {noun}."
    )


def cv_finding(agreement: Agreement, noun: str) -> str:
    if not agreement.cv_shares:
        return ""
    strict = agreement.cv_shares[0]
    return (
        f"{percent(strict.share.value)} of the {noun}s have a coefficient of variation at or under "
        f"{strict.limit}; with the ratings shuffled across {noun}s, {percent(strict.shuffled)} "
        "would. Only the gap between the two shows agreement."
    )


def raters_finding(agreement: Agreement) -> str:
    raters = agreement.raters
    flagged = raters["rater"][raters["flagged"]].tolist()
    if not flagged:
        return ""
    fault = "far more erratically than the rest" if agreement.numeric else "nearly as if guessing"
    return f"{len(flagged):,} of {people(len(raters))} answered {fault}: {listed(flagged)}."
