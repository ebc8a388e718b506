"""Search a CTC recogniser's alternatives for keywords.

The best path cuts the sound into words. For each word, and each two that may be one, the forward
algorithm gives the chance of every keyword over all its alignments. Those chances are raised, as
a language model rich in keywords would raise them, and joined with a match by sound for keywords
that the recogniser cannot spell.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from scipy.special import logsumexp
lazy import jellyfish
lazy import torch

from modeling.sentiment.wav2vec import BLANK, FRAMES_PER_SECOND, SPACE, Posteriors
from modeling.sentiment.words import CLAUSE_BREAK, Clause, Guess, Word

# In log odds for each letter: a long keyword is easily misspelt, and seldom heard by mistake.
FAVOUR = 0.8
LEAST_CONFIDENCE = 0.1
CLAUSE_PAUSE = 0.35  # seconds
SHORTEST_SOUND_KEY, LEAST_LIKENESS = 4, 0.75  # Short keys are shared by many words.
TRUST_IN_SOUND = 0.7
MARGIN = 5  # frames either side of a word, where its letters may also lie


@dataclass(frozen=True)
class _Segment:
    spelling: str
    first: int  # frames
    end: int


class Spotter:
    def __init__(self, vocabulary: Collection[str], letters: str, favour: float = FAVOUR) -> None:
        spellings = {word: _unaccented(word) for word in sorted(vocabulary)}
        self.words = [word for word, each in spellings.items() if set(each) <= set(letters)]
        spelt = [torch.tensor([letters.index(x) for x in spellings[word]]) for word in self.words]
        self.targets = torch.nn.utils.rnn.pad_sequence(spelt, batch_first=True)
        self.lengths = np.array([len(each) for each in spelt])
        self.holds = np.array([[x in spellings[word] for x in letters] for word in self.words])
        self.favour = favour
        self.by_sound = defaultdict(list)
        for word in vocabulary:
            if len(key := jellyfish.metaphone(word)) >= SHORTEST_SOUND_KEY:
                self.by_sound[key].append(word)

    def search(self, pieces: Iterable[Posteriors]) -> tuple[list[Word], list[Clause]]:
        """The best path's words, and the keywords that each of them may have been."""
        words: list[Word] = []
        clauses: list[Clause] = []
        for piece in pieces:
            segments, chances = list(_best_path(piece)), _without_spaces(piece)
            for at, segment in enumerate(segments):
                pause = (segment.first - segments[at - 1].end) / FRAMES_PER_SECOND
                if not at or pause > CLAUSE_PAUSE or CLAUSE_BREAK.match(segment.spelling):
                    clauses.append([])
                clauses[-1].append(self._guesses(chances, segments, at, len(words)))
                words.append(_word(piece, segment))
        return words, clauses

    def _guesses(
        self, chances: np.ndarray, segments: list[_Segment], at: int, number: int
    ) -> dict[str, Guess]:
        guesses = {}
        for last in range(at, min(at + 2, len(segments))):
            before = segments[at - 1].end if at else 0
            after = segments[last + 1].first if last + 1 < len(segments) else len(chances)
            first = max(segments[at].first - MARGIN, before)
            frames = chances[first : min(segments[last].end + MARGIN, after)]
            parts = [each.spelling for each in segments[at : last + 1]]
            for word, confidence in self._confidences(frames, "".join(parts)).items():
                # "A good" is not one more way to have heard "good".
                if word not in guesses and (last == at or word not in parts):
                    guesses[word] = Guess(confidence, number, number + last - at)
        return guesses

    def _confidences(self, frames: np.ndarray, spelling: str) -> dict[str, float]:
        heard = self._by_letters(frames)
        if spelling not in heard:
            for word in self.by_sound.get(jellyfish.metaphone(spelling), ()):
                if (likeness := jellyfish.jaro_similarity(word, spelling)) >= LEAST_LIKENESS:
                    heard[word] = 1 - (1 - heard.get(word, 0)) * (1 - TRUST_IN_SOUND * likeness)
        return heard

    def _by_letters(self, frames: np.ndarray) -> dict[str, float]:
        # A word is no likelier than that each of its letters turns up, which rules out nearly all.
        turns_up = np.logaddexp.reduce(frames).clip(max=0)
        at_most = self.holds @ turns_up + self.favour * self.lengths
        near = np.flatnonzero(at_most > np.log(LEAST_CONFIDENCE / 100))
        if not near.size:
            return {}
        log_chances = -torch.nn.functional.ctc_loss(
            torch.from_numpy(frames)[:, None].expand(-1, len(near), -1),
            self.targets[near],
            torch.full((len(near),), len(frames)),
            torch.from_numpy(self.lengths[near]),
            reduction="none",
        ).numpy()
        # Every other spelling shares what chance the keywords leave, and gets no favour.
        others = np.log(max(1 - np.exp(log_chances).sum(), 1e-6))
        favoured = log_chances + self.favour * self.lengths[near]
        confidences = np.exp(favoured - logsumexp([*favoured, others]))
        likely = np.flatnonzero(confidences >= LEAST_CONFIDENCE)
        return {self.words[near[at]]: float(confidences[at]) for at in likely}


def _best_path(piece: Posteriors) -> Iterator[_Segment]:
    path = "".join(piece.letters[at] for at in piece.log_chances.argmax(axis=1))
    for word in re.finditer(f"[^{BLANK}{SPACE}](?:[^{SPACE}]*[^{BLANK}{SPACE}])?", path):
        spelling = "".join(letter for letter, _ in groupby(word[0])).replace(BLANK, "")
        yield _Segment(spelling, *word.span())


def _word(piece: Posteriors, segment: _Segment) -> Word:
    start, end = (piece.start + at / FRAMES_PER_SECOND for at in (segment.first, segment.end))
    confidence = np.exp(piece.log_chances[segment.first : segment.end].max(axis=1).sum())
    return Word(segment.spelling, round(start, 2), round(end, 2), float(confidence))


def _without_spaces(piece: Posteriors) -> np.ndarray:
    """With a space counted as a blank, so that a keyword is found though it was cut in two."""
    chances, space = piece.log_chances.copy(), piece.letters.index(SPACE)
    chances[:, 0] = np.logaddexp(chances[:, 0], chances[:, space])
    return chances


def _unaccented(word: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word))
