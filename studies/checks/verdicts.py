"""Each check's verdict on a finished sitting, with its evidence in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median

from studies.models import Check, Entry, Question, Study, Trial

POINTS = {Check.Kind.GOLD: 2, Check.Kind.SAME_ANSWER: 2}
# Fewer answers than this are all alike too often by chance.
FEWEST_FOR_SAME_ANSWER = 8
SIDES = ("first", "second")


def points_for(kind: str) -> int:
    return POINTS.get(Check.Kind(kind), 1)


@dataclass
class Response:
    """An answered trial. `values` are its answers about each ad, by question and ad id."""

    trial: Trial
    chosen: int | None = None
    values: dict[tuple[Question, int], object] = field(default_factory=dict)

    def of_kind(self, kind: str) -> dict[tuple[Question, int], object]:
        return {key: value for key, value in self.values.items() if key[0].kind == kind}

    @property
    def scales(self) -> dict[tuple[Question, int], int]:
        scales = self.of_kind(Question.Kind.SCALE)
        return {key: value for key, value in scales.items() if isinstance(value, int)}


@dataclass
class Sitting:
    study: Study
    entries: Mapping[int, Entry]
    responses: Sequence[Response]

    def checks(self) -> list[Check]:
        checks = [check for response in self.responses for check in self.of_trial(response)]
        if self.study.checks == Study.Checks.POINTS:
            checks += [*self.same_answer(), *self.speeding()]
        return checks

    def of_trial(self, response: Response) -> Iterator[Check]:
        match response.trial.kind:
            case Trial.Kind.GOLD:
                yield from self.gold(response)
            case Trial.Kind.REPEAT:
                yield from self.repeat(response)
            case Trial.Kind.QUICK | Trial.Kind.INSTRUCTED:
                yield self.prompt(response.trial)

    def gold(self, response: Response) -> Iterator[Check]:
        ads = response.trial.ad_ids
        gold = next(ad for ad in ads if self.entries[ad].is_gold)
        if response.chosen:
            other = next(ad for ad in ads if ad != response.chosen)
            evidence = f"Preferred {self.key(response.chosen)} to {self.key(other)}."
            yield verdict(Check.Kind.GOLD, response.chosen == gold, evidence, self.key(gold))
        elif rated := {q: value for (q, _), value in response.scales.items() if q.expected}:
            off = fmean(abs(value - int(question.expected)) for question, value in rated.items())
            evidence = " ".join(
                f"Gave {self.key(gold)} {value} for {question.key}, not {question.expected}."
                for question, value in rated.items()
            )
            yield verdict(Check.Kind.GOLD, off > self.study.tolerance, evidence, self.key(gold))

    def repeat(self, again: Response) -> Iterator[Check]:
        first = next(r for r in self.responses if r.trial.position == again.trial.original)
        if first.chosen and again.chosen:
            evidence = (
                f"Preferred {self.key(first.chosen)} at first, "
                f"and {self.key(again.chosen)} with the sides swapped."
            )
            yield verdict(Check.Kind.REPEAT, first.chosen != again.chosen, evidence)
            return

        moves = [
            abs(v - first.scales[key]) for key, v in again.scales.items() if key in first.scales
        ]
        choices = again.of_kind(Question.Kind.CHOICE)
        changes = [v != first.values[key] for key, v in choices.items() if key in first.values]
        if moves or changes:
            evidence = f"Rated {self.key(again.trial.ad_ids[0])} twice."
            evidence += f" Scales moved by {fmean(moves):.1f} on average." if moves else ""
            evidence += f" {sum(changes)} of {len(changes)} choices changed." if changes else ""
            missed = fmean(moves or [0]) > self.study.tolerance or mostly(
                sum(changes), len(changes)
            )
            yield verdict(Check.Kind.REPEAT, missed, evidence)

    def prompt(self, trial: Trial) -> Check:
        given, right = trial.prompt["given"], trial.prompt["right"]
        if trial.kind == Trial.Kind.INSTRUCTED:
            evidence = f"Told to pick {right}, picked {given}."
            return verdict(Check.Kind.INSTRUCTED, given != right, evidence)
        evidence = f"Heard an ad for {right}, answered {given}."
        return verdict(Check.Kind.QUICK, given != right, evidence, self.key(trial.ad_ids[-1]))

    def same_answer(self) -> Iterator[Check]:
        if self.study.paired:
            given = [
                f"the {SIDES[r.trial.ad_ids.index(r.chosen)]} ad" for r in self.heard if r.chosen
            ]
        else:
            scales = [(q, str(value)) for r in self.heard for (q, _), value in r.scales.items()]
            opinions = [value for question, value in scales if not question.expected]
            given = opinions or [value for _, value in scales]
        if self.study.same_answer and len(given) >= FEWEST_FOR_SAME_ANSWER:
            usual = max(given, key=given.count)
            evidence = f"Picked {usual} {given.count(usual)} times out of {len(given)}."
            missed = len(set(given)) == 1 and (self.study.paired or not self.choices_vary())
            yield verdict(Check.Kind.SAME_ANSWER, missed, evidence)

    def choices_vary(self) -> bool:
        """Somebody who tells the ads apart in other ways may well find them equally good."""
        answers = (each for r in self.heard for each in r.of_kind(Question.Kind.CHOICE).items())
        different = {(question, value) for (question, _), value in answers}
        return len(different) > len({question for question, _ in different})

    def speeding(self) -> Iterator[Check]:
        if self.study.speeding and self.heard and not self.study.simulated:
            usual = median((r.trial.seconds or 0) - self.listening(r.trial) for r in self.heard)
            evidence = f"Usually answered in {max(usual, 0):.1f} s, required listening aside."
            yield verdict(Check.Kind.SPEEDING, usual < self.study.speeding, evidence)

    @property
    def heard(self) -> list[Response]:
        unjudged = (Trial.Kind.PRACTICE, *Trial.PROMPTS)
        return [response for response in self.responses if response.trial.kind not in unjudged]

    def listening(self, trial: Trial) -> float:
        media = (self.entries[ad].ad.media for ad in trial.to_play)
        return sum(each.duration for each in media if each) if self.study.listen else 0

    def key(self, ad_id: int) -> str:
        return self.entries[ad_id].ad.key


def mostly(changed: int, choices: int) -> bool:
    """One changed choice is never enough: some are matters of taste."""
    return changed > max(choices / 2, 1)


def verdict(kind: Check.Kind, missed: bool, evidence: str, ad: str = "") -> Check:
    key = f"{kind}:{ad}" if ad else kind
    return Check(kind=kind, key=key, missed=missed, evidence=evidence)
