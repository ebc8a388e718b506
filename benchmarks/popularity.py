"""Five classes of playlists' followers: the ordinal forest beside a plain one, on the same splits.

python benchmarks/popularity.py FOLDER

FOLDER holds playlists.csv, with one row of features for each playlist.
"""

import argparse
import os
import tempfile
from pathlib import Path

from effectiveness import timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    board = timed("import_sequences", parser.parse_args().folder / "playlists.csv")
    print(f"{board['sequences']:,} playlists, {board['splits']} splits", *board["notes"], sep="\n")
    print(f"{'':<16}{'accuracy':>22}{'lead over the plain forest':>28}")
    for entry in board["entries"]:
        accuracy, lead = (
            f"{100 * f['value']:.1f} ({100 * f['low']:.1f} to {100 * f['high']:.1f})"
            for f in (entry["accuracy"], entry["lead"])
        )
        print(f"{entry['learner']:<16}{accuracy:>22}{lead:>28}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ADJURY_DATA_DIR"] = scratch
        os.environ.pop("DATABASE_URL", None)
        main()
