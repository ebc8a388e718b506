from django.db import models


class Neighbours(models.Model):
    """The files that sound most like one. A job fills it when somebody asks."""

    media = models.OneToOneField("studies.Media", models.CASCADE, related_name="+")
    library_state = models.CharField(max_length=50, help_text="As it was for this search.")
    found = models.JSONField()

    class Meta:
        verbose_name_plural = "neighbours"
        default_permissions = ()

    def __str__(self) -> str:
        return f"Neighbours of {self.media}"
