"""Studies built in the admin and taken in Chromium, against a real server and its workers."""

import csv
import gzip
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from studies.media.sound import read_sound
from tests.support.browser import PHONE
from tests.support.installation import Installation
from tests.support.participant import Person
from tests.support.researcher import Researcher
from tests.support.sounds import write_sound

STATIC = Path(__file__).resolve().parents[3] / "static" / "participants"
VIDEOS = ["demo_mother15.mp4", "us_starbucks_15s.avi"]
EXCERPTS = 4
EXCERPT_SECONDS = 1.5
REFUSE_FIRST_PLAY = """() => {
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = () => {
    HTMLMediaElement.prototype.play = play;
    return Promise.reject(new DOMException("", "NotAllowedError"));
  };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, shared_data):
    site = Installation(tmp_path_factory.mktemp("site"))
    ads = site.folder / "ads"
    rows = [["file", "category", "advertiser"]]
    for path in sorted((shared_data / "ads-audio").glob("*.mp3"))[:EXCERPTS]:
        sound = read_sound(path)
        excerpt = sound.samples[:, 3 * sound.rate :][:, : int(EXCERPT_SECONDS * sound.rate)]
        rows += [
            [
                write_sound(ads / f"{path.stem}.wav", excerpt, sound.rate).name,
                "Radio",
                path.stem[3:],
            ]
        ]
    for name in VIDEOS:
        rows += [[Path(shutil.copy(shared_data / "ads-video" / name, ads)).name, "TV", ""]]
    with (site.folder / "manifest.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    site.run("import_ads", ads, "--manifest", "manifest.csv")
    site.serve()
    yield site
    site.stop()


@pytest.fixture
def admin(site, new_page):
    return Researcher(new_page(), site)


@pytest.fixture
def arrive(site, new_page):
    def at(link, **options):
        page = new_page({**PHONE, "width": 360}, **options)
        page.goto(link)
        return Person(page, site.folder / "data" / "adjury.sqlite3")

    return at


def assert_usable(page):
    expect(page.locator(".questions[inert]")).to_have_count(
        page.locator(".waiting:visible").count()
    )
    page.wait_for_function("() => !document.getAnimations().length")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def complete(person):
    """Checks each kind of screen for faults of access, before and after listening."""
    seen = set()
    while person.screen != "end":
        is_new = (title := person.page.title()) not in seen
        seen.add(title)
        if is_new:
            assert_usable(person.page)
        person.listen()
        person.fill()
        if is_new:
            assert_usable(person.page)
        person.submit()
    assert_usable(person.page)


def test_a_prolific_participant_completes_a_pairwise_study_through_every_mishap(
    site, admin, arrive
):
    admin.make_study("Spring radio", "pairwise", "Radio", recruiter="prolific")
    link = admin.open_study().replace("{{%PROLIFIC_PID%}}", "person1")
    link = link.replace("{{%STUDY_ID%}}", "study1").replace("{{%SESSION_ID%}}", "session1")
    person = arrive(link, has_touch=True, is_mobile=True)
    page = person.page
    person.go_on(until="page")
    first = person.screen

    # A refused autoplay is explained, and the questions stay locked.
    page.evaluate(REFUSE_FIRST_PLAY)
    page.locator(".clip button").first.tap()
    expect(page.get_by_text("Your browser did not start the sound")).to_be_visible()
    expect(page.locator(".questions")).to_have_attribute("inert", "")

    # Skipping to the end is not listening.
    page.locator("audio").first.evaluate(
        "a => new Promise(done => { a.onended = done; a.currentTime = 1.3; a.play() })"
    )
    expect(page.locator(".heard")).to_have_count(0)

    # A reload keeps the place, what was heard and what was ticked.
    person.listen()
    person.fill()
    page.reload()
    assert person.screen == first
    expect(page.locator("[name=preference]:checked")).to_have_count(1)

    # Without a connection the answer waits, and goes by itself once there is one.
    page.context.set_offline(True)
    page.locator("button.next").click()
    expect(page.get_by_text("We cannot reach the server")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("form")).not_to_have_attribute("data-screen", first, timeout=30_000)

    # An answer whose reply is lost is sent again, and so is a double click.
    person.listen()
    person.fill()
    page.route("**/api/visits/**", lambda route: (route.fetch(), route.abort()), times=1)
    second = person.screen
    page.locator("button.next").dblclick()
    expect(page.locator("form")).not_to_have_attribute("data-screen", second, timeout=30_000)

    # Going back and following the link again both resume.
    third = person.screen
    page.go_back()
    page.goto(link)
    expect(page.locator("form")).to_have_attribute("data-screen", third)

    complete(person)
    code = page.locator(".code b").inner_text()
    expect(page.get_by_role("link", name="Return to Prolific")).to_have_attribute(
        "href", f"https://app.prolific.com/submissions/complete?cc={code}"
    )
    expect(admin.page.locator(".finding")).to_contain_text("1 of 3 blocks", timeout=30_000)

    admin.page.get_by_role("button", name="Close and analyse").click()
    site.wait_for_jobs()
    with zipfile.ZipFile(admin.download_export()) as export:
        rows = list(csv.DictReader(export.read("comparisons.csv").decode("utf-8-sig").splitlines()))
    assert sorted(row["kind"] for row in rows) == ["gold", "repeat", *["test"] * 6]
    assert {row["verified"] for row in rows} == {"true"}


def test_an_empathy_study_in_spanish_and_in_the_dark(admin, arrive):
    admin.make_study("Empatía", "empathy", "Radio", language="es")
    admin.change("Welcome", practice=True)
    person = arrive(admin.open_study(), color_scheme="dark")

    expect(person.page.locator("html")).to_have_attribute("lang", "es")
    complete(person)
    expect(person.page.get_by_text("Tu código")).to_be_visible()
    assert admin.verdicts() == ["Verified"]


def test_an_effectiveness_study_of_videos(admin, arrive):
    admin.make_study("Television", "effectiveness", "TV")
    person = arrive(admin.open_study())
    person.go_on(until="page")
    person.listen()

    video = person.page.locator("video")
    assert video.evaluate("video => video.getVideoPlaybackQuality().totalVideoFrames") > 100
    complete(person)
    assert admin.verdicts() == ["Verified"]


def test_an_aesthetics_study_with_a_question_of_ones_own(admin, arrive):
    admin.make_study("Sound design", "aesthetics", "Radio")
    admin.add_question(text="Anything else?", key="remark", kind="text")
    person = arrive(admin.open_study())
    person.go_on(until="page")

    expect(person.page.get_by_text("Anything else?")).to_be_visible()
    complete(person)
    assert admin.verdicts() == ["Verified"]


def test_a_preview_works_by_keyboard_alone_and_counts_nowhere(site, admin):
    admin.make_study("Keys", "pairwise", "Radio")
    page = admin.preview()

    def press(*keys):
        screen = page.locator("form").get_attribute("data-screen")
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("form")).not_to_have_attribute("data-screen", screen)
        expect(page.locator("h1")).to_be_focused()

    press("Tab", "Space", "Enter")
    press(*["Tab", "Space"] * 3, "Enter")
    press("Tab", "Enter", "Tab", "Space", "Enter")
    press("Tab", "Enter")
    press(
        "Tab", "Space", "Tab", *["Tab", "Space"] * 2, *["Tab"] * 4, *["Tab", "Space"] * 2, "Enter"
    )
    assert admin.verdicts() == []


def test_a_participant_can_withdraw(admin, arrive):
    admin.make_study("Second thoughts", "aesthetics", "Radio")
    person = arrive(admin.open_study())
    person.go_on(until="page")
    person.answer()
    person.page.get_by_text("Withdraw from this study").click()
    person.page.get_by_role("button", name="Delete my answers").click()

    expect(person.page.locator("h1")).to_have_text("You have withdrawn")
    assert admin.verdicts() == ["Withdrew"]


def test_the_pages_scripts_and_styles_are_its_own_and_under_30_kb(admin, new_page):
    admin.make_study("Weight", "aesthetics", "Radio")
    page, loaded = new_page(), []
    page.on("response", lambda response: loaded.append(response))
    policy = page.goto(admin.open_study()).headers["content-security-policy"]

    code = [each for each in loaded if re.search(r"\.(js|css)$", each.url)]
    assert {each.url.rpartition("/")[2] for each in code} == {f.name for f in STATIC.iterdir()}
    assert sum(len(gzip.compress(each.body())) for each in code) < 30_000
    assert "unsafe" not in policy


def test_an_economy_block_plays_each_ad_once(site, admin, arrive):
    admin.make_study("Thrifty", "economy", "Radio")
    admin.change("Plan", judgments=1)
    person = arrive(admin.open_study())
    page = person.page
    person.go_on(until="page")
    while not page.get_by_role("group", name="Previous ad").count():
        person.answer()

    # The ad just heard counts as heard, and can be played again. The new one unlocks the answers.
    previous = page.locator(".clip").first
    expect(previous).to_contain_text("Play again")
    previous.locator("button").click()
    page.wait_for_function("() => document.querySelector('audio').ended")
    page.reload()
    expect(page.locator(".heard")).to_have_count(1)
    expect(page.locator(".questions")).to_have_attribute("inert", "")

    page.evaluate("addEventListener('play', () => window.plays = (window.plays ?? 0) + 1, true)")
    complete(person)
    # Two of the four ads were left, then the gold ad, and one ad again to follow it.
    assert page.evaluate("plays") == EXCERPTS - 2 + 2
    assert admin.verdicts() == ["Verified"]
