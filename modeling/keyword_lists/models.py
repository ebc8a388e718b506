from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from adjury.errors import InputError
from labels.wording import listed
lazy from modeling.sentiment.keywords import KeywordList


class TrainedListQuerySet(models.QuerySet["TrainedList"]):
    def named(self, name: str) -> TrainedList:
        """A name means its newest version that has finished training."""
        ready = self.filter(trained_at__isnull=False)
        if found := ready.filter(name=name).order_by("-version").first():
            return found
        names = sorted(set(ready.values_list("name", flat=True)))
        hint = f"Choose from: {listed(names, 20)}" if names else "Train one with train_keywords"
        raise InputError(f"There is no keyword list “{name}”. {hint}.")


class TrainedList(models.Model):
    """The row is made when training is queued, and never changes once that has filled it in."""

    name = models.CharField(max_length=100)
    version = models.PositiveIntegerField()
    table = models.TextField(help_text="The name of the file that it learnt from.")
    upload = models.FileField(blank=True, help_text="That file, until training has read it.")
    terms = models.JSONField(default=list, help_text="Each a term, its weight and its count.")
    bias = models.FloatField(default=0)
    findings = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    trained_at = models.DateTimeField(null=True)

    objects = TrainedListQuerySet.as_manager()

    class Meta:
        verbose_name = "keyword list"
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["name", "version"], name="one_keyword_list_version")
        ]

    def __str__(self) -> str:
        return self.name if self.version == 1 else f"{self.name} (version {self.version})"

    def get_absolute_url(self) -> str:
        return reverse("keyword-list", args=[self.pk])

    @property
    def keywords(self) -> KeywordList:
        return KeywordList({term: weight for term, weight, _ in self.terms}, self.bias)

    @property
    def chosen_round(self) -> dict[str, Any]:
        return self.findings["rounds"][self.findings["chosen"]]
