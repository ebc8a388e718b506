from django.db import models
from django.urls import reverse

# The value of an answer that was recorded. Its words are personal, and stay with the recording.
SPOKEN = "(spoken)"


class Recording(models.Model):
    """A voice is personal data. It lives in the database, so that it goes when its answer does."""

    answer = models.OneToOneField("Answer", models.CASCADE, related_name="recording")
    sound = models.BinaryField()
    content_type = models.CharField(max_length=20)
    seconds = models.FloatField()
    heard = models.JSONField(null=True, help_text="Its transcript, keywords and sentiment.")

    def __str__(self) -> str:
        return f"recording {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("recording", args=[self.pk])
