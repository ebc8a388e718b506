from itertools import pairwise

from playwright.sync_api import expect

from tests.modeling.test_ad_check_browser import WITH_SIDEBAR, assert_usable_on_a_phone
from tests.support.researcher import Researcher
from tests.support.tables import rows_in


def test_a_researcher_builds_and_plays_a_break_of_real_ads(installation, new_page, shared_data):
    folder = shared_data / "ads-audio"
    installation.run("import_ads", folder, "--manifest", *folder.glob("*.csv"))
    installation.serve()
    page = new_page(WITH_SIDEBAR)
    researcher = Researcher(page, installation)

    page.get_by_role("link", name="Sequences").first.click()
    researcher.go_to("Build a sequence")
    researcher.fill(first="us_starbucks", length=120)
    page.get_by_role("button", name="Build", exact=True).click()
    expect(page.get_by_role("button", name="Play all")).to_be_enabled(timeout=180_000)
    expect(page.locator(".finding").first).to_contain_text("no sequence outcomes to learn from")
    expect(page.locator("#search svg").first).to_contain_text("Random sampling")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    ads = rows_in(download.value.path())
    assert ads[0]["item"] == "us_starbucks"
    assert 115 <= sum(float(ad["seconds"]) for ad in ads) <= 120
    assert len({ad["advertiser"] for ad in ads}) == len(ads)
    assert all(one["category"] != other["category"] for one, other in pairwise(ads))

    page.get_by_role("button", name="Play all").click()
    status, player = page.locator(".sequence [role=status]"), page.locator(".sequence audio")
    for ad in ads:
        expect(status).to_have_text(f"{ad['position']} of {len(ads)}: {ad['item']}", timeout=30_000)
        page.wait_for_function("document.querySelector('.sequence audio').currentTime > 0.2")
        assert abs(player.evaluate("audio => audio.duration") - float(ad["seconds"])) < 0.3
        player.evaluate("audio => { audio.currentTime = audio.duration - 0.2 }")
    expect(status).to_have_text("Played to the end.", timeout=30_000)
    assert_usable_on_a_phone(page)
