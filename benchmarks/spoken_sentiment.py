"""Keyword spotting against Whisper's best transcript, on review sentences in synthetic voices.

    python benchmarks/spoken_sentiment.py FOLDER [--part choosing] [--charts DIR]

FOLDER holds reviews/. Only Amazon's sentences are spoken, because the published text model was
trained on the movie sentences. Settings are chosen on the `choosing` part, and the other is
reported. Speech and the recognisers' output are cached, with the CPU time that they took: a first
run takes a quarter of an hour, and after a change to a recogniser the cache must be deleted.
"""

import argparse
import pickle
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from platformdirs import user_cache_path
from sklearn.metrics import det_curve
from spoken_reviews import held_out, rated_sentences, spoken, with_noise
from threadpoolctl import threadpool_limits

from adjury import charts
from labels.stats.proportions import wilson
from modeling.sentiment.activity import spoken_pieces
from modeling.sentiment.keywords import KeywordList, starter_list
from modeling.sentiment.opinions import Opinion, opinion_in_text, opinion_in_words, transcribe
from modeling.sentiment.pruning import train_keywords
from modeling.sentiment.spotting import FAVOUR, Spotter
from modeling.sentiment.wav2vec import posteriors_of
from modeling.sentiment.whisper import whisper

NOISES = {"clean": None, "10 dB": 10, "0 dB": 0}
RECOGNISERS = {
    "transcript": lambda sound: transcribe(spoken_pieces(sound))[0],
    "spotting": lambda sound: [posteriors_of(piece) for piece in spoken_pieces(sound)],
}
CURVES = {
    "transcript, published": "main",
    "transcript, pruned": "good",
    "spotting, pruned": "bad",
}
Judge = Callable[[Any], float | None]


def recognised(path: Path, recogniser: str, noise: str) -> tuple[Any, float, float]:
    """The recogniser's output, its CPU time and the clip's length."""
    stored = path.with_suffix(f".{recogniser}-{NOISES[noise]}.pickle")
    if not stored.exists():
        sound, began = with_noise(path, NOISES[noise]), time.process_time()
        output = RECOGNISERS[recogniser](sound)
        stored.write_bytes(pickle.dumps((output, time.process_time() - began, sound.duration)))
    return pickle.loads(stored.read_bytes())


def spotting_judge(keywords: KeywordList, letters: str, favour: float) -> Judge:
    spotter = Spotter(keywords.vocabulary, letters, favour)

    def judge(pieces: list) -> float | None:
        words, clauses = spotter.search(pieces)
        return keywords.positive(keywords.hits(clauses)) if words else None

    return judge


def reading_judge(read: Callable[..., Opinion], keywords: KeywordList | None) -> Judge:
    return lambda given: read(given, keywords).positive


def measured(judge: Judge, inputs: list, positive: np.ndarray) -> dict[str, Any]:
    """A clip in which no speech is found counts as wrong."""
    began = time.process_time()
    chances = np.array([judge(each) for each in inputs], float)
    cpu = time.process_time() - began
    right = np.where(positive, chances > 0.5, chances <= 0.5)
    false_alarms, misses, _ = det_curve(positive, np.nan_to_num(chances, nan=0.5))
    low, high = wilson(right.sum(), len(right))
    return {
        "accuracy": 100 * right.mean(),
        "low": 100 * low,
        "high": 100 * high,
        # The curve is straight between thresholds, across the clips that tie.
        "EER": 100 * np.interp(0, misses - false_alarms, misses),
        "no speech": int(np.isnan(chances).sum()),
        "cpu": cpu,
        "curve": (false_alarms, misses),
        "right": right,
    }


def det_chart(results: pd.DataFrame, noise: str) -> str:
    series = [
        charts.Series(*results.curve[noise, name], name, tone) for name, tone in CURVES.items()
    ]
    x = charts.Axis("Negative sentences called positive", percent=True, limits=(0, 1))
    y = charts.Axis("Positive sentences missed", percent=True, limits=(0, 1))
    return charts.lines(series, title=f"DET curve, {noise}", x=x, y=y, diagonal=True)


def compare(options: argparse.Namespace) -> pd.DataFrame:
    amazon, movie = (
        rated_sentences(options.folder / f"reviews/{n}.csv") for n in ("amazon", "movie")
    )
    rows = held_out(amazon)
    others = pd.concat([amazon.drop(rows.index), movie])
    training = train_keywords(others.text.tolist(), others.positive.to_numpy())
    lists = {"published": None, "full": training.full, "pruned": training.keywords}
    lists["starter"] = starter_list()
    print({name: len(each.weights) for name, each in lists.items() if each}, "terms")

    rows = rows[rows.part == options.part]
    paths, positive = spoken(rows, options.cache), rows.positive.to_numpy()
    # Loading is not part of the time.
    whisper(), opinion_in_text("fine")
    letters = RECOGNISERS["spotting"](with_noise(paths[0], None))[0].letters
    judges = {
        "transcript": {name: reading_judge(opinion_in_words, each) for name, each in lists.items()},
        "spotting": {
            name: spotting_judge(lists[name], letters, options.favour)
            for name in ("pruned", "starter")
        },
    }
    results = {
        ("text", name): measured(reading_judge(opinion_in_text, each), list(rows.text), positive)
        for name, each in lists.items()
    }
    for noise in NOISES:
        for recogniser in RECOGNISERS:
            outputs, cpu, seconds = zip(
                *(recognised(p, recogniser, noise) for p in paths), strict=True
            )
            for name, judge in judges[recogniser].items():
                result = measured(judge, list(outputs), positive)
                result["× real time"] = sum(seconds) / (sum(cpu) + result["cpu"])
                results[noise, f"{recogniser}, {name}"] = result
    print(f"{len(rows)} sentences of {np.mean(seconds):.1f} s on average")
    return pd.DataFrame.from_dict(results, orient="index")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=["choosing", "reporting"], default="reporting")
    parser.add_argument("--favour", type=float, default=FAVOUR)
    parser.add_argument("--cache", type=Path, default=user_cache_path("adjury-spoken-reviews"))
    parser.add_argument("--charts", type=Path, help="where to write the DET curves")
    options = parser.parse_args()
    with threadpool_limits(1):
        results = compare(options)
    print(results.drop(columns=["cpu", "curve", "right"]).round(1).to_string(na_rep=""))
    losses = (
        results.right["text", "published"] * 1 - results.right["clean", "transcript, published"]
    )
    lost, reach = 100 * losses.mean(), 196 * losses.std(ddof=1) / len(losses) ** 0.5
    print(f"The default loses {lost:.1f} ± {reach:.1f} points to its text model; the target is 3.")
    for noise in NOISES if options.charts else ():
        path = options.charts / f"det-{noise.lower().replace(' ', '-')}.svg"
        path.write_text(det_chart(results, noise), "utf-8")


if __name__ == "__main__":
    main()
