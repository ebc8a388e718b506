import numpy as np
import pytest
from scipy.special import ndtri

from modeling.learning.catalogue import TASKS
from modeling.learning.targets import Targets, TooLittleData
from modeling.learning.tasks.contest import Contest
from modeling.learning.tasks.ensemble import ensemble
from modeling.learning.tasks.members import members_of
from modeling.learning.tasks.splits import balanced_splits, classes_of, fifths, mean_over_splits

RATINGS = np.repeat([1, 2, 3, 4, 5], [40, 50, 120, 60, 90])


def targets_of(ratings, groups=None):
    count = len(ratings)
    groups = np.arange(count) if groups is None else groups
    return Targets(
        np.sign(ratings - 3), ratings - 3.0, np.ones(count), groups, np.ones(count, bool)
    )


def topics_and_sentiments(rng, ads):
    return np.column_stack([rng.integers(38, size=ads), rng.integers(30, size=ads)])


@pytest.mark.parametrize("task", TASKS)
def test_random_guessers_get_chance_unless_they_are_picked_on_the_test_ads(task):
    rng, ratings = np.random.default_rng(0), np.repeat([1, 2, 3, 4, 5], 193)
    classes, kinds = classes_of(ratings, task), topics_and_sentiments(rng, len(ratings))
    honest, leaky = [], []
    for train, test, _ in balanced_splits(targets_of(ratings), ratings, task, seed=0):
        guesses = rng.integers(len(TASKS[task]), size=(len(ratings), 17))
        correct = guesses == classes[:, None]
        for rows, accuracies in [(train, honest), (test, leaky)]:
            picked = ensemble(correct[rows], kinds[rows], kinds[test], guesses[test])
            accuracies.append(np.mean(picked == classes[test]))

    assert np.mean(honest) == pytest.approx(1 / len(TASKS[task]), abs=0.02)
    assert np.mean(leaky) > 1 / len(TASKS[task]) + 0.25


def test_an_ad_goes_to_the_best_classifier_for_its_topic_or_its_sentiment():
    kinds = np.array([["cars", "sad"], ["cars", "calm"], ["soda", "calm"], ["soda", "glad"]])
    correct = np.array([[1, 0, 0], [1, 0, 1], [0, 0, 1], [0, 1, 1]], bool)
    new = np.array([["cars", "new"], ["new", "sad"], ["soda", "new"], ["new", "new"]])
    votes = np.tile([0, 1, 2], (4, 1))
    assert ensemble(correct, kinds, new, votes).tolist() == [0, 0, 2, 2]


def standings(task, table, names):
    kinds = topics_and_sentiments(np.random.default_rng(1), len(RATINGS))
    contest = Contest(task, targets_of(RATINGS), RATINGS, kinds, {"set": table}, {"set": names})
    contest.splits = contest.splits[:10]
    return {(each.learner, each.features): each for each in contest.standings()}


def test_noise_gives_every_contestant_chance():
    noise = np.random.default_rng(0).normal(size=(len(RATINGS), 17))
    found = standings("binary", noise, [f"noise_{n}.value" for n in range(17)])

    assert len(found) == 17 + 5
    for name, each in found.items():
        assert each.accuracy.low < 0.5 or each.is_member, name
    assert found["ensemble", "all features"].accuracy.value == pytest.approx(0.5, abs=0.07)


def test_the_ensemble_is_not_taken_in_by_a_classifier_that_memorises():
    rng = np.random.default_rng(0)
    signal = RATINGS + rng.normal(size=len(RATINGS)) / 3
    # A tree on this `topic` is always right about the ads that it has learnt.
    table = np.column_stack([signal, rng.normal(size=(len(RATINGS), 3))])
    found = standings("four-way", table, ["signal.value", "topic.a", "topic.b", "topic.c"])

    assert found["tree", "topic"].accuracy.value < 0.35
    assert found["ensemble", "all features"].accuracy.value > 0.5
    auto = found["auto", "auto"]
    assert auto.accuracy.value > 0.8
    assert np.trace(auto.confusion) / np.sum(auto.confusion) == pytest.approx(auto.accuracy.value)


def test_auto_finds_a_class_that_no_order_of_scores_would():
    noise = np.random.default_rng(0).normal(size=(len(RATINGS), 2)) / 4
    table = np.column_stack([RATINGS > 3, RATINGS % 2]) + noise
    found = standings("four-way", table, ["side.high", "rating.odd"])

    assert found["auto", "auto"].accuracy.value > 0.85
    assert found["plain-logistic", "set"].lead.value == 0


def test_a_feature_is_a_family_in_any_set_and_counts_once():
    names = {"a": ["flow.0", "flow.1", "topic.x"], "b": ["topic.x", "shots.count"]}
    table, members = members_of({"a": np.zeros((2, 3)), "b": np.ones((2, 2))}, names)

    assert table.tolist() == [[0, 0, 0, 1]] * 2
    assert [(*each.name, each.columns.tolist()) for each in members] == [
        ("flow", "linear-svm", [0, 1]),
        ("topic", "linear-svm", [2]),
        ("shots", "linear-svm", [3]),
        ("all features", "linear-svm", [0, 1, 2, 3]),
        ("topic", "tree", [2]),
    ]


@pytest.mark.parametrize("task", TASKS)
def test_splits_are_fixed_and_balanced_and_keep_groups_whole(task):
    groups = np.random.default_rng(0).integers(100, size=len(RATINGS))
    splits, again = (balanced_splits(targets_of(RATINGS, groups), RATINGS, task, 0) for _ in "12")

    assert len({split.test.tobytes() for split in splits}) == 25
    assert all(
        np.array_equal(one.test, other.test) for one, other in zip(splits, again, strict=True)
    )
    for train, test, unbalanced in splits:
        assert set(train) <= set(unbalanced)
        assert set(groups[unbalanced]).isdisjoint(groups[test])
        for side in (train, test):
            ratings, ads = np.unique(RATINGS[side], return_counts=True)
            assert (ratings.tolist(), np.ptp(ads)) == (np.ravel(TASKS[task]).tolist(), 0)


def test_too_few_advertisers_give_no_figure():
    with pytest.raises(TooLittleData, match="rating 1 has 9"):
        balanced_splits(targets_of(RATINGS, np.arange(len(RATINGS)) % 9), RATINGS, "binary", 0)


def test_other_labels_are_cut_into_fifths():
    assert np.bincount(fifths(ndtri(np.arange(1, 101) / 101))).tolist() == [0, *[20] * 5]


def test_the_interval_allows_for_the_ads_that_splits_share():
    rng, ratings = np.random.default_rng(0), np.repeat([1, 2, 4, 5], 50)
    splits = balanced_splits(targets_of(ratings), ratings, "binary", 0)
    ours, naive = [], []
    for _ in range(400):
        correct = rng.random(len(ratings)) < 0.6
        accuracies = np.array([correct[split.test].mean() for split in splits])
        ours.append(mean_over_splits(accuracies).excludes(0.6))
        naive.append(abs(accuracies.mean() - 0.6) > 2.064 * accuracies.std(ddof=1) / 5)
    assert np.mean(ours) < 0.06 < 0.25 < np.mean(naive)
