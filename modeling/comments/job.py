import io
from contextlib import suppress
from typing import Any

import pandas as pd
from django.db.models import QuerySet

from adjury.errors import InputError
from adjury.jobs import Attempt
from labels.reports import Section, write_section
from modeling.comments.section import comments_section, unheard_section
from modeling.sentiment.opinions import Opinion, fetch_models, opinion_in_sound, opinion_in_text
from studies import frames
from studies.blocks import locked
from studies.media.limits import MediaError
from studies.media.sound import read_sound
from studies.models import Answer, Participation, Question, Recording, Study, Trial
from studies.reportable import reportable_trials

COLUMNS = {
    "answer": "pk",
    "trial": "trial",
    "ad": "ad__key",
    "person": "trial__participation__participant",
    "value": "value",
    "recording": "recording",
    "heard": "recording__heard",
}


def hear_comments(attempt: Attempt, study_id: int) -> None:
    if not (study := Study.objects.filter(pk=study_id).first()):
        return
    question = study.questions.get(kind=Question.Kind.VOICE)
    comments = frames.frame(verified_answers(study, question.key), COLUMNS)
    if comments.empty:
        return
    section = heard_section(attempt, question, comments)
    with attempt.publishing():
        # If one was erased or excluded meanwhile, a later job writes the section without it.
        standing = verified_answers(locked(study), question.key).values_list("pk", flat=True)
        if set(comments["answer"]).issubset(standing):
            write_section(study, section)


def heard_section(attempt: Attempt, question: Question, comments: pd.DataFrame) -> Section:
    try:
        fetch_models()
    except InputError as error:
        return unheard_section(str(error))
    study, opinions = question.study, []
    for done, comment in enumerate(comments.itertuples()):
        attempt.progress(done, len(comments))
        if pd.notna(comment.recording):
            opinions.append(comment.heard or hear(int(comment.recording)))
        else:
            # Speech is translated as it is transcribed, but the text model reads English alone.
            typed = opinion_in_text(comment.value) if study.language == "en" else Opinion()
            opinions.append(typed.as_json())
    rated = verified_answers(study, question.rating_key).filter(question__kind=Question.Kind.SCALE)
    ratings = {
        (trial, ad): value for trial, ad, value in rated.values_list("trial", "ad__key", "value")
    }
    comments = comments[["ad", "person"]].assign(
        spoken=comments["recording"].notna(),
        positive=pd.Series([each["positive"] for each in opinions], dtype=float),
        terms=[{hit["keyword"]: hit["polarity"] for hit in each["keywords"]} for each in opinions],
        rating=pd.Series(
            map(ratings.get, zip(comments["trial"], comments["ad"], strict=True)), dtype=float
        ),
    )
    scale = study.questions.filter(key=question.rating_key).first()
    return comments_section(comments, points=len(scale.points) if scale else 0)


def hear(recording_id: int) -> dict[str, Any]:
    """What was heard stays with the recording, so each is transcribed once."""
    row, opinion = Recording.objects.filter(pk=recording_id), Opinion()
    for sound in row.values_list("sound", flat=True):
        with suppress(MediaError):  # A damaged one counts as one without speech.
            opinion = opinion_in_sound(read_sound(io.BytesIO(sound)))
    row.update(heard=(heard := opinion.as_json()))
    return heard


def verified_answers(study: Study, key: str) -> QuerySet[Answer]:
    trials = reportable_trials(study).filter(
        kind=Trial.Kind.TEST, participation__state=Participation.State.COUNTED
    )
    return Answer.objects.filter(trial__in=trials, question__key=key).order_by("pk")
