"""Which copies are found, which strangers are taken for copies, and how the time grows.

python benchmarks/near_duplicates.py ../shared/data
"""

import io
import sys
import time
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import av
import numpy as np

from modeling.features.feature_set import heard
from modeling.features.fingerprint import sound_landmarks
from modeling.features.spectra import RATE, mono_wave
from modeling.similarity.measures.copies import LandmarkIndex, is_copy
from studies.media.sound import Sound

SIZES, LANDMARKS_EACH = (2000, 4000), 2500


def encoded(wave: np.ndarray, kilobits: int) -> np.ndarray:
    """The landmarks of an MP3 of it, 12 dB quieter."""
    file = io.BytesIO()
    with av.open(file, "w", format="mp3") as output:
        stream = output.add_stream("libmp3lame", rate=RATE, layout="mono", bit_rate=kilobits * 1000)
        frame = av.AudioFrame.from_ndarray(wave[None] / 4, "fltp", "mono")
        frame.sample_rate, frame.pts, frame.time_base = RATE, 0, Fraction(1, RATE)
        for packet in stream.encode(frame):  # PyAV can fail to flush an MP3's last moment.
            output.mux(packet)
    file.seek(0)
    return sound_landmarks(heard(file, matched=False))


def copies(wave: np.ndarray, random: np.random.Generator) -> dict[str, np.ndarray]:
    def cut(seconds: int) -> np.ndarray:
        return wave[random.integers(max(1, len(wave) - seconds * RATE)) :][: seconds * RATE]

    return {
        "whole, 128 kbit/s": encoded(wave, 128),
        "whole, 32 kbit/s": encoded(wave, 32),
        "15 s cut, 64 kbit/s": encoded(cut(15), 64),
        "15 s in three pieces, 64 kbit/s": encoded(np.hstack([cut(5), cut(5), cut(5)]), 64),
        "6 s cut, 128 kbit/s": encoded(cut(6), 128),
        "6 s cut, 32 kbit/s": encoded(cut(6), 32),
    }


def over_one_bed(folder: Path) -> None:
    """Different words over the same music, 12 dB down, are different ads."""
    bed = mono_wave(heard(min(folder.glob("music-emotion/audio/pop*")), matched=True)) / 4
    clips = sorted(folder.glob("speech-quality/audio/*"))
    mixes = []
    for speaker in sorted({clip.stem[-2:] for clip in clips}):
        own = [clip for clip in clips if clip.stem.endswith(speaker)][:3]
        voice = np.hstack([mono_wave(heard(clip, matched=True)) for clip in own])[: len(bed)]
        mixes.append(sound_landmarks(Sound((voice + bed[: len(voice)])[None], RATE)))
    joined = [is_copy(*pair) for pair in combinations(mixes, 2)]
    print(f"Other voices over one bed, taken for copies: {sum(joined)} of {len(joined)}")


def growth(real: np.ndarray, random: np.random.Generator) -> None:
    """Real landmarks dealt at random, so that hashes collide at least as often as real ones do."""
    for size in SIZES:
        files = {pk: real[random.integers(len(real), size=LANDMARKS_EACH)] for pk in range(size)}
        cpu, wall = time.process_time(), time.perf_counter()
        index = LandmarkIndex(files)
        for landmarks in files.values():
            index.copies_of(landmarks)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        print(f"Matching {size:,} new files: {cpu:.1f} s CPU, {wall:.1f} s wall")


def main(folder: Path) -> None:
    ads = sorted(folder.glob("ads-audio/**/*.mp3"))
    paths = [*ads, *sorted(folder.glob("music-emotion/audio/*"))]
    library = {pk: sound_landmarks(heard(path, matched=False)) for pk, path in enumerate(paths)}
    index, random = LandmarkIndex(library), np.random.default_rng(0)
    pairs = [(one, other) for one in library for other in index.copies_of(library[one])]
    joined = [(paths[one].name, paths[other].name) for one, other in pairs if one < other]
    print(f"Pairs joined among {len(paths)} different files: {joined}")

    found: Counter[str] = Counter()
    untried = [pk for pk in range(len(ads)) if pk % 4]  # The others set the thresholds.
    for pk in untried:
        for kind, copy in copies(mono_wave(heard(paths[pk], matched=False)), random).items():
            found[kind] += index.copies_of(copy) == [pk]
    for kind, count in found.items():
        print(f"{kind}: {count} of {len(untried)} found")
    over_one_bed(folder)
    growth(np.vstack(list(library.values())).astype(np.float32), random)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
