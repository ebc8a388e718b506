"""The acoustic features beside the same on librosa, and beside Essentia's MusicExtractor.

python benchmarks/features.py                # the demo's ads
python benchmarks/features.py FOLDER         # any folder of MP3, Opus, FLAC or WAV files

Essentia has no build for Python 3.15, so it needs python3.14 on the PATH.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

from contest import ONE_THREAD
from peers import peer_python

HERE = Path(__file__).resolve().parent
SUFFIXES = {".mp3", ".opus", ".flac", ".wav"}

# Each of these defines `extract(path)`.
DECODING = """
from pathlib import Path
from modeling.features.feature_set import heard
extract = decode = lambda path: heard(Path(path), matched=False)
"""
ADJURY = f"""{DECODING}
from modeling.features.acoustic import {{}} as features
extract = lambda path: features.describe(decode(path))
"""
LIBROSA = "from librosa_acoustic import acoustic_of_file as extract"
ESSENTIA = """
import essentia
essentia.log.infoActive = essentia.log.warningActive = False
from essentia.standard import MusicExtractor
extract = MusicExtractor()
"""

TIMED = """
import sys, time
extract(sys.argv[1])
first = time.process_time()
for path in sys.argv[1:]:
    extract(path)
print([(time.process_time() - first) / len(sys.argv[1:]), first])
"""


def cpu_seconds(python: str | Path, setup: str, files: list[Path]) -> list[float]:
    """For a file once warm, and for a new process to start and finish its first file."""
    command = [*ONE_THREAD, python, "-c", setup + TIMED, *files]
    return json.loads(subprocess.check_output(command, cwd=HERE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "modeling/demo/ads")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    files = sorted(path.resolve() for path in options.folder.iterdir() if path.suffix in SUFFIXES)
    tools = {
        "Adjury acoustic": (sys.executable, ADJURY.format("ACOUSTIC")),
        "The same on librosa": (sys.executable, LIBROSA),
        "Essentia MusicExtractor": (peer_python("essentia", older="python3.14"), ESSENTIA),
        "Adjury timbre": (sys.executable, ADJURY.format("TIMBRE")),
        "Adjury, decoding alone": (sys.executable, DECODING),
    }
    cpu_seconds(sys.executable, LIBROSA, files[:1])  # leaves its one-off compiling out
    costs: dict[str, list[list[float]]] = {name: [] for name in tools}
    for _ in range(options.repeats):
        for name, (python, setup) in tools.items():
            costs[name].append(cpu_seconds(python, setup, files))

    print(f"CPU time on one thread, decoding included: {len(files)} files, {options.repeats} runs.")
    print(f"{'':24}{'a file, warm':>22}{'start-up and first file':>26}")
    medians = {name: list(map(statistics.median, zip(*costs[name], strict=True))) for name in tools}
    ours = medians["Adjury acoustic"]
    for name, (warm, first) in medians.items():
        print(
            f"{name:24}{1000 * warm:10,.0f} ms ({warm / ours[0]:5.2f}×)"
            f"{first:15.2f} s ({first / ours[1]:5.2f}×)"
        )


if __name__ == "__main__":
    main()
