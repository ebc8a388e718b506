from django.db import models
from django.db.models import Q
from django.utils import timezone

from studies.models.tokens import new_code, new_pseudonym, new_token


class Outcome(models.TextChoices):
    """How a visit ends. A recruiter has a code or a redirect for each."""

    COMPLETED = "completed"
    NO_CONSENT = "no_consent", "No consent"
    SCREENED_OUT = "screened_out", "Screened out"
    FAILED_COMPREHENSION = "failed_comprehension", "Failed comprehension"
    FAILED_ATTENTION = "failed_attention", "Failed attention"
    UNSUITABLE_DEVICE = "unsuitable_device", "Unsuitable device"
    FULL = "full", "Study full"


class Exit(models.Model):
    study = models.ForeignKey("Study", models.CASCADE, related_name="exits")
    outcome = models.CharField(max_length=20, choices=Outcome)
    code = models.CharField(max_length=50, blank=True, default=new_code)
    redirect = models.URLField(
        max_length=500, blank=True, help_text="Connect and SONA give you one. Prolific needs none."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "outcome"], name="one_exit")]

    def __str__(self) -> str:
        return self.get_outcome_display()


class Participant(models.Model):
    """One person in one study, from their consent on. They have a token, and no account."""

    study = models.ForeignKey("Study", models.CASCADE, related_name="participants")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    pseudonym = models.CharField(max_length=255, default=new_pseudonym)
    code = models.CharField(max_length=20, default=new_code, help_text="Without a recruiter's.")
    recruiter_id = models.CharField(max_length=100, blank=True, db_index=True)
    submission_id = models.CharField(max_length=100, blank=True)
    member = models.ForeignKey(
        "Member", models.SET_NULL, null=True, blank=True, related_name="participants"
    )
    preview = models.BooleanField(default=False)
    consent_version = models.CharField(max_length=12, blank=True)
    consented_at = models.DateTimeField(null=True, blank=True)
    voice_consented_at = models.DateTimeField(null=True, blank=True)
    demographics = models.JSONField(default=dict, blank=True)
    steps = models.JSONField(
        default=dict, blank=True, help_text="Passed or not, before the trials."
    )
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        permissions = [("identify_participant", "Can see recruiter ids and panel members' names")]
        constraints = [
            models.UniqueConstraint(fields=["study", "pseudonym"], name="one_pseudonym"),
            models.UniqueConstraint(fields=["study", "member"], name="one_go_a_member"),
            models.UniqueConstraint(
                fields=["study", "recruiter_id"], condition=~Q(recruiter_id=""), name="one_go_an_id"
            ),
        ]

    def __str__(self) -> str:
        return self.pseudonym


class Participation(models.Model):
    """One participant's go at one block. Previews and imported answers have no block."""

    class State(models.TextChoices):
        LEASED = "leased", "In progress"
        LAPSED = "lapsed", "Left"
        COUNTED = "counted", "Verified"
        SURPLUS = "surplus"
        EXCLUDED = "excluded"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="participations")
    block = models.ForeignKey("Block", models.CASCADE, null=True, related_name="participations")
    state = models.CharField(max_length=10, choices=State, default=State.LEASED)
    started_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, help_text="The latest answer's time.")
    lease_ends_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    points = models.PositiveIntegerField(default=0)
    ruling = models.BooleanField(null=True, help_text="A researcher's verdict, over the checks'.")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["state", "lease_ends_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["block"], condition=Q(state="leased"), name="one_lease"
            ),
            models.UniqueConstraint(
                fields=["block"], condition=Q(state="counted"), name="one_counted"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.participant} on block {self.block}"

    @property
    def standing(self) -> str:
        """A lease that has run out keeps its state until the next claim looks at it."""
        ran_out = self.lease_ends_at and self.lease_ends_at <= timezone.now()
        has_left = self.state == self.State.LEASED and ran_out
        return self.State(self.State.LAPSED if has_left else self.state).label
