"""Bradley-Terry beside crowd-kit and evalica, each from the same frame of named items to scores.

python benchmarks/ranking.py                                  # 250,000 comparisons of 9,000 items
python benchmarks/ranking.py --comparisons 4000 --items 120
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from contest import timed
from peers import peer_python

OURS = """
from labels.stats.ranking import rank
from labels.stats.ranking.comparisons import Comparisons
from labels.stats.ranking.scores import fit_scores
def plain():
    fit = fit_scores(Comparisons.from_frame(frame), plain=True, first_position=False)
    return pd.Series(fit.parameters[: fit.model.items], fit.comparisons.items["item"])
def whole(**options):
    return rank(frame, **options).items.set_index("item")["score"].dropna()
"""
CROWD_KIT = """
from crowdkit.aggregation import BradleyTerry
label = frame["first"].where(frame["outcome"] > 0, frame["second"])
frame = frame.set_axis(["left", "right", "outcome", "worker"], axis=1).assign(label=label)
"""
EVALICA = """
from evalica import Winner, bradley_terry
winners = [Winner.X if outcome > 0 else Winner.Y for outcome in frame["outcome"]]
"""
PLAIN = "Adjury, plain fit"
CONTENDERS = {
    PLAIN: (OURS, "plain()"),
    "Adjury, --plain with errors": (OURS, "whole(plain=True)"),
    "Adjury, default with errors": (OURS, "whole()"),
    "crowd-kit": (CROWD_KIT, "BradleyTerry(n_iter=100).fit_predict(frame)"),
    "evalica": (EVALICA, "bradley_terry(frame['first'], frame['second'], winners).scores"),
}


def write_comparisons(path: Path, comparisons: int, items: int) -> pd.Series:
    rng = np.random.default_rng(2027)
    quality = pd.Series(rng.normal(size=items), [f"ad{number}" for number in range(items)])
    first = rng.integers(items, size=comparisons)
    second = (first + rng.integers(1, items, size=comparisons)) % items
    gaps = quality.array[first] - quality.array[second] + rng.logistic(size=comparisons)
    sides = {"first": quality.index[first], "second": quality.index[second]}
    frame = pd.DataFrame(sides).assign(outcome=np.sign(gaps), rater=np.arange(comparisons) // 25)
    frame.to_csv(path, index=False)
    return quality


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--comparisons", type=int, default=250_000)
    parser.add_argument("--items", type=int, default=9_000)
    options = parser.parse_args()
    peers, runs = peer_python("crowd-kit", "evalica"), {}
    print(f"{'':30}{'CPU s':>8}{'MB':>7}{'× plain':>9}  rank correlation with the truth")
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "comparisons.csv"
        truth = write_comparisons(table, options.comparisons, options.items)
        for name, (setup, call) in CONTENDERS.items():
            python, repeats = (None, 5) if setup is OURS else (peers, 3)
            run = runs[name] = timed(table, setup, call, repeats, python)
            scores = pd.Series(run.answer)
            varied = scores.nunique() > 1
            rho = f"{truth.corr(scores, 'spearman'):.4f}" if varied else "all its scores are equal"
            times = run.seconds / runs[PLAIN].seconds
            print(f"{name:30}{run.seconds:8.3f}{run.megabytes:7,.0f}{times:9.1f}  {rho}")


if __name__ == "__main__":
    main()
