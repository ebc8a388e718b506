"""Label sets, and when a study is analysed."""

import json

import pytest

from adjury.jobs.running import Attempt, claim
from adjury.models import Job
from labels.analysis.job import analyse
from labels.models import Label, LabelSet, StudyLink
from labels.reports.queueing import ANALYSIS_JOB, queue_analysis
from labels.reports.results import study_results
from labels.signals import study_analysed
from studies.designs import TEMPLATES
from studies.erasure import erase
from tests.support.planted_study import Planted

pytestmark = pytest.mark.django_db
GOOD, BAD = Label.Grade.GOOD, Label.Grade.BAD


def filled(people=4, **settings):
    planted = Planted(**settings)
    for _ in range(people):
        planted.compare(planted.person())
    return planted


def labels(name):
    return {each.ad.key: each for each in LabelSet.objects.named(name).labels.select_related("ad")}


def analyses_waiting():
    return Job.objects.filter(function=ANALYSIS_JOB, state="waiting").count()


def test_classes_are_cut_within_each_category():
    planted = Planted(sizes=(4, 4))
    for _ in range(12):
        liking = {key: value + 1.5 * ("cars" in key) for key, value in planted.quality.items()}
        planted.compare(planted.person(), liking=liking)
    planted.analyse()

    graded = {key: each.grade for key, each in labels("radio-preference").items()}
    assert {key for key in graded if graded[key] == GOOD} == {"cars3", "food3"}
    assert {key for key in graded if graded[key] == BAD} == {"cars0", "food0"}
    assert labels("radio-empathy")["food3"].grade == GOOD
    assert LabelSet.objects.named("radio-empathy").provenance["cutoffs"].keys() == {"cars", "food"}


def test_only_verified_test_answers_count():
    planted = Planted(sizes=(2,))
    verified = planted.person()
    planted.choose(verified, "cars0", "cars1", "cars1")
    for kind in ("gold", "repeat", "practice"):
        planted.choose(verified, "cars1", "cars0", "cars0", kind=kind)
    for state in ("excluded", "surplus", "lapsed", "leased"):
        planted.choose(planted.person(state), "cars1", "cars0", "cars0")
    planted.analyse()

    winner = labels("radio-preference")["cars1"]
    assert (winner.count, winner.details["wins"], winner.grade) == (1, 1, GOOD)


def test_statements_make_one_score_with_reversed_ones_turned_round():
    planted = Planted("empathy", sizes=(5,))
    for _ in range(4):
        person = planted.person()
        for point, ad in enumerate(planted.ads, start=1):
            along = dict.fromkeys(["felt-along", "their-place"], point)
            planted.rate(person, ad, **along, **dict.fromkeys(["left-cold", "distant"], 6 - point))
    section = planted.analyse()["scale-empathy"]

    assert [each.value for _, each in sorted(labels("radio-empathy").items())] == [1, 2, 3, 4, 5]
    assert section.data["cronbach_alpha"]["value"] == pytest.approx(1)
    assert list(LabelSet.objects.values_list("name", flat=True)) == ["radio-empathy"]


def test_a_study_closed_early_is_ranked_in_its_pieces_and_lists_what_it_lacks():
    planted = Planted(sizes=(5, 1), state="closed")
    planted.compare(planted.person(), [("cars0", "cars1"), ("cars2", "cars3")])
    sections = planted.analyse()

    provenance = LabelSet.objects.named("radio-preference").provenance
    assert [each["ad"] for each in provenance["left_out"]] == ["cars4", "food0"]
    assert provenance["cutoffs"].keys() == {"cars (1)", "cars (2)"}
    assert "closed early" in provenance["notes"][0]
    assert "cannot tell the ads apart" in sections["ranking"].finding


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("people", [0, 1, 6])
@pytest.mark.parametrize("template", TEMPLATES)
def test_no_answers_or_identical_ones_give_a_report_without_figures(template, people):
    planted = Planted(template, sizes=(2, 1), state="closed")
    planted.log("log-lcr", {"cars0": 0.01})
    StudyLink.objects.create(study=planted.study, compare_with=["log-lcr"])
    values = {"scale": lambda q: 3, "choice": lambda q: q.labels[0], "text": lambda q: ""}
    values["voice"] = values["text"]
    asked = {q.key: values[q.kind](q) for q in planted.questions.values() if q.about == "ad"}
    for state in ["counted"] * people + ["excluded"]:
        person = planted.person(state, gender="Woman")
        if planted.study.paired:
            planted.choose(person, "cars0", "cars1", "cars0", reasons=["Brand"])
        for ad in planted.ads:
            planted.rate(person, ad, **asked)
    sections = planted.analyse()

    assert LabelSet.objects.filter(source="study").exists() == bool(people)
    assert not any("nan" in each.finding + each.html for each in sections.values())
    assert ("no verified answers" in sections["methods"].finding) == (not people)


def test_analysing_again_adds_an_equal_version_and_tells_the_apps_above():
    planted, heard = filled(), []

    def listen(label_sets, **_):
        heard.append([str(each) for each in label_sets])

    planted.analyse()
    before = {key: each.value for key, each in labels("radio-preference").items()}
    study_analysed.connect(listen)
    planted.analyse()
    study_analysed.disconnect(listen)

    assert heard == [["radio-preference v2", "radio-empathy v2"]]
    assert {key: each.value for key, each in labels("radio-preference").items()} == before


def test_another_sources_label_set_is_never_added_to():
    planted = filled()
    planted.log("radio-preference", {"cars0": 0.1})
    planted.analyse()
    assert LabelSet.objects.named("radio-preference").source == "log"
    assert LabelSet.objects.named("radio-preference-2").study == planted.study


def test_erasing_drops_the_report_of_a_study_that_is_still_open_and_analyses_it_again():
    planted = filled(state="open", ended_at=None)
    planted.analyse()
    erase(planted.study.participants.first(), None)

    assert (planted.study.sections.count(), analyses_waiting()) == (0, 1)
    assert planted.analyse()["methods"].data["people"] == 3


def test_a_question_whose_answers_are_all_erased_gets_an_empty_version(researcher):
    planted = Planted(sizes=(3,), state="closed")
    planted.compare(planted.person())
    planted.analyse()
    planted.rate(planted.person(), "cars0", empathy=2)
    erase(planted.study.participants.first(), None)
    planted.analyse()
    planted.analyse()

    emptied = LabelSet.objects.named("radio-preference")
    assert (emptied.version, emptied.labels.count()) == (2, 0)
    assert labels("radio-empathy").keys() == {"cars0"}
    assert "No verified answer" in researcher.get(emptied.get_absolute_url()).text


def test_a_study_that_was_never_analysed_waits_until_it_ends():
    planted = filled(state="open", ended_at=None)
    erase(planted.study.participants.first(), None)
    StudyLink.objects.create(study=planted.study, compare_with=["log-lcr"])
    assert analyses_waiting() == 0


def test_an_analysis_overtaken_by_an_erasure_publishes_nothing():
    planted = filled()

    def erase_midway(share_done):
        if share_done == 0.5:
            erase(planted.study.participants.first(), None)

    analyse(Attempt(claim(queue_analysis(planted.study).pk), erase_midway), planted.study.pk)
    assert not planted.study.sections.exists()
    assert (LabelSet.objects.count(), analyses_waiting()) == (0, 1)


def test_a_changed_link_analyses_again_and_a_deleted_study_does_not():
    planted = filled()
    planted.analyse()
    StudyLink.objects.create(study=planted.study, compare_with=["log-lcr"])
    assert analyses_waiting() == 1
    assert planted.analyse()["behaviour"].finding.startswith("There is no label set called log-lcr")

    planted.study.delete()
    assert analyses_waiting() == 0


def test_results_are_plain_json():
    planted = filled(source="simulated")
    assert study_results(planted.study)["sections"] == []
    planted.analyse()
    results = json.loads(json.dumps(study_results(planted.study), allow_nan=False))

    assert results["simulated"]
    assert {"name": "radio-preference", "version": 1} in results["label_sets"]
    assert results["sections"][0]["data"]["ads"][0]["rank"] == 1
