import numpy as np
import pytest
from scipy.special import ndtri

from adjury.jobs.foreground import jobs_in_foreground
from adjury.models import Job
from labels.rounds.goals import LEVEL_FOR_EVERY_LOOK, ROUNDS
from labels.rounds.queueing import ROUND_JOB
from labels.rounds.steering import steer
from labels.stats.estimate import Z
from studies.blocks import unclaimed
from studies.corrections import withdraw_ad
from studies.lifecycle import top_up
from studies.watching.progress import Progress
from tests.support.chained import played_out, section
from tests.support.studies import Visitor, draft, make_ads, open_study, opened, state_of

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_modelling")]


def plan_of(study):
    return dict(study.blocks.values_list("number", "items"))


def finish(study, people):
    with jobs_in_foreground():
        for _ in range(people):
            Visitor(study).finish()


def test_a_round_replaces_only_blocks_that_nobody_has_claimed():
    study = open_study("economy", ads=8, judgments=12)
    before, slow = plan_of(study), Visitor(study).start()
    finish(study, 1)
    assert plan_of(study) == before

    finish(study, 1)
    changed = [number for number, items in plan_of(study).items() if items != before[number]]
    assert changed == list(range(4, 13))
    assert list(study.rounds.values_list("number", "verified", "replaced")) == [(1, 2, 9)]
    assert slow.finish().participation.state == "counted"


def test_when_everyone_arrives_at_once_nobody_waits_for_a_round():
    study = open_study("economy", ads=4, judgments=6)
    before = plan_of(study)
    with jobs_in_foreground():
        for visitor in [Visitor(study).start() for _ in range(6)]:
            assert visitor.finish().participation.state == "counted"

    assert (state_of(study), plan_of(study)) == ("finished", before)


def test_without_rounds_the_plan_stands():
    study = open_study("economy", ads=4, judgments=6, adaptive=False)
    finish(study, 3)
    assert not Job.objects.filter(function=ROUND_JOB).exists()


def test_a_clear_winner_stops_the_study_and_whoever_is_under_way_still_counts(researcher):
    study = open_study("economy", ads=2, judgments=90, stop_at_top=1)
    slow = Visitor(study).start()
    finish(study, 15)

    assert state_of(study) == "finished"
    assert study.blocks.filter(cancelled=True).count() == 75
    assert Visitor(study).finish().screen["outcome"] == "full"
    assert "cancelled 75 of its 90 blocks" in researcher.get(study.get_absolute_url()).text
    assert "Pocock" in section(study, "methods").html

    with jobs_in_foreground():
        assert slow.finish().participation.state == "counted"
    assert (Progress(study).filled, Progress(study).blocks) == (16, 16)
    assert section(study, "methods").data["people"] == 16

    top_up(study)
    finish(study, 16)
    assert state_of(study) == "open"


def test_a_study_that_could_stop_on_its_scores_reports_wider_intervals():
    ads = make_ads(Cars=4)

    def reach(**goal):
        study = opened(draft("economy", ads=ads, judgments=12, adaptive=False, **goal))
        ranked = section(played_out(study, dict.fromkeys(ads, 0)), "ranking").data["ads"]
        return np.mean([(ad["high"] - ad["value"]) / ad["se"] for ad in ranked])

    assert reach(stop_at_top=1) > 2.45 > reach() >= Z - 0.01


def test_each_category_stops_by_itself():
    cars, food = make_ads(Cars=3), make_ads(Food=3)
    study = opened(draft("economy", ads=cars + food, judgments=42, stop_at_top=1))
    played_out(study, dict.fromkeys(cars + food, 0) | {cars[0]: 1})

    assert study.rounds.last().settled == ["Cars"]
    done = {each.name: each.done for each in Progress(study).by_category()}
    assert done["Cars"] < done["Food"] == 2 * 42


def test_it_stops_at_the_precision_asked_for():
    ads = make_ads(Cars=5)
    study = opened(draft("economy", ads=ads, judgments=60, stop_at_precision=0.7))
    played_out(study, {ad: ad.pk for ad in ads})

    *earlier, last = study.rounds.values_list("widest", flat=True)
    assert min(earlier) > 0.7 >= last
    assert Progress(study).filled < 60
    assert all(ad["high"] - ad["value"] <= 0.7 for ad in section(study, "ranking").data["ads"])


def test_the_level_for_every_look_is_wrong_one_time_in_twenty():
    steps = np.random.default_rng(0).standard_normal((200_000, ROUNDS))
    strayed = np.abs(steps.cumsum(axis=1) / np.sqrt(np.arange(1, ROUNDS + 1))).max(axis=1)

    assert np.mean(strayed > ndtri((1 + LEVEL_FOR_EVERY_LOOK) / 2)) == pytest.approx(
        0.05, abs=0.002
    )
    assert np.mean(strayed > Z) > 0.15


def test_an_ad_withdrawn_while_a_round_computes_leaves_no_empty_block(monkeypatch):
    study = open_study("economy", ads=3, judgments=12)

    def withdraw_meanwhile(*arguments, **options):
        withdraw_ad(study.entries.first(), "Wrong file", None)
        monkeypatch.undo()
        return steer(*arguments, **options)

    monkeypatch.setattr("labels.rounds.job.steer", withdraw_meanwhile)
    finish(study, 2)
    gone = study.entries.get(withdrawn=True).ad_id
    assert study.rounds.exists()
    assert all(any(gone not in pair for pair in block.items) for block in unclaimed(study))


def test_cancelled_blocks_do_not_put_off_the_next_look():
    study = open_study("economy", ads=3, judgments=24)
    finish(study, 4)
    study.blocks.filter(number__gt=8).update(cancelled=True)
    finish(study, 1)
    assert list(study.rounds.values_list("number", flat=True)) == [1, 3]
