"""Simulated people who meet a study's own layout and checks, with nothing stored or served."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from random import Random

from studies.checks.layout import History, Layout
from studies.checks.repeats import aim_repeat
from studies.checks.verdicts import Response, Sitting, points_for
from studies.models import Entry, Question, Study, Trial
from studies.planning.forecast import with_settings
from studies.planning.plan import Item
from studies.simulation.people import Clicker
from studies.visits.screens import field_for, stored

ANY_TIME = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Sat:
    """`comparisons` has the first ad, the second, the outcome and the strength of each test."""

    passed: bool
    plays: int
    comparisons: list[tuple[int, int, int, int]]


class Rehearsal:
    """`entries` include the gold ads. Of a pair, only the preference is asked."""

    def __init__(
        self, study: Study, entries: Sequence[Entry], questions: Sequence[Question]
    ) -> None:
        self.study = with_settings(study, {"source": Study.Source.SIMULATED})
        self.entries = {entry.ad_id: entry for entry in entries}
        self.fields = {
            question: asdict(field_for(question, "", name=f"{question.key}:A"))
            for question in questions
            if question.kind in Question.PREFERENCES
            or (question.about == Question.About.AD and not study.paired)
        }

    def sit(self, items: Sequence[Item], person: Clicker, rng: Random) -> Sat:
        trials = Layout(self.study, self.entries.values(), History(), rng).trials(items)
        strengths: dict[int, int] = {}
        responses = []
        for trial in trials:
            if trial.kind == Trial.Kind.REPEAT:
                aim_repeat(trial, trials, strengths)
            trial.carried = self.study.chained and trial.follows(trials)
            responses.append(self.respond(trial, person, strengths))
        checks = Sitting(self.study, self.entries, responses).checks()
        points = sum(points_for(check.kind) for check in checks if check.missed)
        comparisons = [
            (first, second, 1 if each.chosen == first else -1, strengths[each.trial.position])
            for each in responses
            if each.trial.kind == Trial.Kind.TEST and each.chosen
            for first, second in [each.trial.ad_ids]
        ]
        plays = sum(len(trial.to_play) for trial in trials)
        return Sat(points < self.study.excluding_points, plays, comparisons)

    def respond(self, trial: Trial, person: Clicker, strengths: dict[int, int]) -> Response:
        response, trial.answered_at = Response(trial), ANY_TIME
        if trial.prompt:
            options = [{"value": option} for option in trial.prompt["options"]]
            trial.prompt["given"] = person.answer({"kind": "choice", "options": options}, trial)
            return response
        for question, field in self.fields.items():
            given = person.answer(field, trial)
            if question.kind in Question.PREFERENCES:
                response.chosen = trial.ad_ids["AB".index(given[0])]
                strengths[trial.position] = int(given[1])
            else:
                response.values[question, trial.ad_ids[0]] = stored(question, given)
        return response
