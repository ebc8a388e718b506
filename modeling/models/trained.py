from typing import Any

from django.db import models
from django.urls import reverse

from adjury.errors import InputError
from modeling.features import annotations

FOLLOWS_PLAYS = (
    "Its log has so few long clicks that the labels mostly tell small campaigns from large ones, "
    "and so may it. Train it on a longer log."
)
READS_ANNOTATIONS = (
    "It reads what a study's people said of an ad, so it cannot check a file. Where they also gave "
    "the ratings, it partly learns which of them are generous."
)


class TrainedModelQuerySet(models.QuerySet["TrainedModel"]):
    def newest(self, name: str) -> TrainedModel | None:
        return self.filter(name=name).order_by("-version").first()

    def reading_files(self) -> TrainedModelQuerySet:
        """Those that can check a new ad."""
        return self.exclude(findings__features__in=list(annotations.SETS))

    def named(self, name: str) -> TrainedModel:
        """A name means its newest version."""
        if model := self.newest(name):
            return model
        raise InputError(f"There is no model called “{name}”. “adjury train” makes one.")


class TrainedModel(models.Model):
    """A fitted model, with all that it would take to fit it again. Only `stale` ever changes."""

    LONGEST_NAME = 200

    name = models.CharField(max_length=LONGEST_NAME)
    version = models.PositiveIntegerField()
    label_sets = models.ManyToManyField("labels.LabelSet", related_name="models")
    recipe = models.JSONField(help_text="Label-set versions, features, learner, seed, libraries.")
    held_out = models.JSONField(help_text="Each ad's file, class, group, fold and held-out score.")
    findings = models.JSONField(help_text="What tuning chose, the ROC curve, and what weighs most.")
    weights = models.BinaryField(help_text="In skops' format.")
    auc = models.FloatField("AUC")
    auc_low = models.FloatField()
    auc_high = models.FloatField()
    n_good = models.PositiveIntegerField("good ads")
    n_bad = models.PositiveIntegerField("bad ads")
    simulated = models.BooleanField(default=False)
    stale = models.BooleanField(default=False, help_text="It learnt from answers since erased.")
    created_at = models.DateTimeField("trained", auto_now_add=True)

    objects = TrainedModelQuerySet.as_manager()

    class Meta:
        verbose_name = "model"
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["name", "version"], name="one_model_version")
        ]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"

    def get_absolute_url(self) -> str:
        return reverse("model", args=[self.pk])

    @property
    def feature_set(self) -> str:
        """The one that it reads, which `auto` chose."""
        return self.findings["features"]

    @property
    def reads_files(self) -> bool:
        return self.feature_set not in annotations.SETS

    @property
    def source(self) -> str:
        """What it goes by, as a sentence would say it."""
        if not self.reads_files:
            return "people's description"
        return "the video" if self.feature_set.startswith("video") else "the sound"

    @property
    def beats_chance(self) -> bool:
        return self.auc_low > 0.5

    @property
    def cautions(self) -> list[str]:
        """What anyone who uses its scores must be told."""
        reasons = {
            "It is not clearly better than chance, so it says little.": not self.beats_chance,
            "It learnt from simulated labels, and says nothing about real people.": self.simulated,
            "It learnt from answers that have since been erased. Train it again.": self.stale,
            FOLLOWS_PLAYS: self.findings["follows_plays"],
            READS_ANNOTATIONS: not self.reads_files,
        }
        return [words for words, applies in reasons.items() if applies]

    def as_json(self) -> dict[str, Any]:
        fields = "name version auc auc_low auc_high n_good n_bad simulated stale recipe cautions"
        found = "learner features folds seconds left_out unavailable decisions ceiling comparisons"
        chosen = {key: self.findings[key] for key in found.split()}
        return {name: getattr(self, name) for name in fields.split()} | chosen


class Erasure(models.Model):
    """When a study last lost answers. Its label sets from before then make stale models."""

    study = models.OneToOneField("studies.Study", models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.study}, {self.at}"
