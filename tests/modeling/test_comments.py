"""Opinions from a real browser's microphone to the report, through the real models."""

import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from modeling.comments.section import comments_section
from tests.support.browser import PHONE
from tests.support.participant import Person
from tests.support.requirements import missing
from tests.support.researcher import Researcher
from tests.support.sounds import tone, write_sound

PRAISE = "This is wonderful. I love the music, and it is very funny."
SPOKEN_SECONDS = 5


@pytest.fixture(scope="module")
def browser_arguments(tmp_path_factory):
    if not shutil.which("espeak-ng"):
        missing("espeak-ng is not installed.")
    microphone = tmp_path_factory.mktemp("microphone") / "praise.wav"
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", microphone, PRAISE], check=True)
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone}"]


def test_a_recorded_opinion_reaches_the_report(installation, new_page):
    for number, name in enumerate(["spoken-of", "typed-of"]):
        write_sound(installation.folder / "ads" / f"{name}.wav", tone(300 + 100 * number))
    installation.run("import_ads", "ads", "--category", "Radio")
    installation.serve()
    admin = Researcher(new_page(), installation)
    admin.make_study("Opinions", "opinion", "Radio")
    admin.change("Plan", judgments=1)
    admin.change("Checks", gold_checks=0, quick_questions=0, speeding=0)
    page = new_page(PHONE, permissions=["microphone"])
    page.goto(admin.open_study())
    person = Person(page, installation.folder / "data" / "adjury.sqlite3")
    person.go_on(until="page")

    def record(button, seconds):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("timer")).to_have_text(f"{seconds} / 60 s", timeout=30_000)

    while person.screen != "end":
        person.listen()
        record("Record your answer", 1)
        page.get_by_role("button", name="Stop").click()
        page.get_by_label("Your recording").evaluate("audio => audio.play()")
        query = "SELECT key FROM studies_ad JOIN studies_trial AS t ON first_id = studies_ad.id"
        if person.look_up(f"{query} WHERE t.id = ?", person.screen[5:]) == ("spoken-of",):
            record("Record again", SPOKEN_SECONDS)  # Going on stops it, and sends it.
            person.answer(**{"opinion-rating:A": "5"})
        else:
            page.get_by_role("button", name="Type instead").click()
            person.answer(**{"opinion:A": "A boring, annoying ad.", "opinion-rating:A": "1"})

    installation.wait_for_jobs()
    admin.page.reload()
    admin.go_to("Report")
    rows = admin.page.locator("#comments tbody tr")
    expect(rows.first).to_contain_text("spoken-of1 of 1–5.0")
    expect(rows.last).to_contain_text("typed-of–0 of 11.0")
    expect(rows.last).to_contain_text("boring (1)")
    [(seconds, heard)] = installation.evaluate("Recording.objects.values_list('seconds', 'heard')")
    assert seconds >= SPOKEN_SECONDS - 0.5
    assert "music" in heard["transcript"].lower()


def test_sentiment_is_set_against_peoples_own_ratings():
    rating = np.tile([5, 4, 3, 2, 1], 8)
    spoken = np.arange(40) < 20
    comments = pd.DataFrame(
        {
            "ad": np.where(rating > 2, "<liked>", "disliked"),
            "person": np.arange(40) // 2,
            "spoken": spoken,
            # The spoken ones are read rightly, and the typed ones all as positive.
            "positive": np.where(spoken, rating / 5 - 0.05, 0.9),
            "terms": [{"fun": "positive"} if each > 3 else {} for each in rating],
            "rating": rating,
        }
    )
    comments.loc[2, "positive"] = None
    section = comments_section(comments, points=5)

    match = section.data["match"]
    assert (match["spoken"]["agreement"].value, match["typed"]["agreement"].value) == (1, 0.5)
    assert match["spoken"]["correlation"].value == pytest.approx(1)
    assert section.data["ads"][0]["terms"]["positive"] == [("fun", 16)]
    assert "Most people are positive about <liked>." in section.finding
    assert "1 comment." in "".join(section.parts)
    assert "<liked>" not in "".join(section.parts)
