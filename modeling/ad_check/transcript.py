"""What a checked ad says, as its page shows it."""

from collections.abc import Sequence
from itertools import pairwise

from django.conf.locale import LANG_INFO
from django.utils.translation import get_language_info

from modeling.ad_check.wording import Document, chance, clock

SENTENCE_ENDS = (".", "?", "!", "…")
LONG_PAUSE = 1.5  # seconds


def transcript_of(speech: Document | None) -> Document | None:
    """What its template needs, if anything was said."""
    if not (speech and speech.get("words")):
        return None
    hits, language = speech["keywords"], speech["translated_from"]
    hit_at = {at: hit for hit in hits for at in range(hit["first"], hit["last"] + 1)}
    words = [word | {"hit": hit_at.get(at)} for at, word in enumerate(speech["words"])]
    return {
        "positive": chance(speech["positive"]),
        "language": language and _name_of(language),
        "keywords": {hit["keyword"]: hit["polarity"] for hit in hits},
        "lines": [{"time": clock(line[0]["start"]), "words": line} for line in _lines(words)],
    }


def _name_of(language: str) -> str:
    return get_language_info(language)["name"] if language in LANG_INFO else f"“{language}”"


def _lines(words: Sequence[Document]) -> list[list[Document]]:
    lines = [[words[0]]]
    for before, word in pairwise(words):
        if before["text"].endswith(SENTENCE_ENDS) or word["start"] - before["end"] > LONG_PAUSE:
            lines.append([])
        lines[-1].append(word)
    return lines
