from django.conf import settings
from django.db import models


class Entry(models.Model):
    """An ad in an opened study, with the category and the advertiser that it had then."""

    study = models.ForeignKey("Study", models.CASCADE, related_name="entries")
    ad = models.ForeignKey("Ad", models.PROTECT, related_name="entries")
    category = models.CharField(max_length=100, blank=True)
    advertiser = models.CharField(max_length=255, blank=True)
    is_gold = models.BooleanField(default=False)
    anchor = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="Its place among a challenge's anchors. 0 is the ad to beat.",
    )
    withdrawn = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["study", "ad"], name="one_entry_an_ad")]

    def __str__(self) -> str:
        return str(self.ad)


class Block(models.Model):
    """One sitting's share of the plan. `items` lists ad ids: two for a pair, one for a rating."""

    study = models.ForeignKey("Study", models.CASCADE, related_name="blocks")
    pass_number = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    items = models.JSONField()
    cancelled = models.BooleanField(
        default=False, help_text="Its ads were withdrawn, or the goal met."
    )

    class Meta:
        ordering = ["pass_number", "number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "pass_number", "number"], name="one_block")
        ]

    def __str__(self) -> str:
        return f"{self.pass_number}.{self.number}"


class Decision(models.Model):
    """The log of what was done to a study after it opened, and why."""

    class Action(models.TextChoices):
        OPEN = "open", "Opened"
        PAUSE = "pause", "Paused"
        RESUME = "resume", "Resumed"
        CLOSE = "close", "Closed"
        STOP = "stop", "Stopped early"
        TOP_UP = "top_up", "Topped up"
        OVERRULE = "overrule", "Overruled a verdict"
        VOID = "void", "Voided a check"
        WITHDRAW = "withdraw", "Withdrew an ad"
        ERASE = "erase", "Erased a participant"

    study = models.ForeignKey("Study", models.CASCADE, related_name="decisions")
    action = models.CharField(max_length=10, choices=Action)
    target = models.CharField(max_length=300, blank=True)
    reason = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.target}".strip()
