"""New studies: from a template, or as a copy of another."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from itertools import count
from typing import Any

from django.db import models, transaction
from django.utils import translation
from django.utils.text import slugify

from adjury.errors import InputError
from studies.assignments import assign, attachments, save_if_valid
from studies.designs import TEMPLATES
from studies.designs.common import CONSENT, DEMOGRAPHICS, VOICE_CONSENT
from studies.designs.opinion import SELF_RATING
from studies.models import Exit, Outcome, Question, Study
from studies.models.tokens import new_code, new_seed


@transaction.atomic
def create_study(
    slug: str, template: str = "pairwise", name: str = "", settings: Mapping[str, Any] | None = None
) -> Study:
    if template not in TEMPLATES:
        raise InputError(f"There is no template “{template}”. Pick one of: {', '.join(TEMPLATES)}.")
    settings = settings or {}
    study = Study(slug=slug, name=name or slug, template=template)
    study.language = settings.get("language", study.language)
    save_if_valid(study)
    apply_template(study)
    assign(study, settings)
    return study


def apply_template(study: Study) -> None:
    """Give a newly saved study its template's settings, words and questions."""
    template = TEMPLATES[study.template]
    for name, value in template.settings.items():
        setattr(study, name, value)
    with translation.override(study.language):
        study.consent, study.instructions = str(CONSENT), str(template.instructions)
        asks = enumerate([*template.questions, *DEMOGRAPHICS])
        Question.objects.bulk_create(ask.question(study, position) for position, ask in asks)
    study.save()
    equip_voice_questions(study)
    add_exits(study)


def equip_voice_questions(study: Study) -> None:
    """Each needs its self-rating, and the study needs a consent to recording."""
    with translation.override(study.language):
        for voice in study.questions.filter(kind=Question.Kind.VOICE):
            if not study.questions.filter(key=voice.rating_key).exists():
                replace(SELF_RATING, key=voice.rating_key).question(study, voice.position).save()
            if not study.voice_consent.strip():
                study.voice_consent = str(VOICE_CONSENT)
                study.save(update_fields=["voice_consent"])


def change_template(study: Study, name: str) -> None:
    """Only the instructions follow, and only if they are still the old template's. Not saved."""
    with translation.override(study.language):
        if study.instructions in (str(each.instructions) for each in TEMPLATES.values()):
            study.instructions = str(TEMPLATES[name].instructions)
    study.template = name


def add_exits(study: Study) -> None:
    Exit.objects.bulk_create(Exit(study=study, outcome=outcome) for outcome in Outcome)


@transaction.atomic
def copy_study(original: Study) -> Study:
    """A draft with the same settings and questions. Its link and its codes are its own."""
    if original.source == Study.Source.IMPORTED:
        raise InputError("An imported study has answers but no design, so it cannot be copied.")
    fresh: dict[str, Any] = {"state": Study.State.DRAFT, "source": Study.Source.PEOPLE}
    fresh |= {"opened_at": None, "ended_at": None, "link_key": new_code(), "seed": new_seed()}
    fresh |= original.size_asked | {"size_asked": {}}
    name = f"Copy of {original.name}"[:200]
    study = duplicate(original, name=name, slug=free_slug(original.slug), **fresh)

    for field in Study._meta.many_to_many:
        getattr(study, field.name).set(getattr(original, field.name).all())
    for question in original.questions.all():
        twin = duplicate(question, study=study)
        for quota in question.quotas.all():
            duplicate(quota, study=study, question=twin)
    for model in attachments():
        for row in model._default_manager.filter(study=original):
            duplicate(row, study=study)
    add_exits(study)
    return study


def duplicate[Row: models.Model](row: Row, **changes: Any) -> Row:
    twin = copy(row)
    twin.pk, twin._state.adding, twin._state.fields_cache = None, True, {}
    for name, value in changes.items():
        setattr(twin, name, value)
    twin.save()
    return twin


def free_slug(name: str) -> str:
    stem = slugify(name)[:50] or "study"
    taken = set(Study.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
