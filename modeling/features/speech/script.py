"""The `speech` set: what an ad's script says, and how it speaks to its listener."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet, Span
from modeling.features.speech import brands, rhetoric
from modeling.sentiment.opinions import Opinion, fetch_models, opinion_in_sound
from modeling.sentiment.published import positive_chances
from modeling.sentiment.words import as_text
from studies.media.sound import Sound

NO_OPINION = 0.5
# All but the first are counts, for each minute of the ad.
ASPECTS = {
    "sentiment.positive": Aspect("Sentiment", "a more positive script", "a less positive script"),
    "sentiment.praise": Aspect("Positive words", "more positive words", "fewer positive words"),
    "sentiment.complaints": Aspect("Negative words", "more negative words", "fewer negative words"),
    "script.words": Aspect("Words a minute", "more words a minute", "fewer words a minute"),
    "script.questions": Aspect("Questions", "more questions", "fewer questions"),
    "script.direct_address": Aspect("Direct address", "more use of “you”", "less use of “you”"),
    "script.calls_to_action": Aspect(
        "Calls to action", "more calls to action", "fewer calls to action"
    ),
    "script.brand_mentions": Aspect(
        "Brand mentions", "more mentions of the brand", "fewer mentions of the brand"
    ),
}


def measure_spans(opinion: Opinion, spans: Sequence[Span]) -> np.ndarray:
    """A word belongs to the span in which it starts."""
    words = opinion.words
    counted = [
        [hit.first for hit in opinion.hits if hit.weight > 0],
        [hit.first for hit in opinion.hits if hit.weight < 0],
        list(range(len(words))),
        rhetoric.questions(words),
        rhetoric.direct_address(words),
        rhetoric.calls_to_action(words),
        brands.mentions(words, brands.likeliest_brand(words)),
    ]
    starts, rows = np.array([word.start for word in words], float), []
    for start, end in spans:
        inside = (start <= starts) & (starts < end)
        rates = [inside[places].sum() * 60 / (end - start) for places in counted]
        rows.append([_positive(opinion, inside), *rates])
    return np.array(rows)


def _positive(opinion: Opinion, inside: np.ndarray) -> float | None:
    if not inside.any():
        return NO_OPINION
    if inside.all():
        return opinion.positive
    return positive_chances([as_text(compress(opinion.words, inside))])[0]


def _describe_spans(sound: Sound, spans: Sequence[Span]) -> np.ndarray:
    return measure_spans(opinion_in_sound(sound), spans)


SPEECH = FeatureSet(
    "speech",
    version=1,
    names=tuple(ASPECTS),
    compute=lambda sound: _describe_spans(sound, [(0, sound.duration)])[0],
    compute_spans=_describe_spans,
    aspect=ASPECTS.__getitem__,
    load=fetch_models,
)
