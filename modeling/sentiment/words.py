"""Words as they were said or typed, and the clauses in which keywords are looked for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# These end a clause, and with it the reach of a negation.
CLAUSE_BREAK = re.compile(r"[,.;:!?()…—–]|\s-\s|\b(?:but|although|though|however)\b")


@dataclass(frozen=True)
class Word:
    text: str  # with its capitals and punctuation
    start: float | None = None  # in seconds; typed words have no times
    end: float | None = None
    confidence: float = 1.0


class Guess(NamedTuple):
    """How likely a token is, and the first and last of the transcript's words that it covers."""

    confidence: float
    first: int
    last: int


# A confusion network: for each place in the clause, the tokens that may have been said there.
type Clause = list[dict[str, Guess]]


def tokens(text: str) -> list[str]:
    return TOKEN.findall(_folded(text))


def typed_words(text: str) -> list[Word]:
    return [Word(each) for each in text.split()]


def as_text(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def clauses_of(words: Sequence[Word]) -> list[Clause]:
    """With one token in each place."""
    clauses: list[Clause] = [[]]
    for at, word in enumerate(words):
        for number, part in enumerate(CLAUSE_BREAK.split(f" {_folded(word.text)} ")):
            if number:
                clauses.append([])
            clauses[-1] += [{each: Guess(word.confidence, at, at)} for each in TOKEN.findall(part)]
    return [clause for clause in clauses if clause]


def _folded(text: str) -> str:
    return text.lower().replace("’", "'")
