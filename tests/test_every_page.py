from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize("setup", ["installation", "production"], ids=["sqlite", "postgresql"])
def test_every_linked_page_of_the_demo_opens_without_loading_a_heavy_library(request, setup):
    installation = request.getfixturevalue(setup)
    installation.run("demo", "--no-serve")
    installation.environment["PYTHONPATH"] = str(ROOT)
    crawled = installation.evaluate("__import__('tests.support.crawl').support.crawl.crawl()")

    assert crawled["broken"] == {}
    assert set(crawled["views"]) >= {
        "study-report",
        "label-set",
        "label-set-train",
        "label-set-ttests",
        "label-set-leaderboard",
        "label-set-evaluate",
        "participant",
        "enter",
        "api-docs",
    }
    assert set(crawled["modules"]).isdisjoint({"torch", "librosa", "sklearn", "statsmodels"})
