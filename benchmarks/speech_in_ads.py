"""The default method's speed on real ads, and how often it finds words in music or noise.

    python benchmarks/speech_in_ads.py FOLDER   # with ads-audio/ and music-emotion/

Run it with OMP_NUM_THREADS=1. Decoding is timed, and loading the models is not.
"""

import sys
import time
from pathlib import Path

import numpy as np
from scipy import signal

from modeling.sentiment.opinions import opinion_in_sound
from studies.media.sound import Sound, read_sound


def speed(ads: list[Path]) -> None:
    opinion_in_sound(read_sound(ads[0]))
    seconds, cpu, wall = [], [], time.perf_counter()
    for path in ads:
        began, sound = time.process_time(), read_sound(path)
        opinion_in_sound(sound)
        cpu.append(time.process_time() - began)
        seconds.append(sound.duration)
    wall = time.perf_counter() - wall
    print(
        f"{len(ads)} ads, {sum(seconds):.0f} s: {sum(seconds) / sum(cpu):.1f}× real time by CPU "
        f"({min(np.divide(seconds, cpu)):.1f}× at worst), {sum(seconds) / wall:.1f}× by the clock"
    )


def noises() -> dict[str, Sound]:
    """From white to brown, and from faint to loud."""
    white = np.random.default_rng(0).standard_normal((1, 160_000))
    coloured = {pole: signal.lfilter([1], [1, -pole], white) for pole in (0, 0.5, 0.9, 0.99)}
    return {
        f"{pole} at {level}": Sound((wave / wave.std() * level).astype(np.float32), 16_000)
        for pole, wave in coloured.items()
        for level in (0.001, 0.02, 0.2)
    }


def invented(kind: str, sounds: dict[str, Sound]) -> None:
    heard = {name: opinion_in_sound(sound).transcript for name, sound in sounds.items()}
    print(f"{kind}: no speech in {list(heard.values()).count('')} of {len(heard)}")
    for name, transcript in heard.items():
        if transcript:
            print(f"  {name}: {transcript[:70]}")


def main(folder: Path) -> None:
    speed(sorted(folder.glob("ads-audio/*.mp3")))
    invented("noise", noises())
    tracks = sorted(folder.glob("music-emotion/audio/*.opus"))
    del tracks[::4]  # The thresholds were set on these.
    for genre in ("classical", "electronic"):  # Pop and rock are mostly sung.
        invented(genre, {p.stem: read_sound(p) for p in tracks if p.stem.startswith(genre)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
