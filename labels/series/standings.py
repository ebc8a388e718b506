"""Which studies make a series, and how its ads stood when it was last analysed."""

from labels.models import LabelSet
from studies.anchors import Standing
from studies.models import Question, Study


def origin_of(study: Study) -> Study:
    """To challenge a challenge is to join its series."""
    met = {study}
    while study.against and study.against not in met:
        met.add(study := study.against)
    return study


def series_from(origin: Study) -> list[Study]:
    """Oldest first, of those that have ended. People's answers never mix with simulated ones."""
    studies = [origin]
    for study in studies:
        studies += study.challengers.exclude(pk__in=[each.pk for each in studies])
    ended = (each for each in studies[1:] if each.ended_at and each.simulated == origin.simulated)
    return [origin, *sorted(ended, key=lambda each: each.opened_at or each.created_at)]


def series_labels(origin: Study) -> LabelSet | None:
    return LabelSet.objects.filter(provenance__series=origin.pk).order_by("pk").last()


def standings(challenged: Study) -> dict[int, Standing]:
    origin = origin_of(challenged)
    keys = origin.questions.filter(kind__in=Question.PREFERENCES).values_list("key", flat=True)
    own = origin.label_sets.filter(provenance__question__in=list(keys)).order_by("pk")
    if not (label_set := series_labels(origin) or own.last()):
        return {}
    rows = label_set.labels.values_list("ad", "category", "value", "se")
    return {ad: Standing(category, score, se or 0) for ad, category, score, se in rows}
