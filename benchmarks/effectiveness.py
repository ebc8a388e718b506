"""`auto` beside logistic regression and the video paper's ensemble, on the same 25 splits.

python benchmarks/effectiveness.py FOLDER [--task binary]...

FOLDER holds the annotations of the Pitt video ads.
"""

import argparse
import os
import resource
import tempfile
import time
from pathlib import Path

import django
import numpy as np
from models import adjury

from modeling.features.annotations import ANNOTATIONS
from modeling.learning.catalogue import TASKS, YARDSTICK
from modeling.learning.tasks.ensemble import ensemble
from modeling.learning.tasks.splits import balanced_splits, classes_of, mean_over_splits
lazy from labels.models import LabelSet
lazy from modeling.features.sets import feature_set
lazy from modeling.labelled_ads import LabelledAds, labelled_ads
lazy from modeling.task_boards import kinds_of, ratings_of

LABELS, GUESSERS = "pitt-effectiveness", 17


def timed(*arguments: object) -> dict:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = cpu()
    result, seconds = adjury(*arguments)
    print(f"{' '.join(map(str, arguments))}: {seconds:.0f} s, {cpu() - before:.0f} s of CPU")
    return result


def guessers_picked_on_the_test_ads(ads: LabelledAds, task: str) -> list[float]:
    ratings, rng, accuracies = ratings_of(ads)[1], np.random.default_rng(0), []
    classes, kinds = classes_of(ratings, task), np.column_stack(list(kinds_of(ads).values()))
    for _, test, _ in balanced_splits(ads.targets, ratings, task, seed=0):
        guesses = rng.integers(len(TASKS[task]), size=(len(test), GUESSERS))
        picked = ensemble(guesses == classes[test, None], kinds[test], kinds[test], guesses)
        accuracies.append(np.mean(picked == classes[test]))
    return accuracies


def compare(ads: LabelledAds, task: str) -> None:
    rows = {"guessers, picked on the test ads": guessers_picked_on_the_test_ads(ads, task)}
    for words, options in {"": [], ", without words": ["--features", ANNOTATIONS]}.items():
        board = timed("leaderboard", LABELS, "--task", task, *options)
        for each in board["entries"]:
            if not each["is_member"]:
                its = ", without words" if each["features"] == ANNOTATIONS else words
                rows[each["learner"] + its] = each["by_split"]
    print(f"\n{task:<34}{'accuracy':>22}{'lead':>22}")
    yardstick = np.array(rows[f"{YARDSTICK}, without words"])
    for name, by_split in rows.items():
        figures = [mean_over_splits(np.array(by_split) - other, -1) for other in (0, yardstick)]
        cells = (f"{100 * f.value:.1f} ({100 * f.low:.1f} to {100 * f.high:.1f})" for f in figures)
        print(f"{name:<34}", *(f"{cell:>21}" for cell in cells))
    print()


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--task", action="append", choices=TASKS, help="default: binary")
    options, start = parser.parse_args(), time.perf_counter()
    os.environ.update(ADJURY_DATA_DIR=str(scratch), DJANGO_SETTINGS_MODULE="adjury.settings")
    timed("import_pitt", options.folder)
    django.setup()
    ads = labelled_ads(LabelSet.objects.named(LABELS), [feature_set(ANNOTATIONS)])
    for task in options.task or ["binary"]:
        compare(ads, task)
    print(f"In all, {time.perf_counter() - start:.0f} s.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
