"""Imported answers as a study's rows: participants, participations, trials and answers."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

import pandas as pd
from django.db import connection, models

from adjury.errors import InputError
from labels.imports.answer_rows import AnswerRows
from studies.models import Ad, Answer, Participant, Participation, Question, Study, Trial
from studies.models.tokens import new_pseudonym, new_token

# Each answer whose rater is not known stands alone, under a pseudonym that starts so.
UNKNOWN_RATER = "unknown-"
OWN_PSEUDONYM = re.compile(r"p-[2-9a-z]{10}")
ASKED = ["rater", "first", "second", "question"]
IDENTITY = [*ASKED, "ad", "value"]


def new_rows(study: Study, rows: AnswerRows) -> pd.DataFrame:
    """Those that the study lacks. Without raters, only a whole table can be recognised."""
    stored = Answer.objects.filter(question__study=study).values_list(
        "trial__participation__participant__recruiter_id",
        *("trial__first__key", "trial__second__key", "question__key", "ad__key", "value"),
    )
    if not (known := Counter(map(_identity, stored))):
        return rows.table
    # The study's own export names its people by their pseudonyms.
    ids = dict(study.participants.exclude(recruiter_id="").values_list("pseudonym", "recruiter_id"))
    table = rows.table.assign(rater=[ids.get(rater, rater) for rater in rows.table["rater"]])
    is_known = []
    for identity in map(_identity, table[IDENTITY].itertuples(index=False)):
        is_known.append(known[identity] > 0)
        known[identity] -= 1
    if all(is_known):
        return table.iloc[:0]
    new = table[~(pd.Series(is_known).to_numpy() & (table["rater"] != "").to_numpy())]
    _refuse_corrections(new, +known, rows.file, study)
    return new


def _identity(row: Sequence[Any]) -> tuple[str, ...]:
    return (*(name or "" for name in row[:-1]), json.dumps(row[-1]))


def _refuse_corrections(
    new: pd.DataFrame, absent: Iterable[tuple[str, ...]], file: str, study: Study
) -> None:
    """`absent` are the study's answers that the table lacks. A new row may be meant to undo one."""
    asked = {identity[: len(ASKED)] for identity in absent}
    for row, rater, *what in new[ASKED].itertuples():
        if rater and (rater, *what) in asked:
            raise InputError(
                f"{file}, row {row}: “{study.slug}” has another answer by this rater to the same "
                "question. To correct it, import the whole table with --replace. To keep both, "
                "put both in the table."
            )


def store_answers(
    study: Study, table: pd.DataFrame, questions: Mapping[str, Question], ads: Mapping[str, Ad]
) -> None:
    ad_ids: dict[str, int | None] = {"": None} | {key: ad.pk for key, ad in ads.items()}
    first, second, about = ([ad_ids[key] for key in table[c]] for c in ("first", "second", "ad"))
    sittings = _participations(study, table["rater"].tolist())
    positions = pd.Series(sittings).groupby(sittings).cumcount().tolist()
    _insert(Trial, participation=sittings, position=positions, first=first, second=second)

    trials = Trial.objects.filter(participation__participant__study=study).order_by()
    places = {(s, at): pk for s, at, pk in trials.values_list("participation", "position", "pk")}
    trial_ids = [places[place] for place in zip(sittings, positions, strict=True)]
    asked = [questions[key].pk for key in table["question"]]
    values = map(json.dumps, table["value"].tolist())
    _insert(Answer, trial=trial_ids, question=asked, ad=about, value=values)
    given = {trial: why for trial, why in zip(trial_ids, table["reasons"], strict=True) if why}
    if given:
        asked = [questions["reasons"].pk] * len(given)
        _insert(Answer, trial=given, question=asked, value=map(json.dumps, given.values()))


def _participations(study: Study, raters: list[str]) -> list[int]:
    """Each row's participation. A rater's id may identify them, so they are given a pseudonym."""
    known = study.participants.values_list("recruiter_id", "pseudonym")
    named, taken = {rater: name for rater, name in known if rater}, {name for _, name in known}
    unknown = (name for n in count(1) if (name := f"{UNKNOWN_RATER}{n}") not in taken)

    def pseudonym_of(rater: str) -> str:
        if rater and rater not in named:
            is_free = OWN_PSEUDONYM.fullmatch(rater) and rater not in taken
            named[rater] = rater if is_free else new_pseudonym()
        return named[rater] if rater else next(unknown)

    pseudonyms = list(map(pseudonym_of, raters))
    people = dict(zip(pseudonyms, raters, strict=True))
    new = {name: rater for name, rater in people.items() if name not in taken}
    tokens, alike = [new_token() for _ in new], {"study": study.pk, "code": ""}
    _insert(Participant, alike, pseudonym=new, recruiter_id=new.values(), token=tokens)

    ids = dict(study.participants.values_list("pseudonym", "pk"))
    finished = {"state": Participation.State.COUNTED, "finished_at": study.ended_at}
    _insert(Participation, finished, participant=[ids[name] for name in people])
    sittings = Participation.objects.filter(participant__study=study).order_by("pk")
    newest = dict(sittings.values_list("participant", "pk"))
    return [newest[ids[name]] for name in pseudonyms]


def _insert(
    model: type[models.Model], alike: Mapping[str, Any] = {}, /, **columns: Iterable[Any]
) -> None:
    """Many times quicker than bulk_create, which matters: on SQLite, participants wait for it.

    Every row has the values in `alike`, and one default for each field that is not named.
    """
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    fields.sort(key=lambda field: field.name not in columns)
    defaults = tuple(
        field.get_db_prep_save(alike.get(field.name, field.get_default()), connection)
        for field in fields[len(columns) :]
    )
    rows = zip(*(columns[field.name] for field in fields[: len(columns)]), strict=True)
    quoted = connection.ops.quote_name
    names = ", ".join(quoted(field.column or "") for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({marks})"
        cursor.executemany(statement, [row + defaults for row in rows])
