"""How a simulated person answers. Unlike a browser, they are told which ads a trial has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import NormalDist
from typing import Any

from studies.models import Question, Trial

Fields = Sequence[Mapping[str, Any]]

# In units of ad quality: how far one person's liking strays from it, and one answer from that.
TASTE, NOISE = 0.6, 0.55
CLEAR_DIFFERENCE = 0.8
# In a chain, what an ad gains by being fresher in the mind than the one before.
RECENCY = 0.2
QUICK_QUESTION_SLIPS = 0.05
CHOICE_SLIPS = 0.15
GOLD_QUALITY = -4.0


@dataclass(frozen=True)
class Truth:
    """`quality` is by ad id, and a gold ad has none."""

    quality: Mapping[int, float]
    questions: Mapping[str, Question]


class Clicker:
    """Answers at random, or always takes the first option."""

    def __init__(self, rng: Random, *, same_side: bool = False) -> None:
        self.rng, self.same_side = rng, same_side

    def answers(self, fields: Fields, trial: Trial) -> dict[str, Any]:
        return {field["name"]: self.answer(field, trial) for field in fields}

    def answer(self, field: Mapping[str, Any], trial: Trial) -> Any:
        return pick(field, self.rng, 0 if self.same_side else None)


class Honest(Clicker):
    def __init__(self, rng: Random, truth: Truth) -> None:
        super().__init__(rng)
        self.truth = truth
        self.liking: dict[int, float] = {}

    def answer(self, field: Mapping[str, Any], trial: Trial) -> Any:
        if trial.prompt:
            wrong = [each for each in trial.prompt["options"] if each != trial.prompt["right"]]
            slips = self.rng.random() < QUICK_QUESTION_SLIPS
            return self.rng.choice(wrong) if slips else trial.prompt["right"]
        if field["kind"] in Question.PREFERENCES:
            lead = self.likes(trial.ad_ids[0]) - self.likes(trial.ad_ids[1])
            lead += self.rng.gauss(0, NOISE) - RECENCY * trial.carried
            strength = 1 + (abs(lead) > CLEAR_DIFFERENCE) if field["kind"] == "graded" else 0
            return f"{'A' if lead > 0 else 'B'}{strength}"

        key, _, side = field["name"].partition(":")
        if not side:
            return pick(field, self.rng)
        question, ad = self.truth.questions[key], trial.ad_ids["AB".index(side)]
        if question.kind == Question.Kind.SCALE:
            return self.rating(question, ad)
        if question.kind == Question.Kind.CHOICE and self.rng.random() > CHOICE_SLIPS:
            return Random(f"{key} {ad}").choice(question.labels)
        return pick(field, self.rng)

    def likes(self, ad: int) -> float:
        quality = self.truth.quality.get(ad, GOLD_QUALITY)
        return self.liking.setdefault(ad, quality + self.rng.gauss(0, TASTE))

    def rating(self, question: Question, ad: int) -> str:
        if question.expected and ad not in self.truth.quality:
            return question.expected
        share = NormalDist(0, 1.8).cdf(self.likes(ad) + self.rng.gauss(0, NOISE))
        points = question.points[::-1] if question.reversed else question.points
        return points[min(int(share * len(points)), len(points) - 1)]


def someone(rng: Random, truth: Truth, careless: float) -> Clicker:
    if rng.random() < careless:
        return Clicker(rng, same_side=rng.random() < 0.5)
    return Honest(rng, truth)


def pick(field: Mapping[str, Any], rng: Random, index: int | None = None) -> Any:
    values = [option["value"] for option in field["options"]]
    if not values:
        return "(simulated)"
    if field["kind"] == Question.Kind.CHOICES:
        return rng.sample(values, rng.randint(1, min(3, len(values))))
    return rng.choice(values) if index is None else values[index]
