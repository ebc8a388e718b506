"""Studies whose ads have no files, and visitors who take them through the participants' API."""

from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import F
from django.test import Client
from django.urls import reverse

from studies.drafts import create_study
from studies.models import Ad, Entry, Media, Participant, Participation, Trial
from studies.models.tokens import new_token
from studies.opening import freeze, ready_forecast

numbers = count(1)


def make_ad(category="Cars", seconds=30, **facts):
    number = next(numbers)
    media = Media.objects.create(sha256=f"{number:064}", duration=seconds)
    facts = {"key": f"spot-{number:05}", "advertiser": f"Brand {number}", **facts}
    return Ad.objects.create(category=category, media=media, **facts)


def make_ads(**sizes):
    return [make_ad(category) for category, size in sizes.items() for _ in range(size)]


def draft(template="pairwise", **settings):
    """Nobody listens here, so neither the listening rule nor speeding applies unless asked for."""
    settings = {"listen": False, "speeding": 0, "seed": 1, **settings}
    return create_study(f"study-{next(numbers)}", template, settings=settings)


def opened(study, golds=2):
    gold = [Entry(study=study, ad=make_ad(is_gold=True), is_gold=True) for _ in range(golds)]
    with transaction.atomic():
        freeze(ready_forecast(study), gold, None)
    study.refresh_from_db()
    return study


def open_study(template="pairwise", ads=5, **settings):
    return opened(draft(template, ads=make_ads(Cars=ads), **settings))


def state_of(study):
    study.refresh_from_db()
    return study.state


def let_leases_run_out():
    Participation.objects.update(lease_ends_at=F("lease_ends_at") - timedelta(days=2))


class Visitor:
    """Careful, but for the kinds of trial in `misses`. Of two ads they prefer the lower id."""

    def __init__(self, study, misses=(), answers=None, **query):
        self.study, self.misses, self.given, self.query = study, misses, answers or {}, query
        self.client, self.token = Client(), new_token()
        self.screen = self.reply = None

    @property
    def participant(self):
        return Participant.objects.get(token=self.token)

    @property
    def participation(self):
        return self.participant.participations.last()

    @property
    def trial(self):
        name, _, number = self.screen["id"].partition("-")
        return Trial.objects.get(pk=number) if name == "page" else None

    def request(self, url, body, **options):
        return self.client.post(url, body, content_type="application/json", **options)

    def send(self, url, body, **options):
        self.reply = self.request(url, body, **options)
        if self.reply.status_code == 200:
            self.screen = self.reply.json()["screen"]
            self.token = self.reply.json()["token"] or self.token
        return self

    def join(self, consent="yes"):
        body = {"screen": "consent", "answers": {"consent": consent}, "token": self.token}
        return self.send(
            reverse("api-join", args=[self.study.link_key]), body, query_params=self.query
        )

    def body(self, **answers):
        usual = {field["name"]: self.value(field) for field in self.screen["fields"]}
        return {"screen": self.screen["id"], "answers": usual | answers}

    def post(self, body):
        return self.send(reverse("api-visit", args=[self.token]), body)

    def answer(self, **answers):
        return self.post(self.body(**answers))

    def until(self, screen):
        if not self.screen:
            self.join()
        while not self.screen["id"].startswith((screen, "end")):
            self.answer()
            assert self.reply.status_code == 200, self.reply.content
        return self

    def start(self):
        return self.until("page")

    def finish(self):
        return self.until("end")

    def withdraw(self):
        self.screen = self.client.delete(reverse("api-visit", args=[self.token])).json()["screen"]
        return self

    def value(self, field):
        options, trial = [option["value"] for option in field["options"]], self.trial
        if field["name"] in self.given:
            return self.given[field["name"]]
        if not (trial and options):
            return options[0] if options else "Because."
        is_right = trial.kind not in self.misses
        if trial.prompt:
            return next(each for each in options if (each == trial.prompt["right"]) == is_right)
        if field["name"] == "preference":
            return options[0 if (trial.first_id < trial.second_id) == is_right else -1]
        if field["kind"] == "scale":
            point = 0 if trial.kind == "gold" else trial.first_id % 2
            return options[point if is_right else -1]
        return options[:1] if field["kind"] == "choices" else options[0]


def fill(study):
    while state_of(study) == "open":
        assert Visitor(study).finish().screen["outcome"] == "completed"
    return study
