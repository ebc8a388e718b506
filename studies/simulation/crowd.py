from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from statistics import fmean, pstdev
from typing import Any

from django.db import connection, transaction
from tqdm import tqdm

from adjury.errors import InputError
from adjury.jobs.foreground import catch_up
from studies.blocks import block_for, locked, unfilled
from studies.leases import participations
from studies.models import Participant, Participation, Question, Study, Trial
from studies.models.tokens import new_token
from studies.simulation.browsers import Browser, InProcess, OverHttp, ScreenData
from studies.simulation.people import Truth, pick, someone
from studies.visits.steps import burst_with_tone

AD_SPREAD = 0.8
# Quotas that hardly anybody fits would otherwise be tried for ever.
MOST_TURNED_AWAY_IN_A_ROW = 200


def simulate(
    study: Study,
    *,
    url: str | None = None,
    concurrency: int = 1,
    careless: float = 0.0,
    seed: int = 0,
    quality: Mapping[str, float] | None = None,
) -> dict[str, Any]:
    """Fill an open study. `quality` is each ad's true merit by key, or else random."""
    browser = OverHttp(study, url) if url else InProcess(study)
    truth = truth_of(study, quality, Random(seed))
    study = mark_simulated(study)
    crowd = Crowd(study, browser, truth, careless, seed)
    with crowd.progress, ThreadPoolExecutor(concurrency) as pool:
        if url:
            for worker in [pool.submit(crowd.keep_coming_in_thread) for _ in range(concurrency)]:
                worker.result()
        crowd.keep_coming()

    study.refresh_from_db()
    states = Counter(participations(study).values_list("state", flat=True))
    return {
        "state": study.state,
        "verified": states[Participation.State.COUNTED],
        "excluded": states[Participation.State.EXCLUDED],
        "surplus": states[Participation.State.SURPLUS],
    }


@transaction.atomic
def mark_simulated(study: Study) -> Study:
    study = locked(study)
    if study.state != Study.State.OPEN:
        raise InputError(f"“{study}” is {study.get_state_display().lower()}, not open.")
    if not study.simulated:
        people = study.participants.filter(preview=False)
        if people.filter(participations__answered_at__isnull=False).exists():
            raise InputError(f"People have answered “{study}”. Copy it, and simulate the copy.")
        people.delete()
        study.source = Study.Source.SIMULATED
        study.save(update_fields=["source"])
    # Nobody is coming back for a block that an interrupted simulation held.
    participations(study).filter(state="leased").update(state=Participation.State.LAPSED)
    return study


def truth_of(study: Study, quality: Mapping[str, float] | None, rng: Random) -> Truth:
    ads = dict(study.entries.filter(is_gold=False).order_by("ad__key").values_list("ad__key", "ad"))
    quality = quality or {key: rng.gauss() for key in ads}
    if unknown := sorted(ads.keys() - quality.keys()):
        raise InputError(f"No true value is given for {len(unknown)} ads, such as “{unknown[0]}”.")
    values = [quality[key] for key in ads] or [0]
    mean, spread = fmean(values), pstdev(values) or 1
    scaled = {ad: (quality[key] - mean) / spread * AD_SPREAD for key, ad in ads.items()}
    return Truth(scaled, {question.key: question for question in study.questions.all()})


class Crowd:
    def __init__(
        self, study: Study, browser: Browser, truth: Truth, careless: float, seed: int
    ) -> None:
        self.study, self.browser, self.truth = study, browser, truth
        self.careless, self.seed = careless, seed
        self.arrivals = count(study.participants.count())
        self.turned_away = 0
        blocks = unfilled(study).count()
        self.progress = tqdm(desc=f"Simulate {study}", total=blocks, unit="block", disable=None)

    def keep_coming_in_thread(self) -> None:
        try:
            self.keep_coming()
        finally:
            connection.close()

    def keep_coming(self) -> None:
        while block_for(Study.objects.get(pk=self.study.pk)):
            if self.turned_away >= MOST_TURNED_AWAY_IN_A_ROW:
                raise InputError("Simulated people are all being turned away. Check the quotas.")
            with self.browser.visiting():
                took_part = self.take_part(Random(f"{self.seed} {next(self.arrivals)}"))
            if unfilled(self.study).exists():
                catch_up()  # A round may be due.
            self.turned_away = 0 if took_part else self.turned_away + 1
            self.progress.update(
                self.progress.total - unfilled(self.study).count() - self.progress.n
            )

    def take_part(self, rng: Random) -> bool:
        person = someone(rng, self.truth, self.careless)
        token, took_part = new_token(), False
        screen = self.browser.join(token)
        while screen["id"] != "end":
            name, _, number = screen["id"].partition("-")
            if name == "page":
                answers = person.answers(screen["fields"], Trial.objects.get(pk=number))
                took_part = True
            else:
                answers = self.way_in(screen, token, rng)
            screen = self.browser.answer(token, screen["id"], answers)
        return took_part

    def way_in(self, screen: ScreenData, token: str, rng: Random) -> dict[str, Any]:
        """Even the careless take care over what stands between them and their pay."""
        name, _, number = screen["id"].partition("-")
        if name == "headphones":
            return {"burst": str(burst_with_tone(Participant(token=token), int(number)))}
        if name == "instructions":
            asked = self.truth.questions.values()
            return {q.key: q.expected for q in asked if q.about == Question.About.INSTRUCTIONS}
        first = 0 if name == "volume" else None
        return {field["name"]: pick(field, rng, first) for field in screen["fields"]}
