"""What sets one class of a label set's ads apart from another, such as the good from the bad."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from labels.models import LabelSet
from labels.stats.estimate import Estimate
from labels.stats.pearson import pearson
from modeling.classes import GOOD_AND_BAD, GRADES, quoted, two_classes
from modeling.features.aspects import Aspect
from modeling.features.plain import PLAIN, where_meaningful
from modeling.features.sets import feature_set
from modeling.labelled_ads import LabelledAds, labelled_ads
from modeling.learning.auc import auc_with_interval
from modeling.learning.contrast import MIN_PER_CLASS, Contrast, fairest_contrast
from modeling.learning.targets import TooLittleData
from modeling.learning.welch import FeatureTest, welch_tests
from modeling.sources import from_files, tested_set
from studies.media.parallel import Progress, no_progress

# A direction is put into words only where this share of an aspect's discoveries point that way.
AGREEMENT = 0.8
# Bit rates closer than this ratio sound alike, however well they sort the ads.
AUDIBLE_BIT_RATE_RATIO = 1.2


@dataclass(frozen=True)
class AspectTests:
    aspect: Aspect
    tests: list[FeatureTest]  # the clearest first

    @property
    def discoveries(self) -> list[FeatureTest]:
        return [test for test in self.tests if test.is_discovery]

    @property
    def is_directed(self) -> bool:
        """Whether "more" or "less" of it is a fair summary."""
        agreeing = sum(test.g * self.tests[0].g > 0 for test in self.discoveries)
        return bool(self.aspect.more) and agreeing >= AGREEMENT * len(self.discoveries)


@dataclass(frozen=True)
class Differences:
    feature_set: str
    between: tuple[str, str]
    class_sizes: tuple[int, int]
    contrast: Contrast
    tests: list[FeatureTest]  # the clearest first
    aspects: list[AspectTests]  # likewise
    unadjusted: list[FeatureTest]  # of all the classes' ads, as if each stood alone
    correlations: dict[str, Estimate | None]  # with the labels' values, over all the ads
    untested: list[str]  # features of a voice, where too few ads have one
    left_out: dict[str, str]
    categories_mixed: bool  # There are several, but too few ads to compare within each.
    bit_rate_predicts: bool

    @property
    def discoveries(self) -> int:
        return sum(test.is_discovery for test in self.tests)

    @property
    def in_words(self) -> list[str]:
        """Endings for "The first class has ...": those with a direction first, as they say more."""
        by_theme: dict[str, str] = {}
        for each in sorted(self.aspects, key=lambda each: not each.is_directed):
            if each.discoveries:
                words = each.aspect.in_words(each.tests[0].g if each.is_directed else 0)
                by_theme.setdefault(each.aspect.theme or each.aspect.name, words)
        return list(by_theme.values())


def find_differences(
    label_set: LabelSet,
    features: str = "",
    between: Sequence[str] = GOOD_AND_BAD,
    progress: Progress = no_progress,
) -> Differences:
    features, classes = features or tested_set(label_set), two_classes(label_set, between)
    ads = labelled_ads(label_set, [feature_set(features)], progress=progress)
    chosen = ads.sets[features]
    everyone = _ads_of(classes, ads)
    categories = np.array(ads.categories)
    to_hold = set(classes) <= set(GRADES) and len(set(categories[everyone.rows])) > 1
    contrast = fairest_contrast(everyone, ads.targets.groups, categories if to_hold else None)

    values = ads.features[chosen.name]
    values = where_meaningful(values) if chosen is PLAIN else values
    tests = welch_tests(values, chosen.names, contrast)
    by_aspect = defaultdict(list)
    for test in tests:
        by_aspect[chosen.aspect(test.feature)].append(test)
    return Differences(
        feature_set=features,
        between=classes,
        class_sizes=everyone.counts,
        contrast=contrast,
        tests=tests,
        aspects=[AspectTests(*pair) for pair in by_aspect.items()],
        unadjusted=welch_tests(values, chosen.names, everyone),
        correlations=_correlations(label_set, ads, pd.DataFrame(values, columns=chosen.names)),
        untested=sorted(set(chosen.names) - {test.feature for test in tests}),
        left_out=ads.left_out,
        categories_mixed=to_hold and not contrast.category_held,
        bit_rate_predicts=bool(from_files([features])) and _bit_rate_predicts(ads, everyone),
    )


def _correlations(
    label_set: LabelSet, ads: LabelledAds, features: pd.DataFrame
) -> dict[str, Estimate | None]:
    values = pd.Series([label.value for label in ads.labels])
    if label_set.within_category:
        values -= values.groupby([label.category for label in ads.labels]).transform("mean")
    return {str(name): pearson(column, values) for name, column in features.items()}


def _ads_of(classes: tuple[str, str], ads: LabelledAds) -> Contrast:
    """An ad that is in both classes, by its grade and by its category, is in neither."""
    grades = [label.grade for label in ads.labels]
    first, second = (
        np.array([grade == GRADES[name] for grade in grades], bool)
        if name in GRADES
        else np.array([category == name for category in ads.categories], bool)
        for name in classes
    )
    rows = np.flatnonzero(first ^ second)
    contrast = Contrast.unadjusted(rows, first[rows])
    if not contrast.is_testable:
        (one, other), (ones, others) = map(quoted, classes), contrast.counts
        raise TooLittleData(
            f"There are too few ads to compare: that takes {MIN_PER_CLASS} {one} and "
            f"{MIN_PER_CLASS} {other} ones with sound, and there are {ones} and {others}."
        )
    return contrast


def _bit_rate_predicts(ads: LabelledAds, compared: Contrast) -> bool:
    """Codecs cut the highest bands, so features may then measure the files and not the ads."""
    rates = np.array(ads.media_values("bit_rate"), dtype=float)[compared.rows]
    auc = auc_with_interval(rates, compared.first, ads.targets.groups[compared.rows])
    lower, higher = sorted([np.median(rates[compared.first]), np.median(rates[~compared.first])])
    return bool(higher > AUDIBLE_BIT_RATE_RATIO * lower and not auc.low <= 0.5 <= auc.high)
