from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor

from modeling.learning.sequences.annealing import anneal, sample_randomly
from modeling.learning.sequences.energies import outcome_energy, ranked_jumps, score_energy
from modeling.learning.sequences.forest import OrdinalForest
from modeling.learning.sequences.moves import NoOrder
from modeling.learning.sequences.pools import draw_candidates
from modeling.learning.sequences.popularity import PopularityContest
from modeling.learning.sequences.quarters import quarter_features
from modeling.learning.sequences.rules import Rules
from modeling.learning.targets import TooLittleData

BREAK = Rules(
    seconds=[15, 15, 30, 30, 20, 10, 15, 30],
    owners=[0, 1, 1, 2, 3, 4, 5, 6],
    rivals=[{3}, set(), set(), {0}, {5}, {4}, set(), set()],
    shortest=85,
    longest=90,
)


def random_energy(items, seed):
    rng = np.random.default_rng(seed)
    return score_energy(rng.random(items), ranked_jumps(rng.random((items, items))), 0.5)


@pytest.mark.parametrize(
    ("values", "medians"),
    [
        ([1, 2, 9, 4, 5, 6, 9, 8, 7, 0, 0, 3], [2, 5, 8, 0]),
        ([1, 3, 5, 7, 9], [2, 4, 6, 8]),
        ([1, 3], [1, 1, 3, 3]),
        ([7], [7, 7, 7, 7]),
    ],
)
def test_each_quarter_has_its_median(values, medians):
    assert quarter_features(np.c_[values]).tolist() == [*medians, len(values)]


def test_the_stored_forest_predicts_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    table, new = rng.normal(size=(2, 200, 6))
    over = rng.integers(5, size=200)[:, None] > np.arange(4)
    theirs = RandomForestRegressor(10, random_state=0).fit(table, over)
    chances = OrdinalForest.from_bytes(OrdinalForest.of(theirs).to_bytes()).chances(new)
    assert 1 - chances.cumsum(axis=1)[:, :4] == pytest.approx(theirs.predict(new))
    assert chances.sum(axis=1) == pytest.approx(1)


def test_the_energy_is_the_papers():
    items = np.repeat(np.arange(5.0), 40)[:, None]
    table = np.array([quarter_features(np.array([item, item])) for item in items])
    energy = outcome_energy(OrdinalForest.fit(table, items[:, 0].astype(int)), items)
    assert energy([(0, 1), (120, 121), (160, 161)]) == pytest.approx([10_000, 7_500, 2_500])


def test_shuffled_outcomes_give_chance():
    rng = np.random.default_rng(0)
    features = {"table": rng.normal(size=(150, 4))}
    contest = PopularityContest.of(rng.random(150), np.arange(150), features, ["ridge"])
    contest.splits = contest.splits[:5]
    standings = contest.standings()
    assert len(standings) == 4
    assert all(each.accuracy.value < 0.3 for each in standings)


def test_outcomes_that_are_mostly_equal_make_no_five_classes():
    with pytest.raises(TooLittleData, match="each fifth"):
        PopularityContest.of(np.arange(100) // 50, np.arange(100), {"table": np.ones((100, 1))})


@pytest.mark.parametrize("rules", [Rules.any_of(8, 6), BREAK], ids=["playlist", "break"])
@pytest.mark.parametrize("seed", range(3))
def test_annealing_finds_the_brute_force_optimum(rules, seed):
    every = ((0, *rest) for n in range(1, 7) for rest in permutations(range(1, 8), n))
    energy, allowed = random_energy(8, seed), list(filter(rules.allow, every))
    assert anneal(energy, rules, seed=seed).order == allowed[energy(allowed).argmin()]


def test_annealing_beats_as_many_random_samples():
    tried, energy = [], random_energy(100, 0)

    def counted(orders):
        tried.extend(orders)
        return energy(orders)

    annealed = anneal(counted, Rules.any_of(100, 12), steps=300)
    assert len(tried) == 1200
    sampled = sample_randomly(counted, Rules.any_of(100, 12), steps=300)
    assert len(tried) == 2400
    assert annealed.energy < 0.7 * sampled.energy


@pytest.mark.parametrize("search", [anneal, sample_randomly])
def test_no_search_tries_a_break_that_breaks_a_rule(search):
    def checked(orders):
        for order in orders:
            assert order[0] == 0
            assert order[1] != 3
            assert 85 <= sum(BREAK.seconds[item] for item in order) <= 90
            assert len(set(order)) == len(order)
            assert not {1, 2} <= set(order)
            assert not {4, 5} <= set(order) or abs(order.index(4) - order.index(5)) > 1
        return np.zeros(len(orders))

    assert BREAK.allow(search(checked, BREAK, steps=100).order)


def test_rules_that_nothing_fits_are_refused():
    with pytest.raises(NoOrder):
        anneal(random_energy(3, 0), Rules([30] * 3, range(3), [set()] * 3, None, 70, 75))


def test_pools_share_the_places_by_weight_and_pass_on_those_they_cannot_fill():
    pools = {"a": range(100), "b": range(100, 200), "c": [0, 500], "unwanted": [900]}
    drawn = draw_candidates(pools, {"a": 3, "b": 1, "c": 1}, 41)
    assert Counter(drawn.values()) == {"a": 30, "b": 10, "c": 1}
    assert 500 in drawn
