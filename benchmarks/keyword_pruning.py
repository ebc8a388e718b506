"""Does pruning leave a tenth of the terms, within 5 points of the full model?

python benchmarks/keyword_pruning.py FOLDER   # with reviews/amazon.csv and reviews/movie.csv
"""

import sys
import time
from pathlib import Path

import pandas as pd
from spoken_reviews import rated_sentences

from modeling.sentiment.pruning import train_keywords


def main(folder: Path) -> None:
    tables = {name: rated_sentences(folder / f"reviews/{name}.csv") for name in ("amazon", "movie")}
    tables["both"] = pd.concat(tables.values())
    for name, rows in tables.items():
        cpu, wall = time.process_time(), time.perf_counter()
        training = train_keywords(rows.text.tolist(), rows.positive.to_numpy())
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        print(f"\n{name}: {training.parts}; {cpu:.1f} CPU s, {wall:.1f} s")
        for number, each in enumerate(training.rounds):
            print(
                f"  round {number}: {each.terms:6,} terms, held-out accuracy {each.accuracy:.1%} "
                f"({each.low:.1%} to {each.high:.1%}){'  chosen' * (number == training.chosen)}"
            )
        full, chosen = training.rounds[0], training.rounds[training.chosen]
        share, lost = chosen.terms / full.terms, 100 * (full.accuracy - chosen.accuracy)
        verdict = "met" if share <= 0.1 and lost <= 5 else "MISSED"
        print(f"  {share:.1%} of the terms, {lost:.1f} points lost: {verdict}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
