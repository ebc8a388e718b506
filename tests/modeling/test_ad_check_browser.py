import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.checked import CLEAN, HISSY, SPOKEN_AD, spliced_ad
from tests.support.planted import write_labels, write_planted_ads
from tests.support.researcher import Researcher
from tests.support.sounds import voice_like
from tests.support.videos import scene, write_frames

WITH_SIDEBAR = {"width": 1440, "height": 900}
NARROW = {"width": 360, "height": 740}


def assert_usable_on_a_phone(page):
    wide = page.viewport_size
    page.set_viewport_size(NARROW)
    page.wait_for_function("document.querySelector('.page').getBoundingClientRect().right <= 360")
    assert page.evaluate("(p => p.scrollWidth <= p.clientWidth)(document.querySelector('.page'))")
    found = Axe().run(page, context=".page")
    assert not found.violations_count, found.generate_report()
    page.set_viewport_size(wide)


def test_a_researcher_trains_a_model_and_checks_ads_with_it(
    installation, new_page, planted, tmp_path
):
    installation.run("import_ads", planted.folder, "--manifest", planted.manifest)
    labels = write_labels(tmp_path / "hiss.csv", planted.merits)
    installation.run("import_labels", labels, "--name=hiss")
    installation.serve()
    page = new_page(WITH_SIDEBAR)
    researcher = Researcher(page, installation)

    page.get_by_role("link", name="Label sets").first.click()
    page.locator("#result_list").get_by_role("link", name="hiss").click()
    researcher.go_to("Train a model")
    researcher.fill(features="timbre")
    page.get_by_role("button", name="Train", exact=True).click()
    page.locator("a[href*=trainedmodel]", has_text="hiss v1").first.wait_for(timeout=180_000)

    page.get_by_role("link", name="Check an ad").first.click()
    ad = spliced_ad(tmp_path / "spring.wav", *[CLEAN] * 6, *[HISSY] * 3, *[CLEAN] * 6)
    page.locator("[name=ads]").set_input_files(ad)
    researcher.fill(category="Category 1")
    page.get_by_role("button", name="Check", exact=True).click()
    playhead = page.get_by_role("slider", name="Position in the ad")
    playhead.wait_for()
    expect(page.locator(".finding")).to_contain_text("of 11 in Category 1")

    def played():
        return page.evaluate("document.querySelector('audio').currentTime")

    page.wait_for_load_state()
    playhead.press("Space")
    page.wait_for_function("document.querySelector('.playhead').valueAsNumber > 1.2")
    playhead.press("Space")
    assert float(playhead.input_value()) == pytest.approx(played(), abs=0.3)
    box = playhead.bounding_box()
    playhead.click(position={"x": box["width"] / 2, "y": box["height"] / 2})
    assert played() == pytest.approx(7.5, abs=0.1)
    playhead.press("ArrowRight")
    assert played() == pytest.approx(8.5, abs=0.1)
    expect(page.locator("[data-now=time]")).to_have_text("0:08")
    playhead.press("Home")
    page.get_by_role("button", name="Lowest quality").click()
    assert 6 <= played() <= 8
    assert_usable_on_a_phone(page)

    researcher.go_to("Check another")
    assert_usable_on_a_phone(page)
    folder = write_planted_ads(tmp_path / "summer", 3, first=100).folder
    zone = page.locator(".drop").bounding_box()
    drag = {"x": zone["x"] + 20, "y": zone["y"] + 20}
    drag["data"] = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, **drag})
    expect(page.locator("[data-chosen]")).to_have_text("3 files chosen")
    page.get_by_role("button", name="Check", exact=True).click()
    page.locator(".ranked").wait_for()
    expect(page.locator(".ranked tbody tr")).to_have_count(3)
    assert_usable_on_a_phone(page)

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".checks tbody th")).to_have_text(["spring.wav"])

    frames = scene(1, 50) + scene(2, 50, speed=4) + scene(3, 75)
    film = write_frames(tmp_path / "film.mp4", frames, voice_like(seconds=7))
    page.locator("[name=ads]").set_input_files(film)
    page.get_by_role("button", name="Check", exact=True).click()
    playhead.wait_for()
    page.wait_for_load_state()
    expect(page.locator(".drawing image")).to_have_count(3)
    page.get_by_role("button", name="Shot 3").click()
    expect(page.locator(".shots [aria-current]")).to_have_text("0:04")
    expect(page.locator("[data-now=motion]")).to_have_text("0%")
    page.get_by_role("button", name="Climax").click()
    assert page.evaluate("document.querySelector('video').currentTime") == pytest.approx(3, abs=1)
    expect(page.locator(".shots [aria-current]")).to_have_text("0:02")
    assert_usable_on_a_phone(page)

    researcher.go_to("Check another")
    page.locator("[name=ads]").set_input_files(SPOKEN_AD)
    page.get_by_role("button", name="Check", exact=True).click()
    keyword = page.locator(".transcript mark.positive", has_text="warm").first
    keyword.click(timeout=180_000)
    assert 1 < played() < 4
    current = page.locator(".transcript [aria-current]")
    expect(current).to_have_text(keyword.inner_text())
    playhead.press("Space")
    expect(current).not_to_have_text(keyword.inner_text())
    assert_usable_on_a_phone(page)
