"""The annotations of the Pitt video ads (Hussain et al., CVPR 2017), as a finished study.

Its questions have the keys of the `effectiveness` template. The files do not say who answered.
"""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from charset_normalizer import from_path

from adjury.errors import InputError
from labels.imports.ads import Catalogue
from labels.imports.answer_rows import AnswerRows
from labels.imports.answers import AnswerSettings, ImportedAnswers, publish_answers
from studies.models import Question

LARGEST_FILE = 20 * 2**20  # The largest that was published has 1 MB.
NO_OR_YES = {"0": "No", "1": "Yes"}
LANGUAGES = {"1": "English", "0": "Another language", "-1": "It needs no words"}
LISTED_CLASS = re.compile(r'^(\d+)\W.*ABBREVIATION: "(\w+)"', re.MULTILINE)
VOTED = (
    "Topic and sentiment are the publishers' majority votes, one answer an ad, because a quarter "
    "of the ads have those only as free text."
)


class Annotation(NamedTuple):
    key: str
    text: str
    file: str
    meanings: Mapping[str, int | str] = {}  # What each code stands for. Text has none.

    def question(self) -> Question:
        options = self.meanings.values()
        kind = Question.Kind.CHOICE if options else Question.Kind.TEXT
        return Question(
            key=self.key,
            text=self.text,
            kind=Question.Kind.SCALE if 1 in options else kind,
            options="\n".join(map(str, options)),
        )


def import_pitt(folder: Path, slug: str, *, replace: bool = False) -> ImportedAnswers:
    """An ad's key is its YouTube id, so a video of that name joins it whenever it is imported."""
    catalogue = Catalogue()
    rows = read_pitt(folder, catalogue)
    return publish_answers(rows, slug, AnswerSettings(replace=replace), catalogue)


def read_pitt(folder: Path, catalogue: Catalogue) -> AnswerRows:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Unpack the annotations, and name theirs.")
    annotations = _annotations(folder)
    table = pd.DataFrame(
        [answer for each in annotations for answer in _answers(each, _find(folder, each.file))],
        columns=["ad", "question", "value"],
    )
    ads = table["ad"].map(catalogue.keys_of(table["ad"].unique()))
    known = catalogue.categories()
    return AnswerRows(
        folder.name,
        table.assign(ad=ads, first=ads, second="", rater="", reasons=None),
        categories={key: known.get(key, "") for key in ads.unique()},
        questions=[each.question() for each in annotations],
        paired=False,
        sides_known=True,
        simulated=False,
        notes=[VOTED],
    )


def _annotations(folder: Path) -> list[Annotation]:
    points = {str(point): point for point in range(1, 6)}
    topics, sentiments = (
        _classes(_find(folder, f"{n}_List.txt")) for n in ("Topics", "Sentiments")
    )
    return [
        Annotation("effectiveness", "How effective is it?", "video_Effective_raw.json", points),
        Annotation("topic", "What is it about?", "video_Topics_clean.json", topics),
        Annotation("sentiment", "How does it feel?", "video_Sentiments_clean.json", sentiments),
        Annotation("funny", "Is it funny?", "video_Funny_raw.json", NO_OR_YES),
        Annotation("exciting", "Is it exciting?", "video_Exciting_raw.json", NO_OR_YES),
        Annotation("language", "What language is it in?", "video_Language_raw.json", LANGUAGES),
        Annotation("action", "What should I do?", "video_QA_Action_raw.json"),
        Annotation("reason", "Why should I do it?", "video_QA_Reason_raw.json"),
    ]


def _find(folder: Path, name: str) -> Path:
    found = [path for depth in ("", "*/", "*/*/") for path in folder.glob(depth + name)]
    if not found:
        raise InputError(f"{folder} has no {name}, which is one of the Pitt video annotations.")
    if len(found) > 1:
        raise InputError(f"{name} is in both {found[0].parent} and {found[1].parent}. Keep one.")
    if found[0].stat().st_size > LARGEST_FILE:
        raise InputError(f"{found[0]} is past the limit of {LARGEST_FILE // 2**20} MB.")
    return found[0]


def _classes(path: Path) -> dict[str, str]:
    if not (listed := LISTED_CLASS.findall(str(from_path(path).best()))):
        raise InputError(f"{path} lists no classes, each with its number and its ABBREVIATION.")
    return {number: name.replace("_", " ").capitalize() for number, name in listed}


def _answers(annotation: Annotation, path: Path) -> Iterator[tuple[str, str, Any]]:
    meanings = annotation.meanings
    for ad, given in _by_ad(path).items():
        for code in given if isinstance(given, list) else [given]:
            if not (str(code) in meanings if meanings else isinstance(code, str)):
                expected = f"one of {', '.join(meanings)}" if meanings else "text"
                raise InputError(f"{path}, ad {ad}: {json.dumps(code)[:60]} is not {expected}.")
            yield ad, annotation.key, meanings[str(code)] if meanings else code


def _by_ad(path: Path) -> dict[str, Any]:
    try:
        answers = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as JSON: {error}") from error
    if not (isinstance(answers, dict) and any(answers.values()) and all(map(str.strip, answers))):
        raise InputError(f"{path} should hold each ad's id with its answers.")
    return answers
