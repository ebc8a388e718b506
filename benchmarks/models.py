"""`auto` beside every learner of the papers, through the commands, on the same folds.

python benchmarks/models.py FOLDER VALUE [--group COLUMN] [--category COLUMN] [--cnn cnn]

FOLDER holds audio/ and labels.csv, in which VALUE and the COLUMNs are headers.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

# These are ours, and so are the embedding and the plain features. The rest are the papers'.
OURS = {"auto", "ridge", "embedding", "plain"}


def adjury(*arguments: object) -> tuple[dict, float]:
    command = [sys.executable, "-m", "adjury", *map(str, arguments), "--json"]
    start = time.perf_counter()
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return json.loads(printed), time.perf_counter() - start


def import_labels(table: pd.DataFrame, name: str, folder: Path) -> None:
    table.to_csv(folder / f"{name}.csv", index=False)
    adjury("import_labels", folder / f"{name}.csv", "--name", name)


def train(*options: object) -> tuple[dict, float]:
    model, seconds = adjury("train", "labels", *options)
    print(
        f"{model['recipe']['learner']} ({model['learner']} on {model['features']}), seed "
        f"{model['recipe']['seed']}: AUC {model['auc']:.3f} ({model['auc_low']:.2f} to "
        f"{model['auc_high']:.2f}) in {seconds:.0f} s, of which {model['seconds']:.1f} s fitting"
    )
    return model, seconds


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("value")
    parser.add_argument("--group")
    parser.add_argument("--category")
    parser.add_argument("--cnn", default="cnn-narrow")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--shuffles", type=int, default=10)
    options = parser.parse_args()
    os.environ["ADJURY_DATA_DIR"] = str(scratch)
    roles = {"file": "ad", options.value: "value", options.group: "group"}
    roles |= {options.category: "category"}
    table = pd.read_csv(options.folder / "labels.csv").filter(list(roles)).rename(columns=roles)
    adjury("import_ads", options.folder / "audio")
    import_labels(table, "labels", scratch)

    print("The first run of each extracts its features.")
    auto, _ = train()
    for seed in range(1, options.seeds):
        train("--seed", seed)
    cnn, _ = train("--model", options.cnn)

    board, _ = adjury("leaderboard", "labels")
    entries = pd.json_normalize(board["entries"])
    print(
        entries.pivot(index="learner", columns="features", values="auc.value").round(3).to_string()
    )
    print(f"Category and duration: {board['baseline']['value']:.3f}")
    theirs = entries[~entries.learner.isin(OURS) & ~entries.features.isin(OURS)].iloc[0]
    best = max(theirs["auc.value"], cnn["auc"])
    print(
        f"The papers' best is {theirs.learner} on {theirs.features} ({theirs['auc.value']:.3f}), "
        f"or the CNN. auto has {(1 - auto['auc']) / (1 - best):.0%} of the better one's error, in "
        f"{auto['seconds'] / cnn['seconds']:.1%} of the CNN's fitting time."
    )

    shuffled = []
    for seed in range(options.shuffles):
        values = table.value.sample(frac=1, random_state=seed).to_numpy()
        import_labels(table.assign(value=values), "shuffled", scratch)
        shuffled.append(adjury("train", "shuffled")[0])
    if shuffled:
        aucs = pd.DataFrame(shuffled)
        beating = (aucs.auc_low > 0.5).sum()
        print(f"Shuffled: mean AUC {aucs.auc.mean():.3f}; {beating} of {len(aucs)} beat chance.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
