"""What the choice of pairs alone does, replayed on real listeners' answers.

    python -m benchmarks.replay sound-quality.csv [STUDIES]

The file is Choisel and Wickelmaier's (2007): 40 listeners judged all pairs of 8 sound formats, for
four pieces of music. Half the listeners give the truth. Each block of a study goes to one of the
others, who answers as they did in one of their sessions. They heard separate pairs and gave no
grades, so this says nothing of chains' listening time, of recency or of graded answers.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from benchmarks.simulated_studies import FIRST_SEED
from labels.rounds.goals import Goal
from labels.rounds.steering import steer
from labels.stats.estimate import Z
from labels.stats.ranking import rank
from studies.planning.chains import Pool, deal_chains
from studies.planning.plan import Item, deal, pairs_within

# 84 comparisons: every pair three times, or twelve chains of all eight formats.
FORMATS, BLOCKS, BLOCKS_A_ROUND = 8, 12, 2
PLANS = ("all pairs", "chains", "chains in rounds")


def replay(plan: str, sessions: Iterator[pd.DataFrame], seed: int) -> pd.DataFrame:
    formats, rng = range(FORMATS), np.random.default_rng(seed)
    pool = Pool(formats, BLOCKS)
    blocks = list(deal_chains([pool], FORMATS, 0, rng))
    if plan == "all pairs":
        order = Random(seed)
        passes = (deal(pairs_within(formats, None, order), FORMATS - 1, order) for _ in range(3))
        blocks = [block for each in passes for block in each]
    given = []
    for done in range(1, BLOCKS + 1):
        given.append(answers_to(blocks[done - 1], next(sessions)).assign(rater=done, category=""))
        if plan == "chains in rounds" and done % BLOCKS_A_ROUND == 0 and done < BLOCKS:
            steering = steer(pd.concat(given), {"": pool}, blocks[:done], Goal(), adaptive=True)
            blocks[done:] = islice(deal_chains(steering.pools, FORMATS, 0, rng), BLOCKS - done)
    return pd.concat(given)


def answers_to(block: list[Item], session: pd.DataFrame) -> pd.DataFrame:
    said = {(row.first, row.second): row.outcome for row in session.itertuples()}
    rows = [(a, b, said.get((a, b)) or -said[b, a]) for a, b in block]
    return pd.DataFrame(rows, columns=["first", "second", "outcome"])


def scores(answers: pd.DataFrame, **options: bool) -> pd.Series:
    ranking = rank(answers, first_position=False, **options)
    return ranking.items.set_index("item")["score"].sort_index()


def taus(answers: pd.DataFrame, seed: int) -> dict[str, float]:
    listeners = np.random.default_rng(seed).permutation(answers["listener"].unique())
    half = len(listeners) // 2
    truth = scores(answers[answers["listener"].isin(listeners[half:])], plain=True)
    sessions = []
    for listener in listeners[:BLOCKS]:
        own = answers[answers["listener"] == listener].groupby(["time", "repetition"])
        sessions.append(Random(f"{seed} {listener}").choice(list(own))[1])
    found = {plan: scores(replay(plan, iter(sessions), seed)) for plan in PLANS}
    return {plan: kendalltau(each, truth).statistic for plan, each in found.items()}


if __name__ == "__main__":
    table = pd.read_csv(sys.argv[1])
    codes = {name: code for code, name in enumerate(sorted({*table["a"], *table["b"]}))}
    table = table.assign(first=table["a"].map(codes), second=table["b"].map(codes))
    table["outcome"] = np.where(table["choice"] == "a", 1, -1)
    seeds = range(FIRST_SEED, FIRST_SEED + int(sys.argv[2] if len(sys.argv) > 2 else 50))
    runs = pd.DataFrame(taus(its, seed) for _, its in table.groupby("music") for seed in seeds)
    leads = runs.sub(runs[PLANS[0]], axis=0)
    figures = {"tau": runs.mean(), "lead": leads.mean(), "±": Z * leads.sem()}
    print(f"{len(runs)} studies a plan\n{pd.DataFrame(figures).round(3).to_string()}")
