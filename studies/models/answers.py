from collections.abc import Sequence

from django.db import models

STRENGTHS = {1: ", slightly", 2: ", clearly"}


class Trial(models.Model):
    """One screen of a participation: a pair, one ad, or a quick question."""

    class Kind(models.TextChoices):
        TEST = "test"
        GOLD = "gold"
        REPEAT = "repeat"
        PRACTICE = "practice"
        QUICK = "quick"
        INSTRUCTED = "instructed"

    PROMPTS = (Kind.QUICK, Kind.INSTRUCTED)

    participation = models.ForeignKey("Participation", models.CASCADE, related_name="trials")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TEST)
    first = models.ForeignKey("Ad", models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey("Ad", models.PROTECT, null=True, related_name="+")
    carried = models.BooleanField(default=False, help_text="Its first ad was heard just before.")
    to_rate = models.JSONField(default=list, help_text="Ids of the ads that it asks about singly.")
    original = models.PositiveIntegerField(null=True, help_text="The position that it repeats.")
    prompt = models.JSONField(default=dict, help_text="A quick question's options and answers.")
    served_at = models.DateTimeField(null=True)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["participation_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["participation", "position"], name="one_trial_a_place")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.position}"

    @property
    def ad_ids(self) -> list[int]:
        return [ad_id for ad_id in (self.first_id, self.second_id) if ad_id]

    @property
    def to_play(self) -> list[int]:
        return [] if self.kind in self.PROMPTS else self.ad_ids[self.carried :]

    def follows(self, trials: Sequence[Trial]) -> bool:
        """Whether its first ad is the last that was heard in these trials."""
        heard = (each for each in reversed(trials) if each.answered_at and each.to_play)
        last = next(heard, None)
        return bool(last and self.to_play and last.second_id == self.first_id)

    @property
    def seconds(self) -> float | None:
        if not (self.served_at and self.answered_at):
            return None
        return (self.answered_at - self.served_at).total_seconds()


class Answer(models.Model):
    """
    For a preference, `ad` is the ad chosen (none for a tie), never the side, and `value` is the
    strength: 1 slightly, 2 clearly, 0 ungraded. Otherwise `ad` is the ad asked about (none for the
    pair), and `value` is a scale's number, a choice's label, a list of labels, or text.
    """

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="answers")
    question = models.ForeignKey("Question", models.CASCADE, related_name="answers")
    ad = models.ForeignKey("Ad", models.PROTECT, null=True, related_name="+")
    value = models.JSONField()

    def __str__(self) -> str:
        return f"{self.question}: {self.value}"

    @property
    def in_words(self) -> str:
        if self.question.kind in self.question.PREFERENCES:
            return f"{self.ad or 'tie'}{STRENGTHS.get(self.value, '')}"
        given = ", ".join(self.value) if isinstance(self.value, list) else str(self.value)
        return f"{given} for {self.ad}" if self.trial.second_id and self.ad else given


class Check(models.Model):
    """One check's verdict on one participation. `key` names the check across participants."""

    class Kind(models.TextChoices):
        GOLD = "gold", "Gold"
        REPEAT = "repeat", "Repeat"
        QUICK = "quick", "Quick question"
        INSTRUCTED = "instructed", "Instructed response"
        SPEEDING = "speeding", "Speeding"
        SAME_ANSWER = "same_answer", "Same answer throughout"

    participation = models.ForeignKey("Participation", models.CASCADE, related_name="checks")
    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(max_length=300)
    missed = models.BooleanField()
    evidence = models.TextField()
    voided = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.key
