"""Which distance finds more neighbours of one genre, and how the index does against POT.

python benchmarks/similarity.py ../shared/data/music-emotion
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from peers import peer_python
from scipy import stats

from modeling.features.feature_set import heard
from modeling.features.music import each_second
from modeling.features.signature import USUAL_SPREAD, fit_mixture
from modeling.similarity.measures.mixtures import Mixtures
from modeling.similarity.measures.sound import DISTANCES
from modeling.similarity.measures.vantage import LEAST_SEARCHED, VantageIndex

TOP, LIBRARY, QUERIES, PEER_QUERIES, STRETCH = 10, 15_000, 200, 10, 10

POT = """
import sys, time, numpy as np, ot
given = np.load(sys.argv[1])
parts = lambda rows: (rows[..., 0].copy(), *np.split(rows[..., 1:], 2, axis=-1))
weights, means, variances = parts(given["library"])
found, cpu, wall = [], time.process_time(), time.perf_counter()
for weight, mean, variance in map(parts, given["queries"]):
    gaps, v, w = (means[:, None] - mean[:, None]) ** 2, variance[:, None], variances[:, None]
    costs = ((v + gaps) / w + (w + gaps) / v - 2).sum(axis=-1) / 2
    lean = {"check_marginals": False, "center_dual": False}
    found.append([ot.emd2(weight, *each, **lean) for each in zip(weights, costs)])
np.savez(sys.argv[1], found=found, seconds=[time.process_time() - cpu, time.perf_counter() - wall])
"""


def with_interval(values: np.ndarray) -> str:
    low, high = stats.t.interval(0.95, len(values) - 1, values.mean(), stats.sem(values) + 1e-12)
    return f"{values.mean():.1%} ({low:.1%} to {min(high, 1):.1%})"


def same_genre(described: dict[str, np.ndarray], genres: np.ndarray) -> None:
    shares = []
    for name, distance in DISTANCES.items():
        matrix = distance.space(described[name]).matrix()
        np.fill_diagonal(matrix, np.inf)
        shares.append((genres[matrix.argsort(axis=1)[:, :TOP]] == genres[:, None]).mean(axis=1))
        print(f"Same genre among the top {TOP}, by {name}: {with_interval(shares[-1])}")
    print(f"The paired difference over {len(genres)} tracks: {with_interval(np.subtract(*shares))}")


def spliced(tracks: list[np.ndarray], count: int) -> np.ndarray:
    """Three tracks each. Crops of one track would be each other's neighbours, and too easy."""
    random, signatures = np.random.default_rng(1), []
    for _ in range(count):
        chosen = [tracks[at] for at in random.choice(len(tracks), 3, replace=False)]
        stretches = [each[random.integers(len(each) - STRETCH) :][:STRETCH] for each in chosen]
        signatures.append(fit_mixture(np.vstack(stretches) / USUAL_SPREAD))
    return np.array(signatures)


def search(tracks: list[np.ndarray]) -> None:
    signatures = spliced(tracks, LIBRARY + QUERIES)
    library, queries = Mixtures.of(signatures[:LIBRARY]), Mixtures.of(signatures[LIBRARY:])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "arrays.npz")
        np.savez(file, library=signatures[:LIBRARY], queries=signatures[LIBRARY:][:PEER_QUERIES])
        subprocess.run([peer_python("POT", older="python3.14"), "-c", POT, file], check=True)
        with np.load(file) as answer:
            by_pot, (pot_cpu, pot_wall) = answer["found"], answer["seconds"] / PEER_QUERIES
    print(f"POT, exhaustive: {pot_cpu * 1000:.0f} ms CPU, {pot_wall * 1000:.0f} ms wall")

    exact = [library.nearest(queries.one(at), TOP) for at in range(QUERIES)]
    ours = np.array([distances for _, distances in exact[:PEER_QUERIES]])
    print(f"Largest error against POT: {np.abs(ours / np.sort(by_pot)[:, :TOP] - 1).max():.1e}")
    for name, least in [("Default", LEAST_SEARCHED), ("One cell", 1), ("Whole", LIBRARY)]:
        index = VantageIndex(library, least)
        cpu, wall = time.process_time(), time.perf_counter()
        found = [index.nearest(queries.one(at), TOP)[0] for at in range(QUERIES)]
        cpu, wall = (time.process_time() - cpu) / QUERIES, (time.perf_counter() - wall) / QUERIES
        kept = [np.isin(true, rows).mean() for (true, _), rows in zip(exact, found, strict=True)]
        print(
            f"{name}: {cpu * 1000:.1f} ms CPU, {wall * 1000:.1f} ms wall, {pot_cpu / cpu:.0f} times"
            f" faster, with {with_interval(np.array(kept))} of the true top {TOP}"
        )


def main(folder: Path) -> None:
    table, tracks = pd.read_csv(folder / "labels.csv"), []
    described: dict[str, list[np.ndarray]] = {name: [] for name in DISTANCES}
    for file in table["file"]:
        sound = heard(folder / file, matched=True)
        tracks.append(each_second(sound))
        for name, distance in DISTANCES.items():
            described[name].append(distance.features.describe(sound))
    same_genre(
        {name: np.array(rows) for name, rows in described.items()}, table["genre"].to_numpy()
    )
    search(tracks)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
