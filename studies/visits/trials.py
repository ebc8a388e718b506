"""Serving a participation's trials in order, and storing their answers."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from adjury.errors import InputError
from studies.checks.repeats import fill_repeat
from studies.media.recordings import Spoken
from studies.models import Answer, Entry, Participant, Participation, Question, Recording, Trial
from studies.visits.material import material_of
from studies.visits.screens import Choice, Clip, Field, Kind, Screen, field_for, stored

SIDES = "AB"
# A player may stop a little short of the length that was measured on import.
SLACK_SECONDS = 0.4


class Asked(NamedTuple):
    field: Field
    question: Question
    ad: int | None


class Trials:
    """The unanswered trials of one participation. The first is the current one."""

    def __init__(self, participant: Participant, participation: Participation) -> None:
        self.participant, self.participation = participant, participation
        self.study, self.material = participant.study, material_of(participant.study)
        self.withdrawn = set(
            Entry.objects.filter(study=self.study.pk, withdrawn=True).values_list("ad", flat=True)
        )
        trials = Trial.objects.filter(participation=participation.pk).order_by("position")
        self.all = list(trials)
        standing = [trial for trial in self.all if self.withdrawn.isdisjoint(trial.ad_ids)]
        self.left = [trial for trial in standing if not trial.answered_at]
        self.total = sum(trial.kind not in Trial.PROMPTS for trial in standing)

    def serve(self) -> Trial | None:
        """Start the current trial's clock, if there is one left and it has not started."""
        while self.left and not self.is_ready(self.left[0]):
            self.left.pop(0).delete()
        if not self.left:
            return None
        trial = self.left[0]
        if not trial.served_at:
            trial.served_at = timezone.now()
            # Not known sooner, as withdrawing an ad breaks a chain.
            trial.carried = self.study.chained and trial.follows(self.all)
            trial.save(update_fields=["served_at", "carried"])
        return trial

    def is_ready(self, trial: Trial) -> bool:
        is_empty_repeat = trial.kind == Trial.Kind.REPEAT and not trial.first_id
        return not is_empty_repeat or fill_repeat(trial, self.withdrawn)

    def screen(self) -> Screen:
        trial = self.left[0]
        to_play = [each for each in self.left if each.kind not in Trial.PROMPTS]
        screen = Screen(f"page-{trial.pk}", _("A quick question"), button=_("Next"))
        screen.done, screen.total = self.total - len(to_play), self.total
        if upcoming := next((each for each in to_play if each is not trial), None):
            is_carried = self.study.chained and upcoming.first_id == trial.second_id
            screen.preload = [clip.url for clip in self.clips(upcoming)[is_carried:]]
        if trial.kind in Trial.PROMPTS:
            screen.fields = [self.prompt(trial)]
            return screen

        screen.title = _("Compare these ads") if self.study.paired else _("Rate this ad")
        screen.clips, screen.must_play = self.clips(trial), self.must_play
        screen.fields = [asked.field for asked in self.asked(trial)]
        if trial.kind == Trial.Kind.PRACTICE:
            screen.notice = _("This one is for practice.")
        return screen

    @property
    def must_play(self) -> bool:
        return self.study.listen and not (self.participant.preview or self.study.simulated)

    def listening_seconds(self, trial: Trial) -> float:
        return sum(self.material.playing(ad).seconds for ad in trial.to_play)

    def clips(self, trial: Trial) -> list[Clip]:
        ads = trial.ad_ids if self.is_ready(trial) else []
        return [
            Clip(
                reverse("clip", args=[self.participant.token, trial.pk, side]),
                self.names(trial)[side] or _("The ad"),
                round(self.material.playing(ad).seconds, 1),
                self.material.playing(ad).is_video,
                is_heard=trial.carried and not side,
            )
            for side, ad in enumerate(ads)
        ]

    def names(self, trial: Trial) -> list[str]:
        if not self.study.paired:
            return [""]
        return [_("Previous ad"), _("New ad")] if trial.carried else [_("Ad A"), _("Ad B")]

    def asked(self, trial: Trial) -> Iterator[Asked]:
        seed, names = self.participant.token, self.names(trial)
        for question in self.material.questions:
            if question.about == Question.About.PAIR:
                yield Asked(field_for(question, seed, sides=names), question, None)
            elif question.about == Question.About.AD:
                for side, ad in enumerate(trial.ad_ids):
                    if ad in trial.to_rate:
                        name, about = f"{question.key}:{SIDES[side]}", names[side]
                        field = field_for(question, seed, name=name, about=about)
                        if question.kind == Kind.VOICE and self.participant.voice_consented_at:
                            field = replace(field, may_record=True)
                        yield Asked(field, question, ad)

    def prompt(self, trial: Trial) -> Field:
        if trial.kind == Trial.Kind.INSTRUCTED:
            text = _("To show that you are reading, please pick %s.") % trial.prompt["right"]
        elif self.study.chained:
            text = _("Which advertiser was the newer of those two ads for?")
        elif self.study.paired:
            text = _("Which advertiser was ad B for?")
        else:
            text = _("Which advertiser was that ad for?")
        options = [Choice(option, option) for option in trial.prompt["options"]]
        return Field("answer", Kind.CHOICE, text, options)

    def take(self, answers: dict[str, Any]) -> None:
        trial = self.left[0]
        trial.answered_at = self.participation.answered_at = timezone.now()
        required = self.listening_seconds(trial) - SLACK_SECONDS * len(trial.to_play)
        if self.must_play and (trial.seconds or 0) < required:
            raise InputError(_("Please play each ad to its end first."))
        if trial.kind in Trial.PROMPTS:
            trial.prompt["given"] = answers["answer"]
        else:
            self.store(trial, answers)
        trial.save(update_fields=["answered_at", "prompt"])
        self.left.pop(0)

    def store(self, trial: Trial, answers: dict[str, Any]) -> None:
        asked = (each for each in self.asked(trial) if each.field.name in answers)
        values = [(each, answers[each.field.name]) for each in asked]
        rows = Answer.objects.bulk_create(answer(trial, each, value) for each, value in values)
        # A voice that no report would use is not kept.
        if trial.kind == Trial.Kind.TEST and not self.participant.preview:
            for row, (_each, value) in zip(rows, values, strict=True):
                if isinstance(value, Spoken):
                    Recording.objects.create(answer=row, **asdict(value))


def answer(trial: Trial, asked: Asked, value: Any) -> Answer:
    ad = asked.ad
    if asked.question.kind in Question.PREFERENCES:
        side, strength = value
        ad, value = trial.ad_ids[SIDES.index(side)], int(strength)
    return Answer(
        trial=trial, question=asked.question, ad_id=ad, value=stored(asked.question, value)
    )
