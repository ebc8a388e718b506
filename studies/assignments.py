"""A study's settings by name: as text from the command line, or as JSON from the API."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from adjury.errors import InputError
from studies.models import Ad, Study

SWITCHES = dict.fromkeys(["on", "yes", "true", "1"], True)
SWITCHES |= dict.fromkeys(["off", "no", "false", "0"], False)
NOT_SETTINGS = {
    *("id", "study", "slug", "template", "paired", "sides_known", "state", "source", "link_key"),
    *("created_at", "opened_at", "ended_at", "size_asked"),
}
NAMED_BY = {Ad: "key", Study: "slug"}


def attachments() -> list[type[models.Model]]:
    """Apps above keep their own settings of a study in rows that are one-to-one with it."""
    relations: Any = Study._meta.related_objects
    return [relation.related_model for relation in relations if relation.one_to_one]


def setting_fields() -> dict[str, models.Field]:
    holders: list[type[models.Model]] = [Study, *attachments()]
    return {
        field.name: field
        for model in holders
        for field in [*model._meta.fields, *model._meta.many_to_many]
        if field.name not in NOT_SETTINGS
    }


def assign(study: Study, settings: Mapping[str, object]) -> None:
    """Set and save, or say what is wrong. Call it inside a transaction."""
    fields = setting_fields()
    rows: dict[type[models.Model], models.Model] = {Study: study}
    for key, value in settings.items():
        if not (field := fields.get(key.replace("-", "_"))):
            close = get_close_matches(key, fields) or sorted(fields)
            raise InputError(f"A study has no setting “{key}”. Did you mean: {', '.join(close)}?")
        if field.model not in rows:
            rows[field.model] = field.model._default_manager.get_or_create(study=study)[0]
        if field.many_to_many:
            getattr(rows[field.model], field.name).set(parsed(field, value))
        else:
            setattr(rows[field.model], field.name, parsed(field, value))
    for row in rows.values():
        save_if_valid(row)


def save_if_valid(row: models.Model) -> None:
    try:
        row.full_clean()
    except ValidationError as error:
        causes = (f"{name}: {' '.join(messages)}" for name, messages in error.message_dict.items())
        raise InputError(" ".join(causes)) from error
    row.save()


def parsed(field: models.Field, value: object) -> object:
    text = "" if value is None else str(value)
    names = [name.strip() for name in text.split(",") if name.strip()]
    if isinstance(value, list):
        names = [str(name) for name in value]
    if field.many_to_many:
        return [related(field, name) for name in names]
    if isinstance(field, models.JSONField):
        return names
    if isinstance(field, models.BooleanField):
        if text.lower() not in SWITCHES:
            raise InputError(f"Set {field.name} to on or off, not “{text}”.")
        return SWITCHES[text.lower()]
    if field.null and not text:
        return None
    if isinstance(value, models.Model):
        return value
    return related(field, text) if field.is_relation else text


def related(field: Any, name: str) -> models.Model:
    model = field.related_model
    rows = model.objects.filter(**field.get_limit_choices_to())
    if row := rows.filter(**{NAMED_BY.get(model, "name"): name}).first():
        return row
    raise InputError(f"{field.name}: there is no such {model._meta.verbose_name} as “{name}”.")
