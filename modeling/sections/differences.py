import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any

from labels.documents import as_json
from labels.models import LabelSet
from labels.reports import Section, parts
from labels.wording import NO_FIGURE, count, number, sentences, signed, span
from modeling.classes import GOOD_AND_BAD, quoted
from modeling.sections import DESCRIPTIONS, DIFFERENCES, name_of
from modeling.sections.differences_words import (
    CORRELATIONS,
    METHOD,
    adjustments,
    finding,
    omissions,
    warnings,
)
from modeling.sections.forest import SMALL_SET, forest_plot
from modeling.sources import from_files, tested_set
lazy from modeling.differences import Differences
lazy from modeling.learning.welch import FeatureTest


def differences_section(
    found: Mapping[LabelSet, Differences | str],
    features: str = "",
    between: Sequence[str] = GOOD_AND_BAD,
) -> Section:
    """The first label set leads. The others each get a sentence, with their details folded.

    Each choice of `features` and `between` has a section of its own.
    """
    (first, leading), *others = found.items()
    features = features or tested_set(first)
    body = _details(leading)
    for label_set, each in others:
        body += [parts.heading(name_of(label_set)), parts.paragraph(_finding(each))]
        if details := _details(each):
            body.append(parts.folded("Chart and tests", *details))
    if not all(isinstance(each, str) for each in found.values()):
        body.append(parts.method(METHOD))
    return replace(
        _place(first, features, between),
        finding=_finding(leading, first.name if others else ""),
        parts=body,
        data={label_set.name: figures(each, SMALL_SET) for label_set, each in found.items()},
    )


def figures(found: Differences | str, most_tests: int | None = None) -> dict[str, Any]:
    if isinstance(found, str):
        return {"why_not": found}
    return {
        "features": found.feature_set,
        "between": found.between,
        "tested": len(found.tests),
        "untested": found.untested,
        "discoveries": found.discoveries,
        "first_class_has": found.in_words,
        "better_ads_have": found.in_words if found.between == GOOD_AND_BAD else [],
        "category_held": found.contrast.category_held,
        "within_groups": found.contrast.within_groups,
        "bit_rate_predicts": found.bit_rate_predicts,
        "tests": [asdict(test) for test in found.tests[:most_tests]],
        "correlations": as_json(
            {test.feature: found.correlations[test.feature] for test in found.tests[:most_tests]}
        ),
        "unadjusted": [asdict(test) for test in found.unadjusted[:most_tests]],
    }


def _place(label_set: LabelSet, features: str, between: Sequence[str]) -> Section:
    if (features, *between) == (tested_set(label_set), *GOOD_AND_BAD):
        return DIFFERENCES if from_files([features]) else DESCRIPTIONS
    # A category's name may hold anything, and a key is also an anchor on the page.
    classes = sha256(json.dumps(list(between)).encode()).hexdigest()[:8]
    first, second = map(quoted, between)
    return Section(
        f"{DIFFERENCES.key}-{features}-{classes}",
        DIFFERENCES.position + 1,
        f"The {first} ads against the {second} ones: {features} features",
    )


def _finding(found: Differences | str, labels: str = "") -> str:
    return found if isinstance(found, str) else finding(found, labels)


def _details(found: Differences | str) -> list[str]:
    if isinstance(found, str):
        return []
    details = [*map(parts.notice, warnings(found)), forest_plot(found), _tests(found.tests, "test")]
    if adjusted := adjustments(found):
        details.append(_tests(found.unadjusted, "unadjusted test"))
    details.append(_correlations(found))
    if found.left_out:
        reasons = parts.table(["Ad", "Why"], list(found.left_out.items())[:SMALL_SET])
        details.append(parts.folded(f"{count(len(found.left_out), 'ad')} left out", reasons))
    return [*details, parts.method(sentences(adjusted, omissions(found)))]


def _tests(tests: Sequence[FeatureTest], noun: str) -> str:
    rows = [
        [test.feature, *_cells(test), f"{test.n_good:,} and {test.n_bad:,}"]
        for test in tests[:SMALL_SET]
    ]
    table = parts.table(["Feature", "Hedges' g", "95% interval", "t", "p", "q", "Ads"], rows)
    clearest = "clearest " * (len(rows) < len(tests))
    return parts.folded(f"The {count(len(rows), clearest + noun)}", table)


def _correlations(found: Differences) -> str:
    known = [(name, r) for name, r in found.correlations.items() if r]
    strongest = sorted(known, key=lambda pair: -abs(pair[1].value))[:SMALL_SET]
    rows = [[name, signed(r.value), span(r.low, r.high), f"{r.n:,}"] for name, r in strongest]
    table = parts.table(["Feature", "Pearson's r", "95% interval", "Ads"], rows)
    noun = "strongest " * (len(rows) < len(known)) + "correlation"
    return parts.folded(f"The {count(len(rows), noun)}", table, parts.method(CORRELATIONS))


def _cells(test: FeatureTest) -> list[str]:
    interval = span(test.g_low, test.g_high)
    cells = [signed(test.g), interval, number(test.t), _chance(test.p), _chance(test.q)]
    return cells if test.varies else [NO_FIGURE] * len(cells)


def _chance(probability: float) -> str:
    return "< 0.001" if probability < 0.001 else number(probability, 3)
