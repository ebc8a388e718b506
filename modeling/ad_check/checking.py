"""Check new ads with a model. Nothing is stored here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from adjury.errors import InputError
from labels.documents import as_json
from modeling.ad_check import choices
from modeling.ad_check.advising import measures_of, patterns_of, remarks, why_no_advice
from modeling.ad_check.hearing import Hearing
from modeling.ad_check.scorer import Scorer, scorer_of
from modeling.ad_check.watching import watched
from modeling.ad_check.wording import Document, without_thumbnails
from modeling.features.feature_set import Recording
from modeling.features.fingerprint import FINGERPRINT
from modeling.features.plain_words import MEASURES
from modeling.learning.advice import Pattern
from modeling.learning.familiarity import Ranges, odd_measures
from modeling.loose_files import examine_files
from modeling.models import TrainedModel
from modeling.similarity.duplicates import copies_among, mark_duplicates
from studies.ads.files import AdFile, Found, sha256_of
from studies.media.limits import MediaError
from studies.media.parallel import Progress, no_progress
from studies.media.probe import check_whole
from studies.models import Ad, Media

NO_EMPATHY_MODEL = (
    "There is no empathy model to go with this one. An empathy study trains one when it finishes, "
    "or you can import labels with “empathy” in their name and train on those."
)


class Judged(NamedTuple):
    sha256: str
    fingerprint: np.ndarray
    score: float
    ad: Document  # all that the file's content alone decides


@dataclass(frozen=True)
class Checked:
    overall: Document
    ads: dict[AdFile, Document]

    def as_json(self) -> Document:
        return self.overall | {"ads": list(map(without_thumbnails, self.ads.values()))}


def check_files(
    found: Found,
    model: TrainedModel,
    *,
    empathy_model: TrainedModel | None = None,
    category: str = "",
    progress: Progress = no_progress,
) -> Checked:
    """Each file is scored, or refused, by itself."""
    category = choices.known_category(category)
    choices.require_suitable(model, empathy_model)
    quality = scorer_of(model)
    empathy_model, no_empathy = _empathy_model(model, empathy_model)
    empathy = scorer_of(empathy_model) if empathy_model else None
    judge = partial(
        _judge,
        quality=quality,
        empathy=empathy,
        patterns=patterns_of(model),
        ranges=model.findings["ranges"],
    )
    judged, refused = examine_files(found, judge, progress)

    ads, originals = {}, _originals(model, [each.fingerprint for each in judged.values()])
    for at, (file, (sha256, _, score, ad)) in enumerate(judged.items()):
        if sha256 not in model.held_out["sha256"]:
            sha256 = originals.get(at, sha256)
        its_category = category or _imported_category(sha256)
        standing = _standing(quality, score, sha256, its_category)
        ads[file] = as_json({"file": file.name, **ad, **standing})
    labels = choices.predicted_labels(model)
    overall = {
        "model": model.as_json(),
        "top_share": quality.peers.top_share,
        "within_category": bool(labels and labels.within_category),
        "empathy_model": empathy_model.as_json() if empathy_model else None,
        "no_empathy": no_empathy,
        "no_advice": why_no_advice(model),
        "refused": [refusal._asdict() for refusal in refused],
    }
    return Checked(overall, ads)


def _empathy_model(
    model: TrainedModel, chosen: TrainedModel | None
) -> tuple[TrainedModel | None, str]:
    """The model, or why there is none. One that nobody asked for may not fail the check."""
    if chosen:
        return chosen, ""
    if not (usual := choices.usual_empathy_model(beside=model)):
        return None, NO_EMPATHY_MODEL
    try:
        scorer_of(usual)
    except InputError as error:
        return None, str(error)
    return usual, ""


def _judge(
    path: Path,
    *,
    quality: Scorer,
    empathy: Scorer | None,
    patterns: Sequence[Pattern],
    ranges: Ranges,
) -> Judged:
    tracks, recording = check_whole(path), Recording(path)
    hearing = Hearing(recording, [scorer.ear for scorer in (quality, empathy) if scorer])
    sound, delay = hearing.sound, tracks.sound_delay or 0
    opinion, felt = quality.opinion(hearing), None
    with suppress(MediaError):  # One model may go by the sound, and the other by the picture.
        felt = empathy and empathy.opinion(hearing)
    measures = measures_of(sound)
    said = remarks(patterns, measures)
    ad = {
        "probability": opinion.chance,
        "empathy_probability": felt.chance if felt else None,
        "unfamiliar": [MEASURES[name].label for name in odd_measures(ranges, measures)],
        "duration": max(tracks.picture_length or 0, delay + (sound.duration if sound else 0)),
        "advice": [remark for remark in said if not remark.in_range],
        "strengths": [remark for remark in said if remark.in_range],
        "timeline": [
            {
                "start": delay + second.start,
                "end": delay + second.end,
                "quality": opinion.line[at],
                "empathy": felt.line[at] if felt else None,
            }
            for at, second in enumerate(hearing.seconds)
        ],
        **({} if tracks.picture_length is None else watched(recording)),
    }
    fingerprint = FINGERPRINT.describe(FINGERPRINT.read(recording, False))
    return Judged(sha256_of(path), fingerprint, opinion.score, ad)


def _originals(model: TrainedModel, fingerprints: Sequence[np.ndarray]) -> dict[int, str]:
    """By position, the hash of a file that the model learnt from and that one is a copy of."""
    trained_on = Media.objects.filter(sha256__in=model.held_out["sha256"])
    mark_duplicates(trained_on)  # Which stores any fingerprint that they still lack.
    copies = dict(copies_among(trained_on, dict(enumerate(fingerprints))))
    files = Media.objects.in_bulk(copies.values())
    return {at: files[pk].sha256 for at, pk in copies.items()}


def _imported_category(sha256: str) -> str:
    same_file = Ad.objects.filter(media__sha256=sha256).exclude(category="")
    return same_file.values_list("category", flat=True).first() or ""


def _standing(scorer: Scorer, score: float, sha256: str, category: str) -> Document:
    held_out = scorer.peers.held_out_score(sha256)
    return {
        "trained_on": held_out is not None,
        "held_out_probability": None if held_out is None else scorer.chance(held_out),
        "category": category,
        "place": scorer.peers.place(score, sha256, category),
        "good_among_alike": scorer.peers.good_among_alike(score, sha256),
    }
