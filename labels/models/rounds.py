from django.db import models


class Round(models.Model):
    """One look at a running study's answers, and what it changed."""

    study = models.ForeignKey("studies.Study", models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    verified = models.PositiveIntegerField(help_text="The blocks whose answers it had.")
    widest = models.FloatField(null=True, help_text="The reach of the widest interval.")
    settled = models.JSONField(default=list, help_text="The categories that have met the goal.")
    replaced = models.PositiveIntegerField()
    cancelled = models.PositiveIntegerField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.study}"
