import hashlib
from decimal import Decimal
from typing import NamedTuple

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from adjury.address import absolute_url
from studies.models.tokens import new_code, new_seed


def whole_number(
    label: str, default: int | None, low: int, high: int, help_text: str = ""
) -> models.PositiveIntegerField:
    """A field within limits; without a default it is optional."""
    return models.PositiveIntegerField(
        label,
        default=default,
        null=default is None,
        blank=default is None,
        validators=[MinValueValidator(low), MaxValueValidator(high)],
        help_text=help_text,
    )


def amount(label: str, default: str, help_text: str = "") -> models.DecimalField:
    return models.DecimalField(
        label,
        max_digits=8,
        decimal_places=2,
        default=Decimal(default),
        validators=[MinValueValidator(0)],
        help_text=help_text,
    )


class CheckCounts(NamedTuple):
    gold: int
    repeats: int
    quick: int
    instructed: int


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed", "Closed early"
        FINISHED = "finished"

    class Source(models.TextChoices):
        PEOPLE = "people"
        SIMULATED = "simulated"
        IMPORTED = "imported"

    class Recruiter(models.TextChoices):
        LINK = "link", "A plain link"
        PROLIFIC = "prolific", "Prolific"
        CONNECT = "connect", "CloudResearch Connect"
        SONA = "sona", "SONA"

    class Checks(models.TextChoices):
        POINTS = "points", "Points, as set below"
        PAPER = "paper", "One gold and one repeat only; missing either excludes"

    name = models.CharField(max_length=200, help_text="Participants never see it.")
    slug = models.SlugField(unique=True, max_length=60, help_text="Its label sets are named so.")
    template = models.CharField(max_length=30, blank=True)
    language = models.CharField(
        "participants' language", max_length=8, choices=settings.LANGUAGES, default="en"
    )
    paired = models.BooleanField(default=True, help_text="Trials present two ads, not one.")
    sides_known = models.BooleanField(default=True, help_text="Imported answers may lack them.")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    source = models.CharField(max_length=10, choices=Source, default=Source.PEOPLE)
    link_key = models.CharField(max_length=20, unique=True, default=new_code)
    seed = models.PositiveIntegerField(default=new_seed)
    created_at = models.DateTimeField(auto_now_add=True)
    opened_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True, help_text="When it last had results.")

    # Which ads. Opening the study turns these choices into entries.
    categories = models.JSONField(default=list, blank=True)
    tags = models.ManyToManyField("Tag", blank=True, related_name="+")
    ads = models.ManyToManyField("Ad", blank=True, related_name="+", verbose_name="picked by hand")
    gold_ads = models.ManyToManyField(
        "Ad",
        blank=True,
        related_name="+",
        limit_choices_to={"is_gold": True},
        help_text="Leave empty to have them made by degrading this study's own ads.",
    )

    against = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="challengers",
        verbose_name="challenge the ads of",
        help_text="Ads that this earlier study did not rank are set against some that it did.",
    )
    anchors = whole_number(
        "anchors per category", 2, 1, 10, "The best ad so far, and others that hold the scale."
    )

    # The plan
    chained = models.BooleanField(
        "chains", default=False, help_text="Each ad is compared with the one just heard."
    )
    judgments = whole_number(
        "people per pair or ad", 3, 1, 500, "Per pair, or in chains and ratings per ad."
    )
    block_size = whole_number("pairs or ads per block", 10, 1, 50, "A block is one sitting.")
    opponents = whole_number(
        "opponents per ad", None, 2, 1_000, "For a sparse plan. Leave empty for all pairs."
    )
    blocks_each = whole_number("blocks per person", 1, 1, 200)
    size_asked = models.JSONField(
        default=dict, blank=True, help_text="The above as set, before any fitting or top-up."
    )
    listen = models.BooleanField("must play each ad to its end", default=True)
    match_loudness = models.BooleanField(default=True, help_text="Or else louder ads tend to win.")

    # Rounds, for chains
    adaptive = models.BooleanField(
        "plan again in rounds", default=True, help_text="Later blocks pair the close calls."
    )
    stop_at_precision = models.FloatField(
        null=True,
        blank=True,
        validators=[MinValueValidator(0.05), MaxValueValidator(5)],
        help_text="Stop when every score is known to ± this. 0.4 is ten points of share won.",
    )
    stop_at_top = whole_number(
        "stop at a clear top", None, 1, 1_000, "Stop when so many clearly lead: 1 for a winner."
    )
    stop_at_verdict = models.BooleanField(
        default=True, help_text="A challenge stops when each new ad is clearly better or worse."
    )

    # Before the trials
    consent = models.TextField(blank=True)
    voice_consent = models.TextField(
        "consent to recording", blank=True, help_text="Asked apart, if there is a voice question."
    )
    instructions = models.TextField(blank=True)
    volume_check = models.BooleanField(default=True)
    headphone_test = models.BooleanField(default=False, help_text="Turns loudspeaker users away.")
    practice = models.BooleanField("practice trial", default=False)

    # Checks, per block
    checks = models.CharField(max_length=10, choices=Checks, default=Checks.POINTS)
    gold_checks = whole_number("gold checks", 1, 0, 20, "A miss costs two points.")
    repeats = whole_number("repeats", 1, 0, 20, "A changed answer costs one point.")
    quick_questions = whole_number(
        "quick questions", 3, 0, 20, "Which advertiser was that? A miss costs one point."
    )
    instructed = whole_number("instructed responses", 0, 0, 20, "A miss costs one point.")
    speeding = amount(
        "speeding, in seconds", "1", "Usually answering faster costs one point. 0 turns it off."
    )
    same_answer = models.BooleanField(
        "same answer throughout", default=True, help_text="One side or rating costs two points."
    )
    tolerance = whole_number("tolerance", 1, 0, 10, "Scale points that a rating may be off by.")
    threshold = whole_number("points that exclude", 2, 1, 100)

    # Recruiting
    recruiter = models.CharField(max_length=10, choices=Recruiter, default=Recruiter.LINK)
    panel = models.ForeignKey(
        "Panel",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="studies",
        help_text="Only its members take part, through their personal links.",
    )
    minutes_each = whole_number(
        "minutes per panel member", None, 1, 1_000, "The plan is sized to fit."
    )
    exclude_studies = models.ManyToManyField(
        "self", symmetrical=False, blank=True, verbose_name="turn away people from"
    )
    hourly_rate = amount("hourly rate", "12", "In the currency of your recruiter account.")
    fee = amount("recruiter's fee, %", "0")
    expected_exclusions = whole_number("expected exclusions, %", 15, 0, 90)
    bonus = amount("bonus", "0", "For each participant who passes the checks.")
    paid_cap = whole_number(
        "cap on paid participations",
        None,
        1,
        1_000_000,
        "The study pauses here. Leave empty for twice its blocks.",
    )

    class Meta:
        verbose_name_plural = "studies"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study-overview", args=[self.pk])

    @property
    def is_draft(self) -> bool:
        return self.state == self.State.DRAFT

    @property
    def is_running(self) -> bool:
        return self.state in (self.State.OPEN, self.State.PAUSED)

    @property
    def simulated(self) -> bool:
        return self.source == self.Source.SIMULATED

    @property
    def is_challenge(self) -> bool:
        """It stays one if the study that it challenged is deleted."""
        return bool(self.against_id) or self.template == "challenger"

    @property
    def item_name(self) -> str:
        """What `judgments` and `block_size` count."""
        return "pair" if self.paired and not self.chained else "ad"

    @property
    def consent_version(self) -> str:
        return hashlib.sha256(self.consent.encode()).hexdigest()[:12]

    @property
    def excluding_points(self) -> int:
        return 1 if self.checks == self.Checks.PAPER else self.threshold

    def check_counts(self, items: int) -> CheckCounts:
        """The checks in a block of so many items. Each item is repeated or quizzed once at most."""
        if self.checks == self.Checks.PAPER:
            return CheckCounts(gold=1, repeats=1, quick=0, instructed=0)
        repeats, quick = min(self.repeats, items), min(self.quick_questions, items)
        return CheckCounts(self.gold_checks, repeats, quick, self.instructed)

    @property
    def url(self) -> str:
        """The participants' link."""
        return absolute_url(reverse("enter", args=[self.link_key]))
