"""Made-up annotations in the layout of the Pitt video ads.

The better an ad is, the more people find it exciting and give "delicious" as their reason.
Soda ads are better than the others. Nothing else matters.
"""

import json

import numpy as np

TOPICS, SENTIMENTS = ["soda", "cars", "home_appliance"], ["amused", "calm", "sad"]


def write_pitt(folder, count, first=0):
    files = {}
    for number in range(first, first + count):
        for name, answers in annotations_of(number).items():
            files.setdefault(name, {})[f"video-{number:04}"] = answers
    for name, answers in files.items():
        path = folder / ("raw_result" if "raw" in name else "cleaned_result") / f"video_{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(answers))
    for name, classes in {"Topics": TOPICS, "Sentiments": SENTIMENTS}.items():
        lines = [f'{n}. "…" (ABBREVIATION: "{each}")\n' for n, each in enumerate(classes, 1)]
        (folder / f"{name}_List.txt").write_text("".join(lines), "utf-16")
    return folder


def annotations_of(number):
    rng, merit = np.random.default_rng([7, number]), number % 5

    def five(chance, yes, no):
        return [yes if hit else no for hit in rng.random(5) < chance]

    return {
        "Effective_raw": [str(merit + 1)] * 3 + [str(each) for each in rng.integers(1, 6, 2)],
        "Topics_clean": 1 if rng.random() < merit / 5 else int(rng.integers(2, 4)),
        "Sentiments_clean": int(rng.integers(1, 4)),
        "Funny_raw": five(0.5, 1, 0),
        "Exciting_raw": five(0.3 + merit / 10, 1, 0),
        "Language_raw": five(0.8, "1", "-1") if number % 7 else [],
        "QA_Action_raw": five(0.5, "Buy it.", "I should try it"),
        "QA_Reason_raw": five(merit / 4, "It’s delicious", "It's available"),
    }
