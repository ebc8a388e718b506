"""Which studies make a series, and how its ads stood when it was last analysed."""

from labels.models import LabelSet
from studies.anchors import Standing
from studies.models import Question, Study


def series_from(origin: Study) -> list[Study]:
    """Oldest first, of those that have ended. People's answers never mix with simulated ones."""
    ended = origin.challengers.exclude(ended_at=None).order_by("opened_at")
    return [origin, *(each for each in ended if each.simulated == origin.simulated)]


def series_labels(origin: Study) -> LabelSet | None:
    return LabelSet.objects.filter(provenance__series=origin.pk).order_by("pk").last()


def standings(origin: Study) -> dict[int, Standing]:
    keys = origin.questions.filter(kind__in=Question.PREFERENCES).values_list("key", flat=True)
    own = origin.label_sets.filter(provenance__question__in=list(keys)).order_by("pk")
    if not (label_set := series_labels(origin) or own.last()):
        return {}
    rows = label_set.labels.values_list("ad", "category", "value", "se")
    return {ad: Standing(category, score, se or 0) for ad, category, score, se in rows}
