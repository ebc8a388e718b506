"""What the t-tests found, and how, in the sentences that the page and the command share."""

from labels.wording import count, listed, sentences
from modeling.classes import GOOD_AND_BAD, quoted
lazy from modeling.differences import Differences

ASPECTS_NAMED = 3
BIT_RATE = (
    "The files' bit rate alone tells these two classes apart. Codecs cut the highest "
    "frequencies, so some of the differences may be the codec's and not the ads'."
)
CATEGORIES_MIXED = (
    "Too few ads of the two classes share a category to hold it constant, so some of the "
    "differences may be the categories'."
)
CORRELATIONS = (
    "With the labels' values, over all the ads. The intervals take each ad to stand alone, and "
    "are not widened for the number of features."
)
METHOD = (
    "Welch's t-test of each feature, with the ad as the unit. A feature differs where its "
    "Benjamini–Hochberg q is 0.05 or less. These are associations: changing an ad this way need "
    "not improve it."
)


def finding(found: Differences, labels: str = "") -> str:
    (first, second), (firsts, seconds) = map(quoted, found.between), found.contrast.counts
    features = f"{len(found.tests):,} {found.feature_set} features"
    ads = f"{firsts:,} {first} and {seconds:,} {second} ads"
    of = f" of {labels}" if labels else ""
    held = ", with category held constant" if found.contrast.category_held else ""
    mixed = ", though category could not be held constant" if found.categories_mixed else ""
    if not found.discoveries:
        return (
            f"None of the {features} differs between the {ads}{of} by more than chance "
            f"explains{held}. A small difference would take more ads to find."
        )
    subject = "better" if found.between == GOOD_AND_BAD else first
    return (
        f"The {subject} ads{of} have {listed(found.in_words[:ASPECTS_NAMED])}. "
        f"Of {features}, {found.discoveries:,} differ{'s' * (found.discoveries == 1)} "
        f"between the {ads}{held}{mixed}."
    )


def warnings(found: Differences) -> list[str]:
    return [BIT_RATE] * found.bit_rate_predicts + [CATEGORIES_MIXED] * found.categories_mixed


def adjustments(found: Differences) -> str:
    """How these tests depart from the unadjusted ones, if they do."""
    contrast = found.contrast
    alone = sum(found.class_sizes) - sum(contrast.counts)
    return sentences(
        "Each ad is compared only with ads of its category." * contrast.category_held,
        "Ads of one advertiser or group count once in each class." * contrast.shares_groups,
        (
            "There are so few advertisers or groups that each ad is compared only with ads of its "
            "own, and the findings speak for these groups alone."
        )
        * contrast.within_groups,
        f"That leaves out {count(alone, 'ad')} with none to be compared with." * (alone > 0),
    )


def omissions(found: Differences) -> str:
    if found.untested:
        return (
            f"Too few ads have speech to test {count(len(found.untested), 'feature')} of a voice."
        )
    if any((test.n_good, test.n_bad) != found.contrast.counts for test in found.tests):
        return "Ads without speech are left out of the tests of a voice."
    return ""
