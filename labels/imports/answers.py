"""Comparisons or ratings that were collected elsewhere, as a finished study."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from adjury.errors import InputError
from adjury.tables import find_layout
from labels.answer_tables import read_comparisons, read_ratings
from labels.imports.ads import Catalogue
from labels.imports.answer_rows import AnswerRows, of_comparisons, of_ratings
from labels.imports.answer_store import new_rows, store_answers
from labels.table_roles import COMPARISONS
from studies.assignments import save_if_valid
from studies.blocks import locked
from studies.models import Entry, Question, Study
from studies.signals import answers_erased, results_changed

# An import is one transaction, and on SQLite participants wait until it ends.
MOST_ANSWERS = 1_000_000
COMPARISON_ROLES = {role.name for role in COMPARISONS}


@dataclass(frozen=True)
class AnswerSettings:
    shape: str = ""  # comparisons, ratings or wide. By default the headers tell.
    question: str = ""  # For a table that names none.
    replace: bool = False
    simulated: bool = False


@dataclass(frozen=True)
class ImportedAnswers:
    study: Study
    answers: int
    ads: int
    raters: int | None  # None where the table does not say who answered.
    questions: list[str]
    unmatched: list[str]
    notes: list[str]

    @property
    def label_sets(self) -> list[str]:
        """Their names, once the study has been analysed."""
        names = self.study.label_sets.order_by("name").values_list("name", flat=True)
        return list(names.distinct())

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "study": self.study.slug, "simulated": self.study.simulated}


def import_answers(
    path: Path | str,
    slug: str,
    settings: AnswerSettings | None = None,
    columns: Mapping[str, str] | None = None,
) -> ImportedAnswers:
    """A study that was imported before gains the answers that it lacks."""
    settings, catalogue = settings or AnswerSettings(), Catalogue()
    return publish_answers(
        read_answers(path, settings, columns, catalogue), slug, settings, catalogue
    )


def shape_of(path: Path | str, columns: Mapping[str, str] | None = None) -> str:
    if not COMPARISON_ROLES.issuperset(columns or {}):
        return "ratings"
    roles = find_layout(path, COMPARISONS, columns).positions.keys()
    compares = len(roles & {"first", "second", "winner"}) > 1 or "loser" in roles
    return "comparisons" if compares else "ratings"


def read_answers(
    path: Path | str,
    settings: AnswerSettings,
    columns: Mapping[str, str] | None,
    catalogue: Catalogue,
) -> AnswerRows:
    shape, name = settings.shape or shape_of(path, columns), Path(path).name
    if shape == "comparisons":
        frame = read_comparisons(path, columns, question=settings.question)
        rows = of_comparisons(frame, name, settings.question or "preference", catalogue)
    else:
        frame = read_ratings(path, columns, wide=shape == "wide")
        rows = of_ratings(frame, name, settings.question or "score", catalogue)
    if len(rows.table) > MOST_ANSWERS:
        raise InputError(
            f"{name} is past the limit of {MOST_ANSWERS:,} answers. Import it in parts."
        )
    rows.simulated |= settings.simulated
    return rows


def study_for(rows: AnswerRows, slug: str, settings: AnswerSettings) -> Study | None:
    """The earlier import that these answers may join, if the slug is in use."""
    study = Study.objects.filter(slug=slug).first()
    if study and (study.is_draft or study.blocks.exists()):
        raise InputError(f"“{slug}” is a study that collects its own answers. Choose another name.")
    if study and study.simulated != rows.simulated and not settings.replace:
        raise InputError(f"That would mix simulated answers with people's in “{slug}”.")
    return study


@transaction.atomic
def publish_answers(
    rows: AnswerRows, slug: str, settings: AnswerSettings, catalogue: Catalogue
) -> ImportedAnswers:
    unmatched = catalogue.unmatched(rows.categories)
    study = _emptied_or_kept(study_for(rows, slug, settings) or _new_study(slug), settings)
    study.source = Study.Source.SIMULATED if rows.simulated else Study.Source.IMPORTED
    study.paired |= rows.paired
    study.sides_known &= rows.sides_known
    study.ended_at = timezone.now()
    study.save()

    ads = catalogue.add(rows.categories, simulated=rows.simulated)
    entries = [
        Entry(study=study, ad=ads[key], category=category, advertiser=ads[key].advertiser)
        for key, category in rows.categories.items()
    ]
    Entry.objects.bulk_create(entries, batch_size=2_000, ignore_conflicts=True)
    questions = {question.key: _saved(question, study) for question in rows.questions}
    new = new_rows(study, rows)
    store_answers(study, new, questions, ads)
    results_changed.send(Study, study=study)

    known = len(rows.table) - len(new)
    note = f"Answers that the study already had were passed over: {known:,}."
    return ImportedAnswers(
        study,
        answers=len(new),
        ads=len(rows.categories),
        raters=rows.raters,
        questions=list(questions),
        unmatched=unmatched,
        notes=rows.notes + [note] * bool(known),
    )


def _new_study(slug: str) -> Study:
    study = Study(slug=slug, name=slug, state=Study.State.FINISHED, opened_at=timezone.now())
    study.paired = study.listen = study.match_loudness = study.volume_check = False
    save_if_valid(study)
    return study


def _emptied_or_kept(study: Study, settings: AnswerSettings) -> Study:
    study = locked(study)
    if settings.replace:
        for rows in (study.questions, study.participants, study.entries):
            rows.all().delete()
        study.paired, study.sides_known = False, True
        answers_erased.send(Study, study=study)
    return study


def _saved(question: Question, study: Study) -> Question:
    """The study's own question of that key, with any new options, or else this one."""
    earlier = study.questions.filter(key=question.key).first()
    if not earlier and question.kind in Question.PREFERENCES:
        _refuse_second_preference(study)
    if not earlier:
        question.study, question.position = study, study.questions.count()
        question.save()
        return question
    kinds = {earlier.kind, question.kind}
    if kinds == set(Question.PREFERENCES):
        earlier.kind = Question.Kind.GRADED
    elif len(kinds) > 1:
        raise InputError(
            f"“{question.key}” has answers of another kind in {study.slug}. "
            "Give these another name with --question, or start afresh with --replace."
        )
    options = dict.fromkeys(earlier.labels + question.labels)
    earlier.options = "\n".join(options) if earlier.options and question.options else ""
    earlier.save()
    return earlier


def _refuse_second_preference(study: Study) -> None:
    if asked := study.questions.filter(kind__in=Question.PREFERENCES).first():
        raise InputError(
            f"The comparisons in {study.slug} are about “{asked.key}”, and a study ranks its ads "
            f"one way. Say --question {asked.key} to add to them, or choose another study."
        )
