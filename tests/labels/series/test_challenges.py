from datetime import timedelta

import pytest
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from labels.models import LabelSet
from studies.corrections import withdraw_ad
from studies.drafts import copy_study
from studies.erasure import erase
from studies.models import Study
from studies.planning.forecast import Forecast
from studies.planning.obstacles import blockers, warnings
from tests.support.chained import played_out, section
from tests.support.studies import Visitor, draft, make_ad, make_ads, opened, state_of

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_modelling")]


@pytest.fixture
def ads():
    return make_ads(Cars=4)


@pytest.fixture
def ranked(ads):
    study = opened(draft("economy", judgments=20, adaptive=False))
    return played_out(study, dict(zip(ads, [0, 1, 2, 4], strict=True)))


def challenge(against, **settings):
    return draft("challenger", against=against.slug, **settings)


def roles(study):
    return {entry.ad: entry.anchor for entry in Forecast(study).entries}


def test_new_ads_meet_the_best_ad_and_a_well_measured_one(ads, ranked):
    new, stray = make_ad("Cars"), make_ad("Boats")
    study = challenge(ranked)

    found = roles(study)
    assert (found.pop(new), found.pop(ads[3]), list(found.values())) == (None, 0, [1])
    assert f"a ranked ad in the same category: {stray.key}." in " ".join(warnings(Forecast(study)))
    assert roles(challenge(ranked, ads=[new, ads[0]], anchors=1)) == {new: None, ads[0]: 0}


def test_with_nothing_new_it_cannot_open(ranked):
    assert "None of these ads is new" in blockers(Forecast(challenge(ranked)))[0]


def test_a_weekly_series_shares_one_scale(ads, ranked, researcher):
    truth = dict(zip(ads, [0, 1, 2, 4], strict=True))
    Study.objects.update(opened_at=ranked.opened_at - timedelta(days=14))
    truth[strong := make_ad("Cars")] = 9
    first = played_out(opened(challenge(ranked)), truth)
    truth[weak := make_ad("Cars")] = -3
    second = copy_study(first)
    Study.objects.filter(pk=second.pk).update(seed=1)
    assert Forecast(second).to_beat == [strong.key]
    played_out(opened(second), truth)

    assert section(first, "challenge").finding.startswith(f"{strong} is better than {ads[3]}")
    assert section(second, "challenge").finding.startswith(f"{weak} is worse than {strong}")
    assert first.participants.count() < 60
    labels = LabelSet.objects.named(f"{ranked.slug}-series").labels.order_by("value")
    scores = {label.ad: label.value for label in labels}
    assert scores[weak] < 0 < scores[ads[3]] < scores[strong]
    assert sum(scores[ad] for ad in ads) == pytest.approx(0, abs=1e-4)

    report = researcher.get(reverse("study-report", args=[second.pk])).text
    assert "When it was new" in report
    assert "a series of studies" in researcher.get(labels[0].label_set.get_absolute_url()).text

    with jobs_in_foreground():
        erase(ranked.participants.filter(participations__state="counted").first(), None)
    newest = LabelSet.objects.named(f"{ranked.slug}-series")
    assert newest.provenance["people"] == labels[0].label_set.provenance["people"] - 1


def test_people_do_not_join_a_simulated_scale_and_a_verdict_outlives_its_origin(ads, ranked):
    new = make_ad("Cars")
    study = challenge(ranked, judgments=6, quick_questions=0)
    assert "was simulated" in " ".join(warnings(Forecast(study)))
    opened(study)
    with jobs_in_foreground():
        while state_of(study) == "open":
            Visitor(study).finish()

    assert not study.sections.filter(key="series").exists()
    assert [ad["ad"] for ad in section(study, "challenge").data["ads"]] == [new.key]

    ranked.delete()
    with jobs_in_foreground():
        erase(study.participants.first(), None)
    assert section(study, "challenge").data["ads"][0]["against"] == ads[3].key


def test_the_form_makes_a_challenge(ranked, researcher):
    make_ad("Cars")
    form = {"name": "Week 2", "language": "en", "recruiter": "link", "hourly_rate": 12, "fee": 0}
    for template, against in {"challenger": ranked, "economy": None}.items():
        given = form | {"template": template, "against": ranked.pk}
        page = researcher.post(reverse("admin:studies_study_add"), given, follow=True)
        assert page.context["study"].against == against
        assert ("New ads are set against" in page.text) == bool(against)


def test_withdrawn_ads_stay_out_and_a_deleted_challenge_can_be_run_again(ads, ranked):
    truth = dict(zip([*ads, new := make_ad("Cars")], [0, 1, 2, 4, 9], strict=True))
    study = played_out(opened(challenge(ranked, judgments=12)), truth)
    with jobs_in_foreground():
        withdraw_ad(study.entries.get(anchor=0), "Out of licence", None)
    assert section(study, "challenge").finding.startswith(f"There is no verdict against {ads[3]}")

    newer = make_ad("Cars")
    following = opened(challenge(study))
    assert following.against == ranked
    assert {entry.ad for entry in following.entries.filter(is_gold=False, anchor=None)} == {newer}
    assert not following.entries.filter(ad=ads[3]).exists()

    Study.objects.filter(pk__in=[study.pk, following.pk]).delete()
    assert roles(challenge(ranked))[new] is None
