"""All that a participant's browser is ever told. Nothing here may name an ad or mark a check."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from adjury.errors import InputError
from studies.media import recordings
from studies.media.limits import MediaError
from studies.media.recordings import Spoken
from studies.models import Question
from studies.models.recordings import SPOKEN

Kind = Question.Kind
Given = Mapping[str, Any]

LONGEST_TEXT = 2_000
MOST_BUTTONS = 10
LETTERS_ACROSS = 45
FIELDS_REMEMBERED = 2_000
# Databases and Excel refuse control characters, and the half emoji that a cut-off paste leaves.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    hint: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    text: str
    options: Sequence[Choice] = ()
    required: bool = True
    about: str = ""
    may_record: bool = False

    def __hash__(self) -> int:
        return hash((self.name, self.text, *self.options))

    @property
    def is_menu(self) -> bool:
        return self.kind == Kind.CHOICE and len(self.options) > MOST_BUTTONS

    @property
    def layout(self) -> str:
        """Ordered options stand in a row if a phone has room for their words."""
        words = [word for option in self.options for word in option.label.split()]
        fits = max(map(len, words), default=0) * len(self.options) <= LETTERS_ACROSS
        if self.kind in Question.PREFERENCES or (self.kind == Kind.SCALE and fits):
            return "row"
        is_short = all(len(option.label) <= 16 and not option.hint for option in self.options)
        return "wrapped" if is_short and self.kind != Kind.SCALE else "stacked"

    @property
    def html(self) -> str:
        return field_html(self, get_language())

    @property
    def is_written(self) -> bool:
        return self.kind in (Kind.TEXT, Kind.VOICE)

    def clean(self, given: object) -> str | list[str] | Spoken | None:
        value: str | list[str]
        if self.may_record and isinstance(given, dict):
            return spoken(str(given.get("recording")))
        if self.is_written and isinstance(given, str):
            value = UNSTORABLE.sub("", given).strip()
            if len(value) > LONGEST_TEXT:
                raise InputError(_("Please shorten your answer to “%s”.") % self.text)
        elif self.kind == Kind.CHOICES and isinstance(given, list):
            value = sorted({self.offered(each) for each in given})
        else:
            value = "" if given in (None, "") else self.offered(given)
            value = [value] if value and self.kind == Kind.CHOICES else value
        if self.required and not value:
            raise InputError(_("Please answer “%s”.") % self.text)
        return value or None

    def offered(self, value: object) -> str:
        if not any(value == option.value for option in self.options):
            raise InputError(_("Please pick one of the options for “%s”.") % self.text)
        return str(value)


def spoken(encoded: str) -> Spoken:
    try:
        return recordings.read_recording(encoded)
    except recordings.TooLong as error:
        raise InputError(_("That recording is too long. Please make a shorter one.")) from error
    except MediaError as error:
        advice = _("We could not play that recording. Please record it again, or type instead.")
        raise InputError(advice) from error


@lru_cache(FIELDS_REMEMBERED)
def field_html(field: Field, language: str) -> str:
    """Trial after trial asks the same, and rendering it was a sixth of an answer's cost."""
    return render_to_string("participants/field.html", {"field": field, "limits": recordings})


@dataclass(frozen=True)
class Clip:
    url: str
    label: str
    seconds: float
    is_video: bool = False
    is_heard: bool = False


@dataclass
class Screen:
    """`id` goes back with the answers, so that a request which arrives twice is stored once."""

    id: str
    title: str
    text: str = ""
    notice: str = ""
    clips: Sequence[Clip] = ()
    must_play: bool = False
    fields: Sequence[Field] = ()
    button: str = field(default_factory=lambda: _("Continue"))
    done: int | None = None
    total: int | None = None
    preload: Sequence[str] = ()
    outcome: str = ""
    code: str = ""
    redirect: str = ""

    def clean(self, given: Given) -> dict[str, Any]:
        """The valid answers by field, without those left empty."""
        values = {each.name: each.clean(given.get(each.name)) for each in self.fields}
        return {name: value for name, value in values.items() if value is not None}


def field_for(
    question: Question, seed: str, *, name: str = "", about: str = "", sides: Sequence[str] = "AB"
) -> Field:
    """With the same `seed`, shuffled options keep their order from screen to screen."""
    options = options_of(question, *sides)
    if question.shuffle and question.kind in (Kind.CHOICE, Kind.CHOICES):
        Random(f"{seed} {question.key}").shuffle(options)
    name = name or question.key
    return Field(name, question.kind, question.text, options, question.required, about)


def options_of(question: Question, a: str, b: str) -> list[Choice]:
    """A preference's value is the side, then the strength. `a` and `b` are the sides' names."""
    match question.kind:
        case Kind.PREFERENCE:
            return [Choice("A0", a), Choice("B0", b)]
        case Kind.GRADED:
            slightly, clearly = _("slightly"), _("clearly")
            grades = [("A2", a, clearly), ("A1", a, slightly), ("B1", b, slightly)]
            return [Choice(*grade) for grade in [*grades, ("B2", b, clearly)]]
        case Kind.SCALE:
            points = zip(question.points, question.option_list, strict=True)
            return [Choice(point, *option) for point, option in points]
        case Kind.TEXT | Kind.VOICE:
            return []
    return [Choice(option.label, *option) for option in question.option_list]


def stored(question: Question, value: Any) -> Any:
    if isinstance(value, Spoken):
        return SPOKEN
    return int(value) if question.kind == Kind.SCALE else value
