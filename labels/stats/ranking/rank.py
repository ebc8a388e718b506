"""From a table of comparisons to a ranking with its uncertainty."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from adjury.errors import InputError
from labels.stats.estimate import Codes, Estimate, Z, own_where_unknown, t_quantile
from labels.stats.ranking.bradley_terry import Model
from labels.stats.ranking.comparisons import Comparisons
from labels.stats.ranking.scores import fit_scores, refined
from labels.stats.ranking.triads import Triads, count_triads
from labels.stats.ranking.uncertainty import Zero, standard_errors
from labels.stats.ranks import rank_ranges


@dataclass(frozen=True)
class Position(Estimate):
    """The log-odds that coming first adds."""

    se: float


@dataclass(frozen=True)
class Ranking:
    """``items`` is best first within each group, and scores compare only within a group.

    Its columns: item, category, group, score, se, low, high, rank, best_rank, worst_rank,
    comparisons, wins, ties. ``raters`` has rater, answers, weight, flagged (probably careless).
    """

    items: pd.DataFrame
    raters: pd.DataFrame
    first_position: Position | None
    triads: Triads
    answers: int
    chain_correlation: float | None  # Of neighbouring answers, where they come in chains.


def rank(
    frame: pd.DataFrame,
    *,
    plain: bool = False,
    reference: str | Collection | None = None,
    first_position: bool = True,
    rater_model: bool = True,
    level: float = 0.95,
) -> Ranking:
    """Rank the comparisons in ``frame``, whose columns ``Comparisons.from_frame`` lists.

    ``plain`` is the textbook fit: no prior, no rater model, and the model's own errors.
    Scores are measured from the mean of each group's ``reference`` items, or else of them all.
    """
    everything = Comparisons.from_frame(frame)
    everything = everything.where(everything.first != everything.second)
    if not len(everything):
        raise InputError("There is no comparison of two different items to rank.")
    scores = fit_scores(everything, plain=plain, first_position=first_position)
    if not plain:
        scores = refined(scores, rater_model=rater_model)
    model, comparisons, parameters = scores.model, scores.comparisons, scores.parameters
    reliability = scores.reliability
    attentive = comparisons.per_answer(reliability.attentive)
    people = None if plain or not len(comparisons.raters) else own_where_unknown(comparisons.rater)

    def estimates(zero: Zero) -> pd.DataFrame:
        errors = standard_errors(model, parameters, zero, attentive, people)
        score, reach = zero.measure(parameters), t_quantile(errors.freedom, level) * errors.se
        return pd.DataFrame(
            {"score": score, "se": errors.se, "low": score - reach, "high": score + reach}
        )

    zero = Zero.at_means(scores.group)
    table = estimates(zero)
    items = _item_table(everything, scores.group, table[: model.items])
    if reference is not None:
        moved = estimates(zero.moved_to(_find(reference, everything)))
        items[list(moved)] = moved[: model.items].where(items["score"].notna())
    raters = pd.DataFrame({"rater": everything.raters})
    raters["answers"] = np.bincount(everything.rater + 1, minlength=len(raters) + 1)[1:]
    return Ranking(
        items.sort_values(["order", "rank", "item"], ignore_index=True).drop(columns="order"),
        raters.assign(weight=reliability.weight, flagged=reliability.attentive < 0.5),
        _position(model, table, len(comparisons)),
        count_triads(everything),
        len(everything),
        scores.chain_correlation,
    )


def _find(reference: str | Collection, comparisons: Comparisons) -> Codes:
    is_one = np.isscalar(reference)
    found = np.flatnonzero(comparisons.items["item"].isin([reference] if is_one else reference))
    if is_one and not len(found):
        some = ", ".join(map(str, comparisons.items["item"][:8]))
        raise InputError(f"The reference “{reference}” is not among the items, such as {some}.")
    return found


def _position(model: Model, table: pd.DataFrame, answers: int) -> Position | None:
    if "position" not in model.shared:
        return None
    score, se, low, high = map(float, table.iloc[model.index("position")])
    return Position(score, low, high, answers, se)


def _item_table(comparisons: Comparisons, group: Codes, estimates: pd.DataFrame) -> pd.DataFrame:
    sizes = np.bincount(group)[group]
    items = comparisons.items.join(_name_groups(comparisons.items, group))
    items = items.join(estimates.where(pd.Series(sizes > 1), axis=0))
    # Scores that differ only by rounding error are equal, and share a rank and a label.
    items["score"] = items["score"].round(6) + 0.0
    items["rank"] = items["score"].groupby(group).rank(method="min", ascending=False)
    items["best_rank"], items["worst_rank"] = _plausible_ranks(items, group)
    ranks = ["rank", "best_rank", "worst_rank"]
    items[ranks] = items[ranks].where(items["score"].notna()).astype("Int64")

    outcome = comparisons.outcome
    for name, for_first, for_second in (
        ("comparisons", np.ones(len(outcome)), np.ones(len(outcome))),
        ("wins", outcome > 0, outcome < 0),
        ("ties", outcome == 0, outcome == 0),
    ):
        items[name] = comparisons.per_item(1.0 * for_first, 1.0 * for_second).astype(int)
    return items


def _plausible_ranks(items: pd.DataFrame, group: Codes) -> tuple[Codes, Codes]:
    """Any rank at all, in a group whose scores as a whole differ no more than chance allows."""
    sizes, scores = np.bincount(group)[group], items["score"].fillna(0).to_numpy()
    # A score measured from its group's mean varies less than it does against another score.
    widths = (items["high"] - items["low"]).to_numpy() * np.sqrt(sizes / np.maximum(sizes - 1, 1))
    spread = np.bincount(group, np.nan_to_num(2 * Z * scores / widths) ** 2)[group]
    differ = chdtrc(sizes - 1, spread) < 0.05
    best, worst = rank_ranges(scores, widths, group)
    return np.where(differ, best, 1), np.where(differ, worst, sizes)


def _name_groups(items: pd.DataFrame, group: Codes) -> pd.DataFrame:
    """A group takes its category's name, and a number, largest first, if that is not enough."""
    groups = items.groupby(group).agg(
        category=("category", "first"), size=("item", "size"), item=("item", "min")
    )
    groups = groups.sort_values(["category", "size", "item"], ascending=[True, False, True])
    category = groups["category"].astype(str)
    number = (groups.groupby("category").cumcount() + 1).astype(str)
    name = category.where(~category.duplicated(keep=False), category + " (" + number + ")")
    named = pd.DataFrame({"group": name.where(category != "", number), "order": range(len(groups))})
    return named.loc[group].reset_index(drop=True)
