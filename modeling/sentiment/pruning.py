"""Train a maximum-entropy model, and prune it in rounds to a list of keywords.

Kaushik, Sangwan and Hansen (2015), Automatic audio sentiment extraction using keyword spotting.
They watch the accuracy on the training texts. Here one part of the texts decides when to stop,
and another, which decides nothing, gives the accuracy that is reported.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from adjury.errors import InputError
from labels.stats.proportions import wilson
from modeling.sentiment.keywords import KeywordList, evidence
from modeling.sentiment.terms import terms_in
from modeling.sentiment.words import Clause, clauses_of, typed_words
from studies.media.parallel import Progress, no_progress

SET_ASIDE = 0.15  # for each of the two parts
FEWEST_TEXTS = 3  # A term in fewer is rare.
# Each round's ambiguous band reaches this far either side of even odds. The last repeats.
BANDS = (0.05, 0.1, 0.15, 0.2)
MOST_LOST, FEWEST_REMOVED = 0.05, 100


@dataclass(frozen=True)
class Round:
    """Round 0 is the full model. `accuracy` is balanced, on the held-out texts."""

    terms: int
    stopping_accuracy: float
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Training:
    keywords: KeywordList
    full: KeywordList
    counts: dict[str, int]  # of the training texts that hold each keyword
    rounds: list[Round]
    chosen: int
    parts: dict[str, int]  # how many texts each had


def train_keywords(
    texts: Sequence[str], positive: np.ndarray, progress: Progress = no_progress
) -> Training:
    training, stopping, held_out = _split(positive)
    terms, features = _features(texts, training, progress)
    counts = np.asarray((features[training] != 0).sum(axis=0)).ravel()

    def fitted(kept: np.ndarray) -> tuple[KeywordList, np.ndarray, Round]:
        # Balanced, so that even odds mean an ambiguous term however lopsided the table is.
        model = LogisticRegression(class_weight="balanced", max_iter=1000)
        model.fit(features[training][:, kept], positive[training])
        right = model.predict(features[:, kept]) == positive
        weights = dict(zip(terms[kept].tolist(), model.coef_[0].tolist(), strict=True))
        stopping_accuracy, *_ = _balanced(right[stopping], positive[stopping])
        figures = Round(
            len(kept), stopping_accuracy, *_balanced(right[held_out], positive[held_out])
        )
        return KeywordList(weights, float(model.intercept_[0])), model.coef_[0], figures

    kept = np.arange(len(terms))
    full, weights, first = fitted(kept)
    keywords, rounds, chosen = full, [first], 0
    for number in count(1):
        band = BANDS[min(number, len(BANDS)) - 1]
        telling = (np.abs(expit(weights) - 0.5) > band) & (counts[kept] >= FEWEST_TEXTS)
        if telling.all() or not telling.any():
            break
        kept = kept[telling]
        pruned, weights, figures = fitted(kept)
        rounds.append(figures)
        if figures.stopping_accuracy < first.stopping_accuracy - MOST_LOST:
            break
        keywords, chosen = pruned, number
        if np.count_nonzero(~telling) < FEWEST_REMOVED:
            break
    held = dict(zip(terms.tolist(), counts.tolist(), strict=True))
    parts = {"training": len(training), "stopping": len(stopping), "held_out": len(held_out)}
    counted = {term: held[term] for term in keywords.weights}
    return Training(keywords, full, counted, rounds, chosen, parts)


def _split(positive: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rows = np.arange(len(positive))
    kept, aside = train_test_split(rows, test_size=2 * SET_ASIDE, stratify=positive, random_state=0)
    return kept, *train_test_split(aside, test_size=0.5, stratify=positive[aside], random_state=0)


def _features(
    texts: Sequence[str], training: np.ndarray, progress: Progress
) -> tuple[np.ndarray, sparse.csr_matrix]:
    """The tagger only proposes terms. They are then found as they will be in speech, untagged."""
    candidates: dict[str, float] = {}
    for done, row in enumerate(training, 1):
        for clause in _clauses(texts[row]):
            candidates |= dict.fromkeys(terms_in(clause), 1)
        progress(done, len(training) * 1.3)
    if not candidates:
        raise InputError("The texts hold no words to learn from. Is the right column the text?")
    finder, columns = KeywordList(candidates), DictVectorizer()
    features = columns.fit_transform(evidence(finder.hits(_clauses(text))) for text in texts)
    return np.array(columns.feature_names_, object), features


def _clauses(text: str) -> list[Clause]:
    return clauses_of(typed_words(text))


def _balanced(right: np.ndarray, positive: np.ndarray) -> tuple[float, float, float]:
    """The mean of the two classes' accuracies, with Wilson's interval on its effective count."""
    classes = right[positive], right[~positive]
    accuracy = np.mean([each.mean() for each in classes])
    effective = 4 / sum(1 / len(each) for each in classes)
    low, high = wilson(accuracy * effective, effective)
    return float(accuracy), float(low), float(high)
