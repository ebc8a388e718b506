import json
import subprocess

import pytest
from django.core.management import CommandError
from playwright.sync_api import expect

from studies.models import Ad
from tests.support.browser import PHONE

COUNTS = "[model.objects.count() for model in (Ad, Study, Participant, LabelSet, TrainedModel)]"


def test_the_demo_survives_a_stop_and_a_second_run_and_serves_its_links(installation, new_page):
    first = installation.run("demo", "--no-serve")
    assert [study["state"] for study in first["studies"]] == ["finished", "open"]
    assert all(model["simulated"] and model["auc_low"] > 0.5 for model in first["models"])
    assert installation.evaluate("[x.simulated for x in LabelSet.objects.all()]") == [True] * 4
    assert installation.evaluate("Ad.objects.filter(simulated=False).count()") == 0
    assert [each["name"] for each in first["models"][-1]["recipe"]["labels"]] == [
        "demo-log-lcr",
        "demo-preference",
    ]
    made = installation.evaluate(COUNTS)

    # As if the first run had been stopped just before its last job.
    installation.evaluate("Job.objects.filter(function__endswith='.fit').update(state='waiting')")
    installation.evaluate("ReportSection.objects.filter(key='models').delete()")
    installation.server = subprocess.Popen(
        installation.command("demo", "--port=0", "--json"),
        env=installation.environment,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
    links = json.loads(installation.server.stdout.readline())
    assert installation.evaluate(COUNTS) == made

    page = new_page(PHONE)
    page.goto(links["sign_in_url"])
    page.goto(links["report_url"])
    expect(page.locator("#models")).to_contain_text("demo-log-lcr")
    page.locator("#models").get_by_role("link", name="demo-preference v1", exact=True).click()
    expect(page.get_by_text("It learnt from simulated labels")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    visitor = new_page(PHONE)
    visitor.goto(links["participant_url"])
    expect(visitor.get_by_text("agree").first).to_be_visible()


def test_the_demo_leaves_a_real_study_of_its_name_alone(transactional_db, adjury):
    adjury("create_study", "demo")
    with pytest.raises(CommandError, match="needs the name “demo”"):
        adjury("demo", "--no-serve")
    assert not Ad.objects.exists()
