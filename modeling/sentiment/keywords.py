"""A maximum-entropy model over terms, which is also the list of what to listen for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise

from scipy.special import expit

from modeling.sentiment.words import Clause, Guess

CONTRACTED = "ain aren can couldn didn doesn don hadn hasn haven isn shouldn wasn weren won wouldn"
NEGATORS = frozenset(
    {"no", "not", "n't", "never", "neither", "nor", "nothing", "cannot", "without", "hardly"}
    | {stem + ending for stem in CONTRACTED.split() for ending in ("'t", "t")}
)
NEGATION_REACH = 3  # words
UNDOES_NEGATION = {"only", "just"}  # "Not only cheap" means cheap.
LONGEST_TERM = 3


@dataclass(frozen=True)
class Hit:
    term: str
    negated: bool
    weight: float  # towards positive, in log odds; a negation has already reversed it
    confidence: float
    first: int  # The transcript's words from `first` to `last` hold the term.
    last: int
    start: float | None = None  # in seconds
    end: float | None = None

    @property
    def keyword(self) -> str:
        return f"not {self.term}" if self.negated else self.term

    @property
    def polarity(self) -> str:
        return "positive" if self.weight > 0 else "negative"


@dataclass(frozen=True)
class KeywordList:
    weights: Mapping[str, float]
    bias: float = 0.0

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return NEGATORS.union(*(term.split() for term in self.weights))

    def hits(self, clauses: Iterable[Clause]) -> list[Hit]:
        return [hit for clause in clauses for hit in self._hits_in(clause)]

    def positive(self, hits: Iterable[Hit]) -> float:
        weighed = (self.weights[term] * value for term, value in evidence(hits).items())
        return float(expit(self.bias + sum(weighed)))

    def _hits_in(self, clause: Clause) -> Iterator[Hit]:
        for at in range(len(clause)):
            for term, guess in self._phrases(clause[at : at + LONGEST_TERM]):
                if weight := self.weights.get(term):
                    negated = _is_negated(clause[max(at - NEGATION_REACH, 0) : at + 1])
                    yield Hit(term, negated, -weight if negated else weight, *guess)

    def _phrases(self, places: Clause) -> Iterator[tuple[str, Guess]]:
        """Each way to read the first place, the first two, and so on, in the list's words."""
        for token, guess in places[0].items() if places else ():
            if token in self.vocabulary:
                yield token, guess
                for rest, after in self._phrases(places[1:]):
                    confidence = guess.confidence * after.confidence
                    yield f"{token} {rest}", Guess(confidence, guess.first, after.last)


def evidence(hits: Iterable[Hit]) -> dict[str, float]:
    """The model's features: 1 for a term that is surely present, and -1 if it is negated."""
    surest = {
        (hit.term, hit.negated): hit.confidence
        for hit in sorted(hits, key=lambda hit: hit.confidence)
    }
    return {term: surest.get((term, False), 0) - surest.get((term, True), 0) for term, _ in surest}


@cache
def starter_list() -> KeywordList:
    """For when nothing has been trained. Each line has a weight, and then its terms."""
    lines = files(__package__).joinpath("starter.txt").read_text("utf-8").splitlines()
    rows = (line.split(": ") for line in lines if not line.startswith("#"))
    return KeywordList(
        {term: float(weight) for weight, terms in rows for term in terms.split(", ")}
    )


def _is_negated(places: Sequence[Mapping[str, Guess]]) -> bool:
    """Whether the last place is."""
    return any(
        token in NEGATORS and guess.confidence > 0.3 and UNDOES_NEGATION.isdisjoint(following)
        for place, following in pairwise(places)
        for token, guess in place.items()
    )
