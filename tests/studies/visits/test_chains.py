from datetime import timedelta

import pytest
from django.db.models import F

from studies.corrections import withdraw_ad
from studies.lifecycle import top_up
from studies.models import Panel
from studies.planning.forecast import Forecast
from studies.planning.obstacles import blockers
from tests.support.studies import Visitor, draft, fill, make_ads, open_study, opened

pytestmark = pytest.mark.django_db


def listened_to(visitor):
    return list(visitor.participation.trials.filter(kind__in=["test", "gold"]))


@pytest.mark.parametrize("sizes", [{"Cars": 8}, {"Cars": 3}, {"Cars": 2}, {"Cars": 4, "Food": 5}])
def test_a_sitting_plays_what_the_forecast_says_and_a_gold_ad_gives_two_checks(sizes):
    study = draft("economy", ads=make_ads(**sizes), judgments=2)
    forecast = Forecast(study)
    visitor = Visitor(opened(study)).finish()

    trials = listened_to(visitor)
    assert [trial.carried for trial in trials] == [False] + [True] * (len(trials) - 1)
    assert sum(len(trial.to_play) for trial in trials) == forecast.plays / forecast.blocks
    assert study.blocks.count() == forecast.blocks
    assert visitor.participation.checks.filter(kind="gold").count() == 2
    assert visitor.participation.state == "counted"


def test_preferring_the_gold_ad_excludes():
    visitor = Visitor(open_study("economy", ads=8), misses=["gold"]).finish()
    assert visitor.participation.state == "excluded"


def test_a_repeat_comes_last_so_that_it_breaks_no_chain():
    visitor = Visitor(open_study("economy", ads=8, repeats=1)).finish()
    assert visitor.participation.trials.last().kind == "repeat"
    assert visitor.participation.checks.get(kind="repeat").missed is False


def test_only_the_new_ad_must_be_played():
    visitor = Visitor(open_study("economy", ads=8, listen=True, quick_questions=0)).start()

    def answers_after(seconds):
        trial = visitor.participation.trials.filter(pk=visitor.trial.pk)
        trial.update(served_at=F("served_at") - timedelta(seconds=seconds))
        return visitor.answer().reply.status_code == 200

    assert [answers_after(31), answers_after(30)] == [False, True]
    clips = [(clip["label"], clip["is_heard"]) for clip in visitor.screen["clips"]]
    assert clips == [("Previous ad", True), ("New ad", False)]
    assert len(visitor.screen["preload"]) == 1
    assert [answers_after(20), answers_after(11)] == [False, True]


def test_after_a_withdrawn_ad_both_ads_must_be_played():
    study = open_study("economy", ads=12, gold_checks=0, quick_questions=0)
    visitor = Visitor(study).start()
    withdraw_ad(study.entries.get(ad=listened_to(visitor)[1].second_id), "Wrong file", None)

    visitor.answer()
    assert visitor.trial.position == 3
    assert [clip["is_heard"] for clip in visitor.screen["clips"]] == [False, False]


def test_a_top_up_adds_a_quarter():
    study = fill(open_study("economy", ads=4, judgments=8, adaptive=False))
    top_up(study)

    study.refresh_from_db()
    assert (study.judgments, study.state) == (10, "open")
    assert list(study.blocks.values_list("number", flat=True)) == list(range(1, 11))


@pytest.mark.parametrize(("minutes", "people_an_ad"), [(None, 8), (10, 2)])
def test_a_panel_gets_a_plan_that_it_can_finish(minutes, people_an_ad):
    panel = Panel.objects.create(name="Office")
    for number in range(10):
        panel.members.create(name=f"Member {number}")
    study = draft("economy", ads=make_ads(Cars=30), panel="Office", minutes_each=minutes)
    forecast = Forecast(study)

    assert blockers(forecast) == []
    assert forecast.size.judgments == people_an_ad
    assert forecast.minutes_each <= (minutes or 60)


@pytest.mark.parametrize(
    ("template", "settings", "cause"),
    [
        ("empathy", {"chained": True}, "Chains are made of comparisons"),
        ("pairwise", {"stop_at_top": 1}, "Turn chains on"),
        ("challenger", {}, "Choose the earlier study"),
    ],
)
def test_a_plan_that_cannot_work_says_why(template, settings, cause):
    make_ads(Cars=4)
    assert cause in " ".join(blockers(Forecast(draft(template, **settings))))


def test_a_question_about_each_ad_is_asked_once_around_a_gold_ad():
    study = draft("economy", ads=make_ads(Cars=8))
    study.questions.create(key="fun", kind="scale", text="Is it fun?", options="No\nYes")
    trials = listened_to(Visitor(opened(study)).start())

    asked = [ad for trial in trials for ad in trial.to_rate]
    assert len(asked) == len(set(asked)) == 8 + 1
    assert sum(len(trial.to_rate) for trial in trials if trial.kind == "test") == 8
