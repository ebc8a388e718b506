"""What comes before the trials. Each step keeps its results under its name in `steps`."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from studies.models import Outcome, Participant, Question, Study
from studies.quotas import is_over_quota
from studies.visits.screens import Choice, Clip, Field, Kind, Screen, field_for, stored
from studies.visits.sounds import BURSTS, HUGGINS_SECONDS, VOLUME_SECONDS

HEADPHONE_ROUNDS = 6
# Prolific's rule for comprehension checks. The headphone test, too, ends at the second miss.
MISSES = 2


def consent_screen(study: Study) -> Screen:
    options = [Choice("yes", _("I agree to take part")), Choice("no", _("I do not agree"))]
    consent = Field("consent", Kind.CHOICE, _("Will you take part?"), options)
    return Screen("consent", _("Welcome"), study.consent, fields=[consent])


class Step:
    name: ClassVar[str]

    def __init__(self, participant: Participant, questions: Sequence[Question]) -> None:
        self.participant, self.study, self.questions = participant, participant.study, questions
        self.results: list[bool] = participant.steps.get(self.name, [])

    def is_due(self) -> bool:
        return not any(self.results)

    def screen(self) -> Screen:
        raise NotImplementedError

    def take(self, answers: dict[str, Any]) -> Outcome | None:
        """Note the answers on the participant. An outcome ends the visit."""
        raise NotImplementedError

    def note(self, passed: bool, or_else: Outcome, misses: int = 1) -> Outcome | None:
        self.results = self.participant.steps[self.name] = [*self.results, passed]
        return or_else if self.results.count(False) >= misses else None

    @property
    def screen_id(self) -> str:
        return f"{self.name}-{len(self.results) + 1}"

    def about(self, subject: str) -> list[Question]:
        return [question for question in self.questions if question.about == subject]

    def fields(self, subject: str) -> list[Field]:
        return [field_for(question, self.participant.token) for question in self.about(subject)]

    def sound(self, seconds: float, label: str) -> Clip:
        url = reverse("sound", args=[self.participant.token, self.name, len(self.results) + 1])
        return Clip(url, label, seconds)


class Consent(Step):
    """Only a preview gets this far without it."""

    name = "consent"

    def is_due(self) -> bool:
        return not self.participant.consented_at

    def screen(self) -> Screen:
        return consent_screen(self.study)

    def take(self, answers: dict[str, Any]) -> Outcome | None:
        self.participant.consented_at = timezone.now()
        return None if answers["consent"] == "yes" else Outcome.NO_CONSENT


class AboutYou(Step):
    """First of all, so that nobody is screened out after doing any work."""

    name = "about"

    def is_due(self) -> bool:
        return not self.results and bool(self.about(Question.About.PARTICIPANT))

    def screen(self) -> Screen:
        return Screen(
            self.screen_id, _("About you"), fields=self.fields(Question.About.PARTICIPANT)
        )

    def take(self, answers: dict[str, Any]) -> Outcome | None:
        asked = [q for q in self.about(Question.About.PARTICIPANT) if q.key in answers]
        self.participant.demographics = {q.key: stored(q, answers[q.key]) for q in asked}
        return self.note(not is_over_quota(self.participant), Outcome.SCREENED_OUT)


class VoiceConsent(Step):
    """Whoever declines goes on, and types."""

    name = "voice"

    def is_due(self) -> bool:
        return not self.results and any(each.kind == Kind.VOICE for each in self.questions)

    def screen(self) -> Screen:
        options = [Choice("yes", _("I agree to be recorded")), Choice("no", _("No, I will type"))]
        field = Field("voice", Kind.CHOICE, _("May we record your voice?"), options)
        return Screen(self.screen_id, _("Your voice"), self.study.voice_consent, fields=[field])

    def take(self, answers: dict[str, Any]) -> Outcome | None:
        self.participant.steps[self.name] = [agrees := answers["voice"] == "yes"]
        self.participant.voice_consented_at = timezone.now() if agrees else None
        return None


class Volume(Step):
    name = "volume"

    def is_due(self) -> bool:
        return self.study.volume_check and not self.results

    def screen(self) -> Screen:
        options = [Choice("yes", _("Yes, comfortably")), Choice("no", _("No, at any volume"))]
        return Screen(
            self.screen_id,
            _("Set your volume"),
            _("Play the chimes as often as you like. Find a comfortable volume, and keep it."),
            clips=[self.sound(VOLUME_SECONDS, _("Chimes"))],
            fields=[Field("hears", Kind.CHOICE, _("Can you hear them?"), options)],
        )

    def take(self, answers: dict[str, Any]) -> Outcome | None:
        return self.note(answers["hears"] == "yes", Outcome.UNSUITABLE_DEVICE)


class Headphones(Step):
    name = "headphones"

    def is_due(self) -> bool:
        return self.study.headphone_test and len(self.results) < HEADPHONE_ROUNDS

    def screen(self) -> Screen:
        options = [
            Choice(str(i), label) for i, label in enumerate([_("First"), _("Second"), _("Third")])
        ]
        return Screen(
            self.screen_id,
            _("Headphone check"),
            _("Put on headphones. You will hear three bursts of noise. One hides a faint tone."),
            clips=[self.sound(HUGGINS_SECONDS, _("Three bursts"))],
            must_play=not self.participant.preview,
            fields=[Field("burst", Kind.CHOICE, _("Which burst has the tone?"), options)],
            done=len(self.results),
            total=HEADPHONE_ROUNDS,
        )

    def take(self, answers: dict[str, Any]) -> Outcome | None:
        right = burst_with_tone(self.participant, len(self.results) + 1)
        return self.note(answers["burst"] == str(right), Outcome.UNSUITABLE_DEVICE, MISSES)


def burst_with_tone(participant: Participant, round_number: int) -> int:
    secret = salted_hmac("headphones", f"{participant.token} {round_number}", algorithm="sha256")
    return secret.digest()[0] % BURSTS


class Instructions(Step):
    """The comprehension check shares their screen, so that it tests reading and not memory."""

    name = "instructions"

    def screen(self) -> Screen:
        again = _("That was not quite right. Please read the instructions again and try once more.")
        return Screen(
            self.screen_id,
            _("What to do"),
            self.study.instructions,
            notice=again if self.results else "",
            fields=self.fields(Question.About.INSTRUCTIONS),
            button=_("Start"),
        )

    def take(self, answers: dict[str, Any]) -> Outcome | None:
        asked = self.about(Question.About.INSTRUCTIONS)
        understood = all(answers.get(q.key, q.expected) == q.expected for q in asked)
        return self.note(understood, Outcome.FAILED_COMPREHENSION, MISSES)


STEPS = [Consent, AboutYou, VoiceConsent, Volume, Headphones, Instructions]
