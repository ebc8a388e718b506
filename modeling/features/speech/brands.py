"""An ad's brand, found in its transcript, since features go by file and know no advertiser."""

import re
from collections.abc import Iterator, Sequence

lazy import jellyfish
lazy from textblob import en as english

from modeling.sentiment.words import Word, tokens

ADDRESS = re.compile(r"(?:www\.)?([\w&'-]+)\.(?:com|co|org|net|edu|gov|io|tv)\b", re.IGNORECASE)
LONGEST_NAME = 4  # words
ALIKE = 0.85  # A recogniser spells an unknown name anew each time.
SHORTEST_LOOSE = 5  # letters; shorter names must match exactly
NO_NAME = re.compile(
    r"(mon|tues|wednes|thurs|fri|satur|sun)day|january|february|april|june|july|august"
    r"|(sept|nov|dec)ember|october|christmas|easter|thanksgiving|the|a|i|im|tv|ok|uk|us"
)


def likeliest_brand(words: Sequence[Word]) -> str:
    """The name that is said most. Empty if there is none."""
    addresses = (ADDRESS.match(word.text) for word in words)
    hosts = [Word(found[1]) for found in addresses if found and not _is_ordinary(found[1])]

    def merit(name: str) -> tuple[int, int]:
        """Having a web address counts as a mention more, and so does being in no dictionary."""
        coined = not all(map(_is_ordinary, name.split()))
        return len(mentions(words, name)) + bool(mentions(hosts, name)) + coined, len(name.split())

    names = dict.fromkeys([*_proper_names(words), *(host.text for host in hosts)])
    return max(names, key=merit, default="")


def mentions(words: Sequence[Word], brand: str) -> list[int]:
    """The places of the words with which the brand's name begins, however it was spelt or cut."""
    name, spellings = _letters(brand), [_letters(word.text) for word in words]
    found, at = [], 0
    while name and at < len(words):
        ends = range(at + 1, min(at + LONGEST_NAME, len(words)) + 1)
        end = next((end for end in ends if _alike("".join(spellings[at:end]), name)), None)
        if end:
            found.append(at)
        at = end or at + 1
    return found


def _proper_names(words: Sequence[Word]) -> Iterator[str]:
    for first in range(len(words)):
        run: list[str] = []
        for word in words[first : first + LONGEST_NAME]:
            other = ADDRESS.match(word.text) or NO_NAME.fullmatch(_letters(word.text))
            if other or not word.text[0].isupper():
                break
            run.append(word.text.rstrip(",.;:!?"))
            # Any word has a capital at the start of a sentence.
            if len(run) > 1 or not _is_ordinary(run[0]):
                yield " ".join(run)
            if run[-1] != word.text:
                break


def _is_ordinary(word: str) -> bool:
    tag = english.lexicon.get(word.lower().partition("'")[0], "NNP")
    return not tag.startswith("NNP")


def _letters(text: str) -> str:
    address = ADDRESS.match(text)
    return "".join(each.removesuffix("'s") for each in tokens(address[1] if address else text))


def _alike(heard: str, name: str) -> bool:
    if min(len(heard), len(name)) < SHORTEST_LOOSE:
        return heard == name
    return jellyfish.levenshtein_distance(heard, name) <= (1 - ALIKE) * len(name) + 0.5
