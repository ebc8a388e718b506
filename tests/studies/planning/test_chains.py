from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from studies.planning.chains import Pool, deal_chains, runs


def dealt(pools, block_size=24, gaps=1):
    return list(deal_chains(pools, block_size, gaps, np.random.default_rng(0)))


def ads_in(block):
    return [ad for run in runs(block) for ad in [run[0][0], *(pair[1] for pair in run)]]


def hearings(blocks):
    return Counter(ad for block in blocks for ad in ads_in(block))


@given(st.lists(st.integers(2, 40), min_size=1, max_size=5), st.integers(1, 12), st.integers(2, 30))
def test_every_ad_gets_its_people_and_nobody_hears_one_twice(sizes, people, block_size):
    pools = [Pool(range(100 * at, 100 * at + size), people) for at, size in enumerate(sizes)]
    blocks = dealt(pools, block_size)

    heard = hearings(blocks)
    assert {heard[ad] for pool in pools for ad in pool.ads} <= {people, people + 1}
    for block in blocks:
        assert len(set(ads_in(block))) == len(ads_in(block)) <= block_size
        assert all(first // 100 == second // 100 for first, second in block)


def test_a_long_chain_is_cut_once_for_each_gold_ad():
    for gaps in (0, 1, 2):
        [block] = dealt([Pool(range(24), 1)], gaps=gaps)
        assert (len(runs(block)), len(block)) == (gaps + 1, 23 - gaps)


def test_ads_are_heard_in_proportion_to_their_need():
    pool = Pool(range(40), 30, needs=dict.fromkeys(range(20), 0.5))
    heard = hearings(dealt([pool], block_size=10))

    assert {heard[ad] for ad in range(20)} <= {19, 20, 21}
    assert {heard[ad] for ad in range(20, 40)} <= {39, 40, 41}


def test_hearings_already_given_come_off_the_budget():
    pool = Pool(range(8), 10, heard=dict.fromkeys(range(4), 10))
    assert hearings(dealt([pool], block_size=4)) == dict.fromkeys(range(4, 8), 10)


def test_neighbours_meet_and_the_newer_ad_is_as_often_the_worse():
    def steps(places):
        blocks = dealt([Pool(range(24), 100, places=places)])
        return np.array([[second - first for first, second in block] for block in blocks])

    near = steps({ad: ad / 2 for ad in range(24)})
    assert np.abs(near).mean() < 0.5 * np.abs(steps({})).mean()
    assert (np.abs((near > 0).mean(axis=1) - 0.5) < 0.3).all()


def test_no_ad_keeps_to_one_place_in_the_chain():
    blocks = dealt([Pool([1, 2, 3], 600, to_beat=3, places={1: -5, 2: 0, 3: 5})])
    places = Counter(each for block in blocks for each in enumerate(ads_in(block)))
    assert len(places) == 9
    assert all(160 < count < 240 for count in places.values())


def test_the_ad_to_beat_is_in_every_chain_of_a_large_challenge():
    blocks = dealt([Pool(range(30), 5, to_beat=7)], block_size=6, gaps=0)
    assert all(7 in ads_in(block) for block in blocks)
