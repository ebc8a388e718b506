"""Queue the check of uploaded files, so that the web process loads no model."""

from collections.abc import Sequence

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from adjury.jobs import enqueue
from adjury.uploads import staged
from labels.wording import count, listed
from modeling.ad_check import choices
from modeling.models import AdCheck, TrainedModel
from studies.ads.files import legible


def queue_check(
    ads: Sequence[UploadedFile],
    model: TrainedModel,
    *,
    empathy_model: TrainedModel | None = None,
    category: str = "",
) -> AdCheck:
    """Choices that cannot work are refused at once."""
    choices.require_suitable(model, empathy_model)
    category = choices.known_category(category)
    uploads = [staged(file) for file in ads]
    title = listed((legible(name) for _, name in uploads), most=3)
    with transaction.atomic():
        check = AdCheck.objects.create(
            title=title, model=model, model_name=str(model), uploads=uploads
        )
        check.job = enqueue(
            "modeling.ad_check.job.run_check",
            # A job outlasts its check, so it is told no file's name.
            title=f"Check {count(len(ads), 'uploaded file')}",
            check_id=check.pk,
            empathy_model_id=empathy_model.pk if empathy_model else None,
            category=category,
        )
        check.save(update_fields=["job"])
    return check
