from random import Random

import pytest
from django.core.management import CommandError
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from adjury.models import Job
from labels.planner.dry_run import DryRun, random_quality, stand_ins
from labels.planner.plans import MOST_ADS, Planner
from studies.designs import TEMPLATES
from studies.planning.forecast import Forecast
from tests.support.studies import draft, make_ads, opened

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_planner_prices_each_plan_and_adopts_one(adjury, researcher, analyst, monkeypatch):
    monkeypatch.setattr("labels.planner.job.MOST_RUNS", 12)
    make_ads(Cars=8)
    study = draft(hourly_rate=12)
    panel = reverse("study-planner", args=[study.pk])
    with jobs_in_foreground():
        assert "<progress" in researcher.post(panel).text
    page = researcher.post(panel)
    assert page.text.count("<figure") == 2
    assert "simulated, not measured" in page.text
    assert analyst.post(panel).status_code == 403

    plans = {plan["name"]: plan for plan in adjury("plans", study.slug)["plans"]}
    full, chains = plans["All pairs, 3 people a pair"], plans["Chains, 69 people an ad"]
    assert (full["current"], full["cost"]) == (True, float(Forecast(study).cost))
    for spread in ("alike", "apart"):
        few = plans["Chains, 8 people an ad"]["accuracy"][spread]
        assert chains["accuracy"][spread]["value"] > few["value"] + 0.02

    dearer = draft(hourly_rate=24)
    reply = researcher.post(f"/api/studies/{dearer.slug}/plans/").json()
    assert [plan["cost"] for plan in reply["plans"]] == [2 * p["cost"] for p in plans.values()]
    assert Job.objects.count() == 1

    option = next(each for each in page.context["options"] if each.name == chains["name"])
    researcher.post(use := reverse("study-use-plan", args=[study.pk, option.number]))
    study.refresh_from_db()
    assert (study.template, float(Forecast(study).cost)) == ("economy", chains["cost"])
    assert study.instructions == str(TEMPLATES["economy"].instructions)

    opened(study)
    assert researcher.post(use).status_code == 404


def test_a_rating_study_has_no_plans_to_compare(adjury):
    make_ads(Cars=4)
    with pytest.raises(CommandError, match="asks for a preference"):
        adjury("plans", draft("empathy").slug)


def test_a_large_study_is_simulated_by_a_part_of_it():
    make_ads(Cars=130, Food=90, Toys=80, Beds=4)
    design = Planner(Forecast(draft())).design()

    assert design["sizes"] == [MOST_ADS, 80]
    assert all(plan["chained"] or plan["opponents"] for plan in design["plans"])


@pytest.mark.parametrize("template", ["pairwise", "economy"])
def test_a_dry_run_plays_what_the_forecast_says(template):
    make_ads(Cars=5)
    study, entries = draft(template, threshold=100), stand_ins([5])
    forecast, quality = Forecast(study), random_quality(entries, 1, Random(0))
    run = DryRun(study, entries, forecast.questions, quality, careless=0).fill()

    assert (run.plays, run.people) == (forecast.plays, forecast.blocks)
