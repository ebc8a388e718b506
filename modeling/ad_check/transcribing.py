"""Hear what a finished check's ads say. That takes seconds an ad, so no chance waits for it."""

import tempfile
from pathlib import Path

import numpy as np

from adjury.errors import InputError
from adjury.jobs import Attempt
from adjury.uploads import fetched
from modeling.ad_check.wording import Document
from modeling.models import CheckedAd
from modeling.sentiment.opinions import Opinion, fetch_models, opinion_in_sound
from studies.media.limits import MediaError, NothingToHear
from studies.media.probe import check_whole
from studies.media.sound import read_sound

NO_COPY = "There is no transcript, as that is made from the copy that a browser plays."


def transcribe_check(attempt: Attempt, check_id: int) -> None:
    """Each transcript is kept as it comes, the best ad's first, so an interrupted run resumes."""
    unheard = CheckedAd.objects.filter(ad_check=check_id, speech__isnull=True)
    unheard.filter(playable="").update(speech={"unavailable": NO_COPY})
    if not (total := unheard.count()):
        return
    try:
        fetch_models()
    except InputError as error:
        unheard.update(speech={"unavailable": str(error)})
        return
    while row := unheard.values_list("pk", "playable").first():
        pk, playable = row
        unheard.filter(pk=pk).update(speech=_speech_in(playable))
        attempt.progress(total - unheard.count(), total)


def _speech_in(playable: str) -> Document:
    try:
        with tempfile.TemporaryDirectory() as folder:
            return _opinion_as_played(fetched(playable, "ad", folder)).as_json()
    except NothingToHear:
        return Opinion().as_json()
    except MediaError as error:
        return {"unavailable": f"There is no transcript. {error}"}
    except FileNotFoundError:  # Its check was deleted a moment ago.
        return {"unavailable": NO_COPY}


def _opinion_as_played(path: Path) -> Opinion:
    """Times go by the player's clock, on which a video's sound may start late."""
    sound, delay = read_sound(path), check_whole(path).sound_delay or 0
    on_time = np.pad(sound.samples, [(0, 0), (round(delay * sound.rate), 0)])
    return opinion_in_sound(sound.with_samples(on_time))
