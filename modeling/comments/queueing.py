from typing import Any

from django.dispatch import receiver

from adjury.jobs import enqueue
from labels.signals import study_analysed
from studies.models import Question, Study


@receiver(study_analysed)
def queue_hearing(study: Study, **_: Any) -> None:
    """Simulated participants have nothing to say."""
    if not study.simulated and study.questions.filter(kind=Question.Kind.VOICE).exists():
        enqueue(
            "modeling.comments.job.hear_comments",
            title=f"Hear the opinions in {study}",
            subject=study,
            slow=True,
            study_id=study.pk,
        )
