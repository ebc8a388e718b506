from dataclasses import asdict

from scipy.special import ndtri

from adjury.charts import Axis, Row, dots, heat_map
from labels.reports import Section, parts
from labels.stats.estimate import Z
from labels.wording import count, number, sentences, span, with_interval
from modeling.learning.catalogue import AUTO, LEARNER_TITLES
from modeling.sections.comparisons import BASELINE
from modeling.sections.performance import decision_figures
lazy from modeling.leaderboards import Leaderboard
lazy from modeling.learning.leaderboard import Entry

KEY, POSITION, TITLE = "leaderboard", 700, "Leaderboard"
LEADERS = 8
COLUMNS = ["Learner", "Features", "AUC", "95% interval", "Accuracy", "Precision", "Recall", "F1"]
COLUMNS += ["Training (s)", "Scoring (s)"]
METHOD = (
    "{board.n_good:,} good and {board.n_bad:,} bad ads, held out in the same {board.folds} folds, "
    "which keep advertisers or groups whole. Training time is for one fold, with its tuning, and "
    "scoring time for 1,000 ads. The top row is partly there by luck, the more so the more rows "
    "there are. “auto” chooses inside each fold, so its figure has no such luck in it."
)


def leaderboard_section(board: Leaderboard | str) -> Section:
    if isinstance(board, str):
        return Section(KEY, POSITION, TITLE, board, data={"why_not": board})
    rows = list(map(cells, board.entries))
    body = [
        parts.side_by_side([_leaders(board), _grid(board)]),
        parts.table(COLUMNS, rows[:LEADERS]),
    ]
    if rest := rows[LEADERS:]:
        body.append(parts.folded(f"The other {len(rest)}", parts.table(COLUMNS, rest)))
    body.append(parts.method(sentences(METHOD.format(board=board), *board.unavailable.values())))
    return Section(KEY, POSITION, TITLE, _finding(board), body, asdict(board))


def cells(entry: Entry) -> list[str]:
    return [
        entry.learner,
        entry.features,
        number(entry.auc.value, 3),
        span(entry.auc.low, entry.auc.high),
        *decision_figures(vars(entry.decisions)).values(),
        number(entry.training_seconds),
        number(entry.scoring_seconds, 3),
    ]


def _finding(board: Leaderboard) -> str:
    best = board.entries[0]
    # Of a hundred models of noise, one may well seem to beat chance, so the bar rises with them.
    error = (best.auc.value - best.auc.low) / Z
    if best.auc.value - ndtri(1 - 0.025 / len(board.entries)) * error <= 0.5:
        return (
            f"The best AUC is {with_interval(best.auc)}, where guessing gives 0.50. As the best of "
            f"{count(len(board.entries), 'model')}, that could be luck."
        )
    name = (
        "“auto”"
        if best.learner == AUTO
        else f"{LEARNER_TITLES[best.learner]}, from {best.features} features,"
    )
    close = sum(entry.auc.value >= best.auc.low for entry in board.entries[1:])
    return sentences(
        f"{name} leads with an AUC of {with_interval(best.auc)}.",
        f"{close:,} of the other {len(board.entries) - 1:,} lie within its interval."
        if close
        else "",
        f"Category and duration alone give {number(board.baseline.value)}.",
        f"The labels' noise allows about {number(board.ceiling)}." if board.ceiling else "",
    )


def _leaders(board: Leaderboard) -> str:
    rows = [
        Row(
            AUTO if entry.learner == AUTO else f"{entry.learner} on {entry.features}",
            **vars(entry.auc),
        )
        for place, entry in enumerate(board.entries)
        if place < LEADERS or entry.learner == AUTO
    ]
    rows.append(Row(BASELINE, **vars(board.baseline), tone="muted"))
    axis = Axis("AUC, where 0.5 is guessing")
    svg = dots(rows, title="The leading models", x=axis, reference=0.5)
    return parts.chart(svg, "The leaders, with 95% intervals")


def _grid(board: Leaderboard) -> str:
    aucs = {(each.learner, each.features): each.auc.value for each in board.entries}
    aucs.pop((AUTO, AUTO), None)
    learners, sets = (list(dict.fromkeys(pair[side] for pair in aucs)) for side in (0, 1))
    if len(learners) < 2 or len(sets) < 2:
        return ""
    svg = heat_map(
        [[aucs.get((learner, name), float("nan")) for name in sets] for learner in learners],
        rows=learners,
        columns=sets,
        title="AUC by learner and feature set",
        value=Axis("AUC", limits=(0.5, 1)),
    )
    return parts.chart(svg, "Every learner on every feature set")
