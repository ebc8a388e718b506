import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.requirements import missing

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}


@pytest.fixture(scope="module")
def browser_arguments():
    return []


@pytest.fixture(scope="module")
def browser(browser_arguments):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        missing("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=browser_arguments)


@pytest.fixture
def new_page(browser):
    """Opens pages that share no storage, and fails the test on any uncaught script error."""
    pages, errors = [], []

    def open_page(viewport=DESKTOP, **options):
        page = browser.new_page(viewport=viewport, **options)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
