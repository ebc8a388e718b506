"""A series' scale as the label set SLUG-series, named after its first study."""

from dataclasses import astuple

from labels.analysis.label_sets import as_labels, numbered_until_free
from labels.classes import Split, cut_classes
from labels.documents import as_json
from labels.label_sets import publish_label_set
from labels.models import LabelSet
from labels.series.scale import Series
from labels.series.standings import series_labels

KEPT = ["ad_id", "advertiser", "category", "value", "se", "low", "high", "count", "study"]


def publish_series(series: Series) -> LabelSet:
    origin = series.origin
    ads = series.ads.rename(columns={"score": "value", "comparisons": "count"})[KEPT]
    classes, cutoffs = cut_classes(ads["value"], ads["category"])
    earlier = series_labels(origin)
    taken = set(LabelSet.objects.values_list("name", flat=True))
    return publish_label_set(
        earlier.name if earlier else numbered_until_free(f"{origin.slug}-series", taken),
        as_labels(ads, classes),
        source=LabelSet.Source.STUDY,
        simulated=origin.simulated,
        loudness_matched=origin.match_loudness,
        within_category=True,
        provenance={
            "measure": "Bradley-Terry score over a series of studies",
            "series": origin.pk,
            "people": series.people,
            "split": list(astuple(Split())),
            "cutoffs": as_json(cutoffs),
            "notes": [f"From the studies {', '.join(each.slug for each in series.studies)}."],
            "left_out": [],
        },
    )
