"""A careful person at the participant's page, in a real browser."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect


class Person:
    """They know a gold ad and the advertiser by looking in the database, as they have no ears."""

    def __init__(self, page, database):
        self.page, self.database = page, database

    @property
    def screen(self):
        return self.page.locator("form").get_attribute("data-screen")

    def look_up(self, query, *values):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(query, values).fetchone()

    def listen(self):
        for clip in self.page.locator("[data-must-play] .clip:not(.heard)").all()[::-1]:
            source = clip.get_attribute("data-src")
            clip.locator("button").click()
            expect(self.page.locator(f'.heard[data-src="{source}"]')).to_be_visible(timeout=60_000)

    def wanted(self):
        """The values that matter on this screen, by field."""
        name, _, trial = self.screen.partition("-")
        if name != "page":
            return {}
        prompt, first, second, first_is_gold = self.look_up(
            "SELECT prompt, first_id, second_id, is_gold FROM studies_trial AS trial "
            "LEFT JOIN studies_ad AS ad ON ad.id = first_id WHERE trial.id = ?",
            trial,
        )
        # Gold ads are made last, so they have the highest ids.
        return {
            "answer": json.loads(prompt).get("right"),
            "preference": "A2" if second and first < second else "B2",
            "quality:A": "1" if first_is_gold else "4",
            "left-cold:A": "5",  # Reversed: the first option throughout would be careless.
        }

    def fill(self, **values):
        values = self.wanted() | values
        for fieldset in self.page.locator("fieldset").all():
            value = values.get(fieldset.get_attribute("data-name"))
            if fieldset.locator("textarea").count():
                if fieldset.locator("textarea").is_visible():  # A recording takes its place.
                    fieldset.locator("textarea").fill(value or "=buy it 🙂")
            elif fieldset.locator("select").count():
                fieldset.locator("select").select_option(index=1)
            else:
                fieldset.locator(f'input[value="{value}"]' if value else "input").first.check()

    def submit(self):
        screen = self.screen
        self.page.locator("button.next").click()
        expect(self.page.locator("form")).not_to_have_attribute(
            "data-screen", screen, timeout=30_000
        )

    def answer(self, **values):
        self.listen()
        self.fill(**values)
        self.submit()

    def go_on(self, until="end", on_each=lambda: None):
        on_each()
        while not self.screen.startswith((until, "end")):
            self.answer()
            on_each()
