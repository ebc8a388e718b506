"""The chance that somebody who answers at random passes a block's checks.

They are taken to be patient, so speeding does not catch them; nor does answering alike
throughout, which chance seldom does.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from studies.checks.layout import QUICK_OPTIONS
from studies.checks.verdicts import mostly, points_for
from studies.models import Check, Question, Study

Chances = Mapping[int, float]


def random_pass_chance(study: Study, questions: Sequence[Question], items: int) -> float:
    counts = study.check_counts(items)
    about_ads = [question for question in questions if question.about == Question.About.AD]
    gold = 0.5 if study.paired else gold_miss(about_ads, study.tolerance)
    repeat = 0.5 if study.paired else repeat_miss(about_ads, study.tolerance)
    misses = [
        *[(Check.Kind.GOLD, gold)] * counts.gold * (1 + study.chained),
        *[(Check.Kind.REPEAT, repeat)] * counts.repeats,
        *[(Check.Kind.QUICK, 1 - 1 / QUICK_OPTIONS)] * (counts.quick + counts.instructed),
    ]
    points = total({0: 1 - miss, points_for(kind): miss} for kind, miss in misses)
    return sum(chance for lost, chance in points.items() if lost < study.excluding_points)


def gold_miss(questions: Sequence[Question], tolerance: int) -> float:
    scales = [question for question in questions if question.expected]
    distance = total(evenly(abs(int(p) - int(q.expected)) for p in q.points) for q in scales)
    return sum(chance for off, chance in distance.items() if off > tolerance * len(scales))


def repeat_miss(questions: Sequence[Question], tolerance: int) -> float:
    scales = [range(len(q.labels)) for q in questions if q.kind == Question.Kind.SCALE]
    moves = total(evenly(abs(a - b) for a, b in product(scale, scale)) for scale in scales)
    steady = sum(chance for moved, chance in moves.items() if moved <= tolerance * len(scales))
    sizes = [len(q.labels) for q in questions if q.kind == Question.Kind.CHOICE and q.labels]
    changes = total({0: 1 / size, 1: 1 - 1 / size} for size in sizes)
    alike = sum(chance for changed, chance in changes.items() if not mostly(changed, len(sizes)))
    return 1 - steady * alike


def evenly(values: Iterable[int]) -> Chances:
    counts = Counter(values)
    return {value: count / counts.total() for value, count in counts.items()}


def total(parts: Iterable[Chances]) -> Chances:
    """The distribution of a sum of independent parts."""
    sums: dict[int, float] = {0: 1}
    for part in parts:
        before, sums = sums, {}
        for (so_far, chance), (value, its_chance) in product(before.items(), part.items()):
            sums[so_far + value] = sums.get(so_far + value, 0) + chance * its_chance
    return sums
