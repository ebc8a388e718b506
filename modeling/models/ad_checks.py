from typing import Any

from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from modeling.models.trained import TrainedModel


class AdCheck(models.Model):
    """Files that were checked together. They are unreleased, and stay out of the ad library."""

    title = models.TextField()
    model = models.ForeignKey(TrainedModel, models.SET_NULL, null=True, related_name="+")
    model_name = models.TextField(help_text="With its version. It outlasts the model.")
    job = models.ForeignKey("adjury.Job", models.SET_NULL, null=True, related_name="+")
    speech_job = models.ForeignKey("adjury.Job", models.SET_NULL, null=True, related_name="+")
    similar_job = models.ForeignKey("adjury.Job", models.SET_NULL, null=True, related_name="+")
    uploads = models.JSONField(default=list, help_text="The files that wait in storage.")
    result = models.JSONField(null=True, help_text="What holds for all its ads; none until done.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("ad-check-result", args=[self.pk])


class CheckedAd(models.Model):
    ad_check = models.ForeignKey(AdCheck, models.CASCADE, related_name="ads")
    probability = models.FloatField()
    result = models.JSONField(help_text="As `score --json` gives it.")
    speech = models.JSONField(null=True, help_text="As `sentiment --json`; none until heard.")
    similar = models.JSONField(null=True, help_text="The files most like it; none until searched.")
    playable = models.FileField(max_length=200, blank=True, help_text="None if it cannot be made.")
    content_type = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["-probability", "pk"]

    def __str__(self) -> str:
        return self.result["file"]

    def get_absolute_url(self) -> str:
        return reverse("checked-ad", args=[self.pk])

    @property
    def is_video(self) -> bool:
        return self.content_type.startswith("video/")


def delete_on_commit(stored: str) -> None:
    transaction.on_commit(lambda: default_storage.delete(stored))


@receiver(post_delete, sender=AdCheck)
def delete_uploads(instance: AdCheck, **_: Any) -> None:
    for stored, _name in instance.uploads:
        delete_on_commit(stored)


@receiver(post_delete, sender=CheckedAd)
def delete_playable(instance: CheckedAd, **_: Any) -> None:
    if instance.playable:
        delete_on_commit(str(instance.playable))
