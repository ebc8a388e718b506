"""From a finished study to its t-tests and models, with no step in between."""

import json

import httpx
import pytest
from django.urls import reverse

from adjury.jobs.foreground import jobs_in_foreground
from labels.models import LabelSet
from modeling.models import TrainedModel
from modeling.training import train
from studies.erasure import erase
from studies.models import Study
from tests.support.installation import wait_for
from tests.support.planted import write_labels, write_planted_ads

SIMULATE = """
from studies.simulation import simulate
simulate(Study.objects.get(), careless=0.2, quality={merits})
"""


def test_real_workers_find_a_planted_effect_in_a_study_of_sixty_ads(installation, tmp_path):
    planted = write_planted_ads(tmp_path / "ads", 60)
    installation.run("import_ads", planted.folder, "--manifest", planted.manifest)
    installation.run(
        "import_labels", write_labels(tmp_path / "l.csv", planted.merits), "--name=log"
    )
    installation.run("create_study", "radio", "--set=compare_with=log", "--set=seed=1", "--open")
    installation.serve()

    # Unlike Adjury's commands, the shell runs no jobs: it leaves them all to the workers.
    done = installation.call("shell", "-c", SIMULATE.format(merits=json.dumps(planted.merits)))
    assert done.returncode == 0, done.stderr
    with httpx.Client(base_url=installation.url, timeout=60, trust_env=False) as researcher:
        researcher.get(installation.sign_in_link)
        page = reverse("study-report", args=[1])
        wait_for(lambda: 'id="models"' in researcher.get(page).text, seconds=300)
    installation.wait_for_jobs()

    report = dict(installation.evaluate("Study.objects.get().sections.values_list('key', 'data')"))
    assert list(report["models"]) == ["radio-preference", "radio-empathy", "log"]
    for name, model in report["models"].items():
        assert (model["recipe"]["learner"], model["simulated"]) == ("auto", name != "log")
        # The log is real, so it learns nothing from the simulated study.
        assert [each["name"] for each in model["recipe"]["labels"]] == [name]
        assert model["auc_low"] > 0.5
        assert "a cleaner background" in report["sound"][name]["better_ads_have"][:3]
    assert report["models"]["radio-preference"]["recipe"]["loudness_matched"]


@pytest.fixture
def finished(transactional_db, adjury, planted):
    def finish(*settings):
        adjury("import_ads", planted.folder, "--manifest", planted.manifest)
        quick = ["--set=judgments=1", "--set=quick_questions=0", "--set=seed=1"]
        adjury("create_study", "radio", *quick, *settings, "--open")
        adjury("simulate", "radio")
        return Study.objects.get()

    return finish


def test_a_small_study_says_why_it_has_no_tests_or_model(finished):
    findings = dict(finished("--set=categories=Category 0").sections.values_list("key", "finding"))

    assert "too few ads to compare" in findings["sound"]
    assert "too few ads to train" in findings["models"]
    assert not TrainedModel.objects.exists()


def test_erased_answers_make_models_stale_until_they_are_trained_anew(finished, adjury, planted):
    study = finished()
    old_labels = LabelSet.objects.named("radio-preference")
    # The simulated listeners' likes are random, so there is nothing to find.
    assert "plain features differs between" in study.sections.get(key="sound").finding
    assert "not clearly better than guessing" in study.sections.get(key="models").finding
    under_way = train(old_labels, name="under-way", learner="l1-logistic")

    with jobs_in_foreground():
        erase(study.participants.first(), by=None)
        assert not TrainedModel.objects.filter(stale=False).exists()
        adjury("simulate", "radio")

    assert under_way.save().stale
    scored = adjury("score", planted.folder / "ad-000.wav", "--model", "under-way")
    assert "erased" in scored["model"]["cautions"][-1]
    newest = TrainedModel.objects.named("radio-preference")
    assert (newest.version, newest.stale) == (2, False)
    assert newest.get_absolute_url() in study.sections.get(key="models").html
