"""`adjury leaderboard` on as many ads as the paper had, with their features already stored.

python benchmarks/leaderboard.py FOLDER [--ads 9000]   # a folder of real MP3 ads

The ads are synthetic: random blends of the real ones' five-second stretches, plus noise, so that
features are as correlated as real ones. Their labels depend on the blend, and more on chance.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django
import numpy as np
import pandas as pd

from modeling.features.feature_set import heard
from modeling.features.sets import stored_set

STRETCH, OWN_NOISE, LABEL_NOISE = 5, 0.4, 2.5
SETS = ["plain", "acoustic", "empathy-mfcc", "empathy-rgb", "empathy-hybrid", "embedding"]


def adjury(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "adjury", *map(str, arguments), "--json"]


def store_ads(real: Path, count: int, table: Path) -> None:
    django.setup()
    from adjury.database import migrate_if_needed
    from modeling.models import StoredFeatures
    from studies.models import Ad, Media

    migrate_if_needed()
    files = Media.objects.bulk_create(Media(sha256=f"{n:064}", duration=30) for n in range(count))
    Ad.objects.bulk_create(
        Ad(key=f"ad{n}", advertiser=f"brand{n // 4}", category=f"kind{n // 4 % 8}", media=file)
        for n, file in enumerate(files)
    )
    sounds = [heard(path, matched=False) for path in sorted(real.rglob("*.mp3"))]
    spans = [[(at, at + STRETCH) for at in range(0, int(s.duration) - STRETCH, 3)] for s in sounds]
    random, stretches = np.random.default_rng(0), sum(map(len, spans))
    blends = random.standard_normal((count, stretches), np.float32) / stretches**0.5
    for features in map(stored_set, SETS):
        seen = np.vstack(list(map(features.describe_spans, sounds, spans, strict=True)))
        noise = random.standard_normal((count, seen.shape[1]), np.float32) * seen.std(axis=0)
        values = blends @ (seen - seen.mean(axis=0)) + OWN_NOISE * noise
        key = {"set_name": features.name, "version": features.version, "matched": False}
        StoredFeatures.objects.bulk_create(
            StoredFeatures(media=file, values=row.astype("<f4").tobytes(), **key)
            for file, row in zip(files, values, strict=True)
        )
    worth = blends @ random.standard_normal(stretches) + random.normal(0, LABEL_NOISE, count)
    pd.DataFrame({"ad": [f"ad{n}" for n in range(count)], "value": worth}).to_csv(
        table, index=False
    )


def main(folder: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path)
    parser.add_argument("--ads", type=int, default=9000)
    options = parser.parse_args()
    os.environ |= {"ADJURY_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "adjury.settings"}
    with ProcessPoolExecutor() as apart:  # or this process's memory would count as the command's
        apart.submit(store_ads, options.real, options.ads, folder / "worth.csv").result()
    subprocess.run(
        adjury("import_labels", folder / "worth.csv", "--name", "worth"),
        check=True,
        stdout=subprocess.DEVNULL,
    )

    start = time.perf_counter()
    command = subprocess.Popen(adjury("leaderboard", "worth"), stdout=subprocess.PIPE)
    entries = pd.json_normalize(json.load(command.stdout)["entries"])
    usage = os.wait4(command.pid, 0)[2]
    minutes, gigabytes = (time.perf_counter() - start) / 60, usage.ru_maxrss * 1024 / 1e9
    for figure in ("auc.value", "training_seconds"):
        print(
            entries.pivot(index="learner", columns="features", values=figure).round(2).to_string(),
            end="\n\n",
        )
    print(
        f"{len(entries)} models of {options.ads:,} ads: {minutes:.1f} minutes, {gigabytes:.1f} GB."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
