"""The paper's statistics of the text on screen."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

lazy import snowballstemmer
lazy from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

WORD = re.compile(r"\w+(?:['’.-]\w+)*")
SENTENCE_END = re.compile(r"[.!?]+\s")
NAMES = (
    "text_length.letters",
    "word_count.words",
    "word_length.letters",
    "sentence_length.words",
    "meaningful_words.count",
    "common_word.count",
)


def word_statistics(lines: Sequence[str]) -> dict[str, float]:
    """A line ends a sentence, as titles have no full stops. All are 0 without text."""
    pieces = (piece for line in lines for piece in SENTENCE_END.split(line))
    sentences = list(filter(None, map(WORD.findall, pieces)))
    lengths = [len(word) for sentence in sentences for word in sentence]
    stems = meaningful_stems(lines)
    values = [
        sum(lengths),
        len(lengths),
        fmean(lengths or [0]),
        len(lengths) / max(1, len(sentences)),
        len(stems),
        max(stems.values(), default=0),
    ]
    return dict(zip(NAMES, values, strict=True))


def meaningful_stems(lines: Sequence[str]) -> Counter[str]:
    """Without stop words, numbers and stray letters."""
    words = WORD.findall(" ".join(lines).casefold().replace("’", "'"))
    kept = [
        word
        for word in words
        if sum(map(str.isalpha, word)) > 1 and word.partition("'")[0] not in ENGLISH_STOP_WORDS
    ]
    return Counter(snowballstemmer.stemmer("english").stemWords(kept))
