"""The terms that may carry sentiment, picked by part of speech."""

import re
from collections.abc import Iterator

lazy from textblob import en as english
lazy from textblob._text import find_tags

from modeling.sentiment.keywords import LONGEST_TERM, NEGATORS
from modeling.sentiment.words import Clause

# Penn Treebank tags by their first two letters.
KINDS = {"JJ": "A", "NN": "N", "VB": "V", "RB": "R"}
# An adjective, a verb, an adverb, an adjective with its noun, or a cluster of nouns.
TERM = re.compile(r"[AVR]|A?N+")
AUXILIARIES = re.compile(r"am|is|are|was|were|be|been|being|has|have|had|do|does|did|.*'(?!t$).*")


def terms_in(clause: Clause) -> Iterator[str]:
    tokens = [token for place in clause for token in place]
    kinds = "".join(_kind(token, tag) for token, tag in _tagged(tokens))
    for first in range(len(tokens)):
        for end in range(first + 1, min(first + LONGEST_TERM, len(tokens)) + 1):
            if TERM.fullmatch(kinds, first, end):
                yield " ".join(tokens[first:end])


def _tagged(tokens: list[str]) -> list[list[str]]:
    """Brill's (1992) tagger. TextBlob ships its rules, but its own parser applies none."""
    lexicon = english.lexicon
    return find_tags(tokens, lexicon, morphology=lexicon.morphology, context=lexicon.context)


def _kind(token: str, tag: str) -> str:
    if token in NEGATORS:
        return "R"  # As a term of its own, it lets "not bad" weigh less than "not good".
    # A figure or a lone letter has no one spelling for a recogniser to find.
    if len(token) < 2 or AUXILIARIES.fullmatch(token) or any(map(str.isdigit, token)):
        return "-"
    return KINDS.get(tag[:2], "-")
