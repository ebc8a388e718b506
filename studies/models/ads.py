from django.db import models
from django.urls import reverse

LONGEST_TAG = 100


class Media(models.Model):
    """An original file, stored by its content's hash and never changed."""

    sha256 = models.CharField(max_length=64, unique=True)
    original = models.FileField(max_length=200)
    is_video = models.BooleanField(default=False)
    duration = models.FloatField(help_text="Seconds.")
    loudness = models.FloatField(null=True, help_text="LUFS; none for silence.")
    bit_rate = models.PositiveIntegerField(null=True, help_text="Of its sound; none without any.")
    browser_type = models.CharField(
        max_length=20, blank=True, help_text="Its content type, if browsers play it as it is."
    )
    duplicate_group = models.PositiveBigIntegerField(
        null=True,
        db_index=True,
        help_text="The lowest id among its copies and cuts; none until a job has looked for them.",
    )

    class Meta:
        verbose_name_plural = "media"

    def __str__(self) -> str:
        return self.sha256[:12]

    @property
    def recording(self) -> int:
        """A number that it shares with its near-duplicates alone."""
        return self.duplicate_group or self.pk

    @property
    def content_type(self) -> str:
        """That of its renditions."""
        return "video/mp4" if self.is_video else "audio/mp4"


class Rendition(models.Model):
    """What a browser plays: at the original's level, or matched in loudness to all others."""

    media = models.ForeignKey(Media, models.CASCADE, related_name="renditions")
    matched = models.BooleanField()
    file = models.FileField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["media", "matched"], name="one_rendition")]

    def __str__(self) -> str:
        return self.file.name or ""


class Tag(models.Model):
    name = models.CharField(max_length=LONGEST_TAG, unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class AdQuerySet(models.QuerySet["Ad"]):
    def playable(self) -> AdQuerySet:
        """The ads that a study can ask about."""
        return self.filter(media__isnull=False, is_gold=False)


class Ad(models.Model):
    key = models.CharField(max_length=255, unique=True)
    title = models.CharField(max_length=255, blank=True)
    category = models.CharField(max_length=100, blank=True, db_index=True)
    advertiser = models.CharField(max_length=255, blank=True)
    tags = models.ManyToManyField(Tag, blank=True, related_name="ads")
    media = models.ForeignKey(Media, models.PROTECT, null=True, blank=True, related_name="ads")
    file_name = models.CharField(max_length=255, blank=True, help_text="As it was imported.")
    is_gold = models.BooleanField("gold", default=False, help_text="Bad on purpose, for checks.")
    simulated = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AdQuerySet.as_manager()

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("admin:studies_ad_change", args=[self.pk])

    def near_duplicates(self) -> AdQuerySet:
        """The other ads that have its file, or a copy or a cut of it."""
        if not self.media:
            return Ad.objects.none()
        alike = models.Q(media=self.media) | models.Q(media__duplicate_group=self.media.recording)
        return Ad.objects.playable().filter(alike).exclude(pk=self.pk)

    @classmethod
    def longest(cls, text_field: str) -> int:
        return getattr(cls, text_field).field.max_length
