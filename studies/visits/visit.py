"""Where one participant has got to, and what their answers do."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from studies.blocks import block_for, claim, finish, locked, renew
from studies.leases import lease_end
from studies.models import Outcome, Participant, Study
from studies.payments import inattentive
from studies.quotas import is_over_quota
from studies.visits.endings import ending_for
from studies.visits.material import material_of
from studies.visits.screens import Given, Screen
from studies.visits.steps import STEPS, Step
from studies.visits.trials import Trials

# Every answer reads these settings. The many others load if a screen asks for them.
OFTEN_READ = {
    *("id", "link_key", "state", "source", "language", "paired", "listen", "panel"),
    *("chained", "volume_check", "headphone_test"),
}
SELDOM_READ = [f"study__{each.name}" for each in Study._meta.fields if each.name not in OFTEN_READ]


class Visit:
    """Use it inside one transaction: it locks the participant, so a double submit takes turns."""

    def __init__(self, token: str) -> None:
        people = Participant.objects.select_for_update(no_key=True, of=["self"])
        self.participant = people.select_related("study").defer(*SELDOM_READ).get(token=token)
        self.study = self.participant.study
        self.questions = material_of(self.study).questions
        self.trials: Trials | None = None
        self._take: Callable[[dict[str, Any]], None] | None = None

    def answer(self, screen_id: str, given: Given) -> Screen:
        """Take the answers if they are for the current screen, and return the one now current."""
        screen = self.screen()
        if screen.id != screen_id or not self._take:
            return screen
        self._take(screen.clean(given))
        return self.screen()

    def screen(self) -> Screen:
        self._take = None
        if self.participant.outcome or self.participant.withdrawn_at:
            return ending_for(self.participant)
        steps = (step(self.participant, self.questions) for step in STEPS)
        if step := next((step for step in steps if step.is_due()), None):
            self._take = lambda answers: self.take_step(step, answers)
            return step.screen()
        if trials := self.unfinished_trials():
            self._take = lambda answers: self.take_trial(trials, answers)
            return trials.screen()
        return self.between_sittings()

    def take_step(self, step: Step, answers: dict[str, Any]) -> None:
        self.participant.outcome = step.take(answers) or ""
        self.participant.save()

    def unfinished_trials(self) -> Trials | None:
        if not self.trials:
            for participation in self.participant.participations.filter(finished_at=None):
                self.trials = Trials(self.participant, participation)
        if self.trials and not self.trials.serve():
            finish(self.study, self.trials.participation)
            self.trials = None
        return self.trials

    def take_trial(self, trials: Trials, answers: dict[str, Any]) -> None:
        trials.take(answers)
        self.extend_lease(trials)

    def extend_lease(self, trials: Trials) -> None:
        participation = trials.participation
        if participation.block_id and (trial := trials.serve()):
            seconds, has_answered = trials.listening_seconds(trial), bool(participation.answered_at)
            renew(
                self.study, participation, lease_end(self.study, seconds, has_answered=has_answered)
            )

    def between_sittings(self) -> Screen:
        sittings = self.participant.participations.count()
        if not sittings:
            self.take_place(first=True)
            return self.screen()
        if self.participant.preview or not has_more_to_do(self.participant, sittings):
            return self.end(self.outcome())
        self._take = lambda answers: self.take_place(first=False)
        text = _("Carry on now, or take a break and come back to this page later.")
        return Screen(f"break-{sittings}", _("Part %d is done") % sittings, text)

    def take_place(self, *, first: bool) -> None:
        study = locked(self.study)
        if first and is_over_quota(self.participant):
            self.end(Outcome.SCREENED_OUT)
        elif participation := claim(study, self.participant):
            self.trials = Trials(self.participant, participation)
            self.extend_lease(self.trials)
        else:
            self.end(Outcome.FULL if first else self.outcome())

    def outcome(self) -> Outcome:
        failed = inattentive(Participant.objects.filter(pk=self.participant.pk)).exists()
        return Outcome.FAILED_ATTENTION if failed else Outcome.COMPLETED

    def end(self, outcome: Outcome) -> Screen:
        self.participant.outcome = outcome
        self.participant.save(update_fields=["outcome"])
        return ending_for(self.participant)


def has_more_to_do(participant: Participant, sittings: int) -> bool:
    study = participant.study
    return sittings < study.blocks_each and block_for(study, participant) is not None
