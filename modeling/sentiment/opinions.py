"""What was said or typed, its keywords, and how positive it is. Other code starts here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from modeling.extras import require_speech
from modeling.sentiment import published
from modeling.sentiment.activity import Piece, spoken_pieces
from modeling.sentiment.keywords import Hit, KeywordList, starter_list
from modeling.sentiment.spotting import Spotter
from modeling.sentiment.wav2vec import posteriors_of, wav2vec_folder
from modeling.sentiment.whisper import ENGLISH, whisper, whisper_folder
from modeling.sentiment.words import Word, as_text, clauses_of, tokens, typed_words
from studies.media.sound import Sound

TRANSCRIPT, SPOTTING = "transcript", "spotting"


@dataclass(frozen=True)
class Opinion:
    words: Sequence[Word] = ()
    hits: Sequence[Hit] = ()
    positive: float | None = None  # None where nothing was said
    translated_from: str = ""  # a language's code, where `words` are an English translation

    @property
    def transcript(self) -> str:
        return as_text(self.words)

    def as_json(self) -> dict[str, Any]:
        return {
            "positive": self.positive,
            "keywords": [
                {"keyword": hit.keyword, "polarity": hit.polarity, **vars(hit)} for hit in self.hits
            ],
            "transcript": self.transcript,
            "words": [dict(vars(word)) for word in self.words],
            "translated_from": self.translated_from,
        }


def opinion_in_sound(
    sound: Sound, keywords: KeywordList | None = None, *, method: str = TRANSCRIPT
) -> Opinion:
    """Trained `keywords` give both the hits and the verdict.

    Without them the starter list gives the hits, and the published model judges a transcript.
    """
    require_speech()
    pieces = spoken_pieces(sound)
    if method == SPOTTING:
        return _spotted(pieces, keywords or starter_list())
    words, language = transcribe(pieces)
    return replace(opinion_in_words(words, keywords), translated_from=language)


def opinion_in_text(text: str, keywords: KeywordList | None = None) -> Opinion:
    """As `opinion_in_sound`, with no times."""
    return opinion_in_words(typed_words(text), keywords)


def opinion_in_words(words: Sequence[Word], keywords: KeywordList | None = None) -> Opinion:
    if not tokens(text := as_text(words)):
        return Opinion()
    hits = _timed((keywords or starter_list()).hits(clauses_of(words)), words)
    if keywords is None:
        return Opinion(words, hits, float(published.positive_chances([text])[0]))
    # A transcript is taken at its word, as the text model was trained.
    return Opinion(words, hits, keywords.positive(replace(hit, confidence=1) for hit in hits))


def transcribe(pieces: Sequence[Piece]) -> tuple[list[Word], str]:
    """The words, and the language that most were translated from, if any."""
    words: list[Word] = []
    languages: Counter[str] = Counter()
    for piece in pieces:
        heard, language = whisper().transcribe(piece)
        words += heard
        languages[language] += len(heard)
    language = max(languages, key=languages.__getitem__) if words else ENGLISH
    return words, "" if language == ENGLISH else language


def fetch_models(keywords: KeywordList | None = None, *, method: str = TRANSCRIPT) -> None:
    """What `opinion_in_sound` will need. Raises InputError where that cannot be had."""
    require_speech()
    if method == SPOTTING:
        wav2vec_folder()
        return
    whisper_folder()
    if keywords is None:
        published.sentiment_folder()


def _spotted(pieces: Sequence[Piece], keywords: KeywordList) -> Opinion:
    if not (posteriors := [posteriors_of(piece) for piece in pieces]):
        return Opinion()
    words, clauses = _spotter(keywords.vocabulary, posteriors[0].letters).search(posteriors)
    hits = _timed(keywords.hits(clauses), words)
    return Opinion(words, hits, keywords.positive(hits) if words else None)


_spotter = lru_cache(maxsize=2)(Spotter)


def _timed(hits: Sequence[Hit], words: Sequence[Word]) -> list[Hit]:
    return [replace(hit, start=words[hit.first].start, end=words[hit.last].end) for hit in hits]
