from collections import Counter

from django.urls import reverse

from labels.label_sets import publish_label_set
from labels.models import Label
from studies.drafts import copy_study
from studies.planning.forecast import Forecast
from tests.support.studies import draft, make_ads


def labelled(**sizes):
    """Each ad's value is its place in its category."""
    values = {
        ad: n for name, size in sizes.items() for n, ad in enumerate(make_ads(**{name: size}))
    }
    labels = [Label(ad=ad, value=value) for ad, value in values.items()]
    publish_label_set("lcr", labels, source="log")
    return values


def test_twenty_four_ads_a_category_come_evenly_from_six_quantiles(db):
    values = labelled(Cars=60, Food=120, Few=5)
    make_ads(Cars=3)
    study = draft(draw_from="lcr")
    ads = Forecast(study).ads

    for category, width in {"Cars": 10, "Food": 20}.items():
        quantiles = Counter(values[ad] // width for ad in ads if ad.category == category)
        assert quantiles == dict.fromkeys(range(6), 4)
    assert len(ads) == 24 + 24 + 5
    assert Forecast(study).ads == ads
    assert set(Forecast(copy_study(study)).ads) != set(ads)


def test_the_draw_and_the_comparison_are_set_in_the_admin(researcher):
    labelled(Cars=12)
    study = draft()
    link = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 0, "0-draw_from": "lcr", "0-compare_with": "lcr"}
    link |= {"0-per_category": 4, "0-quantiles": 2}
    form = {"name": "Radio", "anchors": 2} | {f"link-{name}": value for name, value in link.items()}
    researcher.post(reverse("admin:studies_study_change", args=[study.pk]), form)

    assert study.link.compare_with == ["lcr"]
    assert len(Forecast(study).ads) == 4
