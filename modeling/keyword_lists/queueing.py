"""Queue the training of a keyword list, so that the web process loads no learner."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max
from django.db.models.signals import post_delete
from django.dispatch import receiver

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.uploads import staged
from modeling.keyword_lists.models import TrainedList
from studies.ads.files import legible

LONGEST_NAME = 100


def queue_training(
    table: File,
    name: str,
    columns: Mapping[str, str],
    *,
    negative: float | None = None,
    positive: float | None = None,
) -> TrainedList:
    """A name in use gets a new version."""
    name = name.strip()
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise InputError(f"A keyword list's name is 1 to {LONGEST_NAME} characters, on one line.")
    stored, file_name = staged(table)  # type: ignore[arg-type]
    with transaction.atomic():
        newest = TrainedList.objects.filter(name=name).aggregate(it=Max("version", default=0))
        row = TrainedList.objects.create(
            name=name, version=newest["it"] + 1, table=legible(Path(file_name).name), upload=stored
        )
        enqueue(
            "modeling.keyword_lists.job.train",
            title=f"Train the keyword list {row}",
            subject=row,
            slow=True,
            list_id=row.pk,
            columns=dict(columns),
            negative=negative,
            positive=positive,
        )
    return row


@receiver(post_delete, sender=TrainedList)
def delete_upload(instance: TrainedList, **_: Any) -> None:
    if stored := instance.upload.name:
        transaction.on_commit(lambda: default_storage.delete(stored))
