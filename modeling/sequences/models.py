from django.db import models
from django.urls import reverse
from django.utils import timezone

from adjury.errors import InputError

LONGEST_NAME = 100


class SequenceSetQuerySet(models.QuerySet["SequenceSet"]):
    def named(self, name: str) -> SequenceSet:
        """A name means its newest version."""
        if found := self.filter(name=name).order_by("-version").first():
            return found
        raise InputError(f"There is no sequence set “{name}”. Import one with import_sequences.")

    def light(self) -> SequenceSetQuerySet:
        return self.defer("contents", "forest")


class SequenceSet(models.Model):
    """Imported sequences with their outcomes, which never change, and what was learnt from them."""

    name = models.CharField(max_length=LONGEST_NAME)
    version = models.PositiveIntegerField()
    table = models.TextField(help_text="The name of the file that they came from.")
    outcome = models.TextField(help_text="The header of its outcome.")
    size = models.PositiveIntegerField("sequences")
    contents = models.JSONField()
    notes = models.JSONField(default=list)
    findings = models.JSONField(default=dict)
    forest = models.BinaryField(null=True)
    can_order = models.BooleanField(default=False, help_text="Its forest knows of items.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = SequenceSetQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["name", "version"], name="one_sequence_set_version")
        ]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"

    def get_absolute_url(self) -> str:
        return reverse("sequence-set", args=[self.pk])


class Lineup(models.Model):
    """An ad break or a playlist that was asked for. Its result outlives its ads and labels."""

    title = models.TextField()
    brief = models.JSONField()
    result = models.JSONField(null=True)
    job = models.ForeignKey("adjury.Job", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "sequence"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("sequence", args=[self.pk])
