"""Check uploaded files, and keep each result beside a copy that a browser plays."""

import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

from django.core.files import File

from adjury.errors import InputError
from adjury.jobs import Attempt, enqueue
from adjury.models import Job
from adjury.uploads import fetched
from labels.wording import count
from modeling.ad_check import choices
from modeling.ad_check.checking import check_files
from modeling.models import AdCheck, CheckedAd, TrainedModel
from modeling.models.ad_checks import delete_on_commit
from studies.ads.files import AdFile, find_files
from studies.media.encode import write_rendition
from studies.media.limits import MediaError
from studies.media.parallel import in_parallel, step
from studies.media.probe import check_whole


def run_check(attempt: Attempt, check_id: int, empathy_model_id: int | None, category: str) -> None:
    undeleted = AdCheck.objects.filter(pk=check_id)
    if not (check := undeleted.first()):
        return
    ads: dict[AdFile, CheckedAd] = {}
    try:
        with tempfile.TemporaryDirectory() as folder:
            checked = check_files(
                find_files([fetched(stored, name, folder) for stored, name in check.uploads]),
                _model(check.model_id),
                empathy_model=_model(empathy_model_id) if empathy_model_id else None,
                category=category,
                progress=step(attempt.progress, 0, 2),
            )
            for file, ad in checked.ads.items():
                ads[file] = CheckedAd(ad_check=check, probability=ad["probability"], result=ad)
            progress = step(attempt.progress, 1, 2)
            list(in_parallel(lambda file: _make_playable(ads[file], file), list(ads), progress))
        with attempt.publishing():
            if undeleted.update(result=checked.overall, uploads=[]) and ads:
                CheckedAd.objects.bulk_create(ads.values())
                undeleted.update(
                    speech_job=_queue_transcripts(check_id, len(ads)),
                    similar_job=_queue_search(check_id, len(ads)),
                )
            for stored, _ in check.uploads:
                delete_on_commit(stored)
    finally:
        # No copy of an unreleased ad may stay where deleting its check would not reach it.
        if not (attempt.published and undeleted.exists()):
            for unkept in ads.values():
                unkept.playable.delete(save=False)


def _queue_transcripts(check_id: int, ads: int) -> Job:
    return enqueue(
        "modeling.ad_check.transcribing.transcribe_check",
        title=f"Transcribe {count(ads, 'checked ad')}",
        slow=True,  # or the next check would wait behind it
        check_id=check_id,
    )


def _queue_search(check_id: int, ads: int) -> Job:
    return enqueue(
        "modeling.similarity.search.list_for_check",
        title=f"Find what sounds like {count(ads, 'checked ad')}",
        slow=True,
        check_id=check_id,
    )


def _model(pk: int | None) -> TrainedModel:
    if model := choices.light_models().filter(pk=pk or 0).first():
        return model
    raise InputError("Its model has been deleted.")


def _make_playable(ad: CheckedAd, file: AdFile) -> None:
    """A broken picture costs the ad its player, and not its score."""
    with suppress(MediaError), file.on_disk() as original, tempfile.TemporaryDirectory() as folder:
        tracks = check_whole(original)
        path = original if tracks.browser_type else Path(folder, "rendition.mp4")
        if path != original:
            write_rendition(original, path, matched=False)
        kind = "audio" if tracks.picture_length is None else "video"
        ad.content_type = tracks.browser_type or f"{kind}/mp4"
        with path.open("rb") as content:
            ad.playable.save(f"checked/{uuid.uuid4().hex}", File(content), save=False)
