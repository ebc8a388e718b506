from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import models


class Option(NamedTuple):
    label: str
    hint: str = ""


class Question(models.Model):
    class Kind(models.TextChoices):
        PREFERENCE = "preference"
        GRADED = "graded", "Graded preference"
        CHOICE = "choice", "One choice"
        CHOICES = "choices", "Several choices"
        SCALE = "scale"
        TEXT = "text"
        VOICE = "voice", "Spoken or typed opinion"

    class About(models.TextChoices):
        PAIR = "pair", "The pair"
        AD = "ad", "Each ad"
        PARTICIPANT = "participant", "The participant"
        INSTRUCTIONS = "instructions", "The instructions (comprehension check)"

    PREFERENCES = (Kind.PREFERENCE, Kind.GRADED)
    # The names of an export's other columns.
    RESERVED_KEYS = {
        *("participant", "participation", "category", "first", "second", "winner", "outcome"),
        *("strength", "kind", "verified", "seconds", "state", "points", "missed", "simulated"),
        *("consent_version", "consented_at", "finished_at"),
    }

    study = models.ForeignKey("Study", models.CASCADE, related_name="questions")
    position = models.PositiveIntegerField(default=0, db_index=True)
    key = models.SlugField(max_length=60, help_text="Its name in exports and label sets.")
    text = models.CharField(max_length=500)
    kind = models.CharField(max_length=12, choices=Kind)
    about = models.CharField(max_length=12, choices=About, default=About.AD)
    options = models.TextField(
        blank=True,
        help_text="One a line, with an optional hint after “|”. A scale's points, lowest first.",
    )
    required = models.BooleanField(default=True)
    shuffle = models.BooleanField("shuffle the options", default=False)
    score = models.SlugField(
        max_length=60, blank=True, help_text="Scales that share this name are averaged into one."
    )
    reversed = models.BooleanField(default=False, help_text="A high answer lowers the score.")
    expected = models.CharField(
        "right answer",
        max_length=255,
        blank=True,
        help_text="For a comprehension check, the right option. For a scale, the point that a "
        "gold ad deserves.",
    )

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["study", "key"], name="one_question_a_key")]

    def __str__(self) -> str:
        return self.key

    def get_inline_title(self) -> str:
        """The admin theme's name for a heading."""
        return self.text

    @property
    def option_list(self) -> list[Option]:
        lines = (line.partition("|") for line in self.options.splitlines() if line.strip())
        return [Option(label.strip(), hint.strip()) for label, _, hint in lines]

    @property
    def labels(self) -> list[str]:
        return [option.label for option in self.option_list]

    def clean(self) -> None:
        if errors := self.errors_by_field():
            raise ValidationError(errors)

    def errors_by_field(self) -> dict[str, str]:
        labels, errors = self.labels, {}
        if self.key in self.RESERVED_KEYS:
            errors["key"] = "Exports already have a column of this name."
        if self.kind in self.PREFERENCES and self.about != self.About.PAIR:
            errors["about"] = "A preference is about the pair."
        if self.kind == self.Kind.VOICE and self.about != self.About.AD:
            errors["about"] = "An opinion is about each ad."
        if self.kind in (self.Kind.CHOICE, self.Kind.CHOICES, self.Kind.SCALE):
            if len(labels) < 2:
                errors["options"] = "Give two options or more, one a line."
            elif len(set(labels)) < len(labels) or "" in labels:
                errors["options"] = "Each option needs a label of its own."
        if self.about == self.About.INSTRUCTIONS:
            if self.kind != self.Kind.CHOICE:
                errors["kind"] = "A comprehension check takes one choice."
            elif self.expected not in labels:
                errors["expected"] = "Copy the right option here."
        elif self.expected and not (self.is_ad_scale and self.expected in self.points):
            errors["expected"] = "Only a scale about each ad has one, as the number of a point."
        if self.score and not self.is_ad_scale:
            errors["score"] = "Only scales about each ad make a score."
        return errors

    @property
    def rating_key(self) -> str:
        """Of the scale on which people rate their own answer to this voice question."""
        return f"{self.key[:53]}-rating"

    @property
    def is_ad_scale(self) -> bool:
        return self.kind == self.Kind.SCALE and self.about == self.About.AD

    @property
    def points(self) -> list[str]:
        return [str(point) for point in range(1, len(self.labels) + 1)]


class Quota(models.Model):
    """At most `limit` participants who give this answer about themselves. Zero screens them out."""

    study = models.ForeignKey("Study", models.CASCADE, related_name="quotas")
    question = models.ForeignKey(Question, models.CASCADE, related_name="quotas")
    answer = models.CharField(max_length=255, help_text="One of the question's options.")
    limit = models.PositiveIntegerField(help_text="0 screens out everyone who answers so.")

    def __str__(self) -> str:
        return f"{self.question}: {self.answer}"

    def clean(self) -> None:
        if not self.question_id:
            return
        if (self.question.about, self.question.kind) != ("participant", "choice"):
            raise ValidationError({"question": "Pick a one-choice question about the participant."})
        if self.answer not in self.question.labels:
            raise ValidationError({"answer": f"Pick one of: {', '.join(self.question.labels)}."})
