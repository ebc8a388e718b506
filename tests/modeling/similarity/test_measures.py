import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

from modeling.features.music import MUSIC, each_second
from modeling.features.signature import SIGNATURE, fit_mixture
from modeling.similarity.measures.manhattan import manhattan_distances
from modeling.similarity.measures.mixtures import Mixtures
from modeling.similarity.measures.sound import Embeddings
from modeling.similarity.measures.transport import least_cost, lower_bound
from modeling.similarity.measures.vantage import VantageIndex
from studies.media.sound import Sound
from tests.support.sounds import RATE, tone

MARGINS = np.vstack([np.kron(np.eye(4), np.ones(4)), np.kron(np.ones(4), np.eye(4))])


def sound(wave):
    return Sound(wave[None].astype(np.float32), RATE)


def solved(supply, demand, costs):
    return linprog(np.ravel(costs), A_eq=MARGINS, b_eq=[*supply, *demand]).fun


def random_components(count):
    random = np.random.default_rng(0)
    means = random.normal(0, 3, (count, 1, 3)) + random.normal(size=(count, 4, 3))
    weights = random.dirichlet([1] * 4, count)[..., None]
    return np.concatenate([weights, means, random.uniform(0.5, 2, means.shape)], axis=2)


def test_each_second_of_two_notes_has_its_own_pitch():
    wave = np.hstack([tone(440, seconds=2), tone(1047, seconds=1)])
    seconds = pd.DataFrame(each_second(sound(wave)), columns=MUSIC.names)
    assert seconds.shape == (3, 34)
    assert seconds.filter(like="chroma").idxmax(axis=1).str[-1].tolist() == ["A", "A", "C"]
    assert list(seconds["spectrum.centroid"]) == pytest.approx([440, 440, 1047], rel=0.03)
    assert seconds["time.energy"][0] == pytest.approx(-23, abs=0.1)


def test_a_mixture_finds_planted_kinds_of_second():
    levels = np.repeat([0, 10, 20, 30], [400, 300, 200, 100])[:, None]
    fitted = fit_mixture(levels + np.random.default_rng(0).normal(size=(1000, 2)))
    fitted = fitted[fitted[:, 1].argsort()]
    assert fitted[:, 0] == pytest.approx([0.4, 0.3, 0.2, 0.1], abs=0.01)
    assert fitted[:, 1] == pytest.approx([0, 10, 20, 30], abs=0.3)


def test_a_sound_with_fewer_seconds_than_components_has_a_signature():
    assert np.isfinite(SIGNATURE.describe(sound(tone(seconds=0.3)))).all()


@pytest.mark.parametrize("supply", [[0.25] * 4, [0.5, 0.5, 0, 0], [0.1, 0.2, 0.3, 0.4]])
def test_the_least_cost_is_the_linear_programmes_even_with_ties_and_empty_components(supply):
    random, supply = np.random.default_rng(0), np.array(supply)
    demand, costs = random.multinomial(4, [0.25] * 4, 40) / 4, random.integers(0, 5, (40, 4, 4))
    exact = np.array([solved(supply, *each) for each in zip(demand, costs, strict=True)])
    assert least_cost(supply, demand, costs) == pytest.approx(exact)
    assert (lower_bound(supply, demand, costs) <= exact + 1e-9).all()


def test_the_distance_moves_weight_at_the_cost_of_symmetric_kl():
    def kl(p, q):
        return (np.log(q[4:] / p[4:]) + (p[4:] + (p[1:4] - q[1:4]) ** 2) / q[4:] - 1).sum() / 2

    def naive(one, other):
        return solved(one[:, 0], other[:, 0], [[kl(p, q) + kl(q, p) for q in other] for p in one])

    components = random_components(5)
    expected = np.array([[naive(one, other) for other in components] for one in components])
    assert Mixtures.of(components).matrix() == pytest.approx(expected, abs=1e-8)


def test_the_bound_loses_no_neighbour_and_the_index_few():
    mixtures = Mixtures.of(random_components(600))
    index, kept = VantageIndex(mixtures, least_searched=240), []
    for query in map(mixtures.one, range(20)):
        every = least_cost(query.weights[0], mixtures.weights, mixtures.divergences(query))
        true = every.argsort()[:10]
        assert mixtures.nearest(query, 10)[0].tolist() == true.tolist()
        kept.append(np.isin(true, index.nearest(query, 10)[0]).mean())
    assert np.mean(kept) >= 0.95


def test_equal_embeddings_are_no_distance_apart_even_alone():
    assert not Embeddings(np.ones((2, 5))).matrix().any()
    rows, distances = Embeddings(np.array([[0.0, 1], [5, 0], [0, 1]])).nearest(1, 3)
    assert rows[0] == 1
    assert distances == pytest.approx([0, 2, 2], abs=1e-4)


def test_manhattan_distance_ignores_units_constants_and_gaps():
    table = pd.DataFrame({"tempo": [60, 60, 180, 180], "energy": [0, 1, 0, 1], "year": 2020})
    assert manhattan_distances(table, 0).tolist() == [0, 2, 2, 4]
    assert manhattan_distances(table.assign(mode=[0, 1, None, None]), 0)[2] == 3
