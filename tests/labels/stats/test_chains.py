import numpy as np
import pandas as pd
import pytest

from labels.findings import position_finding
from labels.stats.ranking import rank

QUALITY = np.linspace(-0.6, 0.6, 12)


def chains(seed, people=40, taste=0.8, recency=0.0):
    rng = np.random.default_rng(seed)
    order = rng.permuted(np.tile(np.arange(len(QUALITY)), (people, 1)), axis=1)
    liking = QUALITY[order] + rng.normal(0, taste, order.shape)
    lead = (-np.diff(liking) - recency).ravel() + rng.normal(0, 0.4, order[:, 1:].size)
    return pd.DataFrame(
        {
            "first": order[:, :-1].ravel(),
            "second": order[:, 1:].ravel(),
            "outcome": np.sign(lead),
            "strength": 1 + (np.abs(lead) > 0.8),
            "rater": np.repeat(np.arange(people), len(QUALITY) - 1),
        }
    )


def scores(answers):
    return rank(answers).items.set_index("item")["score"].sort_index()


def test_knowing_the_chains_steadies_the_scores_and_keeps_their_scale():
    studies = [chains(seed) for seed in range(30)]
    chained = np.array([scores(each) for each in studies])
    shuffled = np.array([scores(each.sample(frac=1, random_state=0)) for each in studies])

    assert chained.var(axis=0).mean() < 0.95 * shuffled.var(axis=0).mean()
    assert chained.mean(axis=0) == pytest.approx(shuffled.mean(axis=0), abs=0.06)


def test_the_correlation_is_measured():
    assert rank(chains(0, people=200)).chain_correlation < -0.3
    assert rank(chains(0, people=200, taste=0)).chain_correlation > -0.05


def test_other_tables_are_ranked_as_separate_pairs():
    answers = chains(0)
    assert rank(answers.sample(frac=1, random_state=0)).chain_correlation is None
    assert rank(answers.drop(columns="rater")).chain_correlation is None
    assert rank(answers.assign(ordered=False)).chain_correlation is None
    assert rank(answers, plain=True).chain_correlation is None


def test_recency_is_found_and_named():
    ranking = rank(chains(1, people=100, recency=0.3))
    assert ranking.first_position.high < 0
    assert position_finding(ranking, "ad").startswith("Being heard last helps")


def test_ties_and_ungraded_answers_chain_too():
    answers = chains(2, people=100)
    tied = answers.assign(outcome=answers["outcome"] * (answers["strength"] - 1), strength=np.nan)
    for each in (tied, answers.drop(columns="strength")):
        assert rank(each).chain_correlation < -0.2
        assert np.corrcoef(scores(each), QUALITY)[0, 1] > 0.9
