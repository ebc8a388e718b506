"""What a task's leaderboard found, and how, in sentences that the page and the command share."""

from collections.abc import Callable
from typing import Any

from labels.wording import count, listed, number, percent, sentences, span
from modeling.learning.catalogue import AUTO, ENSEMBLE, TASKS

Board = dict[str, Any]

RATED_BY = {
    "mode": "An ad's rating is its commonest answer, and the lowest of those in a tie",
    "value": "An ad's rating is its label's value",
    "fifth": "The labels do not give enough ads of each rating from 1 to 5, so an ad's rating is "
    "its fifth of the ranking",
}


def tenths(share: float) -> str:
    return f"{number(100 * share, 1)}%"


def points(difference: float) -> str:
    return "+" * (round(difference, 3) > 0) + number(100 * difference, 1)


def finding(board: Board) -> str:
    by_learner = {each["learner"]: each for each in board["entries"]}
    auto, lead = by_learner[AUTO]["accuracy"], by_learner[AUTO]["lead"]
    verdict = (
        "more than"
        if lead["low"] > 0
        else "less than"
        if lead["high"] < 0
        else "not clearly more or less than"
    )
    return sentences(
        f"“auto” puts {_written(auto, tenths)} of held-out ads in the right class, where guessing "
        f"gives {percent(board['chance'])}.",
        f"That is {verdict} logistic regression on {board['sets'][0]}: a lead of "
        f"{_written(lead, points, ' points')}.",
        f"The paper's ensemble gets {_written(by_learner[ENSEMBLE]['accuracy'], tenths)}.",
    )


def design(board: Board) -> str:
    classes = "; ".join(" or ".join(map(str, ratings)) for ratings in TASKS[board["task"]])
    ads = listed(f"{ads:,}" for ads in board["ratings"])
    left_out = board["left_out"]
    return sentences(
        f"{RATED_BY[board['rated_by']]}: {ads} ads have 1 to 5. The classes are {classes}.",
        f"Each of {board['splits']} splits draws about {board['train']:,} ads to learn from and "
        f"{board['test']:,} to test, equally of each rating, and keeps each group whole.",
        f"{count(left_out, 'ad')} lacked these features." * bool(left_out),
    )


def _written(estimate: dict[str, float], write: Callable[[float], str], unit: str = "") -> str:
    return f"{write(estimate['value'])}{unit} ({span(estimate['low'], estimate['high'], write)})"
