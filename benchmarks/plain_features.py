"""Whether the plain features measure what they say, on real speech, music and ads.

python benchmarks/plain_features.py ../shared/data

The thresholds were set on the speakers FA and MK, and on the even rows of the other tables. This
reports on the rest, and reads no listener's rating.
"""

import argparse
import re
import time
from collections.abc import Iterable
from pathlib import Path

import librosa
import numpy as np
import pandas as pd
from scipy import stats

from modeling.features.feature_set import heard
from modeling.features.plain import PLAIN
from modeling.features.plain_words import LEAST_SPEECH
from modeling.features.spectra import RATE, mono_wave
from studies.media.sound import Sound

ROOT = Path(__file__).resolve().parents[1]
SPEAKERS = ["FG", "ML"]
SILENT_ENDING = re.compile(r"(?<=[^aeiouyl])e$|(?<=[^aeiouytd])ed$|(?<=[^aeiouyscgxz])es$")


def sounds(folder: Path, table: pd.DataFrame) -> list[Sound]:
    return [heard(folder / file, matched=False) for file in table["file"]]


def measured(each: Iterable[Sound]) -> pd.DataFrame:
    return pd.DataFrame(map(PLAIN.compute, each), columns=PLAIN.names)


def correlation(name: str, one: Iterable[float], other: Iterable[float]) -> None:
    pair = list(one), list(other)
    result = stats.pearsonr(*pair)
    low, high = result.confidence_interval()
    print(f"{name}: r = {result.statistic:+.2f} ({low:+.2f} to {high:+.2f}), n = {len(pair[0])}")


def spread(name: str, values: Iterable[float]) -> None:
    values = list(values)
    low, middle, high = np.percentile(values, [10, 50, 90])
    print(f"{name}: median {middle:.2f} (80% within {low:.2f} to {high:.2f}), n = {len(values)}")


def syllables(text: str) -> int:
    """Guessed from the spelling. A digit counts as two."""
    words = re.findall(r"[a-z']+", text.lower())
    vowels = (re.findall("[aeiouy]+", SILENT_ENDING.sub("", word)) for word in words)
    return sum(max(1, len(each)) for each in vowels) + 2 * sum(map(str.isdigit, text))


def radio_ads(folder: Path) -> None:
    table = pd.read_csv(folder / "manifest.csv")[1::2]
    ads = sounds(folder, table)
    seconds = np.array([ad.duration for ad in ads])
    start = time.process_time()
    found = measured(ads)
    print(f"CPU time for 30 s: {30_000 * (time.process_time() - start) / seconds.sum():.0f} ms")
    written = table["machine_transcript"].map(syllables).to_numpy() / seconds
    correlation("Pace and the transcript's syllables a second", found["speech.pace"], written)
    spread("Pace over the transcript's", found["speech.pace"] / written)
    spread("Time with speech in ads", found["speech.share"])


def demo_ads(folder: Path) -> None:
    scripts = pd.read_csv(ROOT / "tools/demo_scripts.csv")
    table = pd.read_csv(folder / "manifest.csv").merge(scripts, on="advertiser")[1::2]
    ads = sounds(folder, table)
    found = measured(ads)
    written = table["script"].map(syllables) / [ad.duration for ad in ads]
    correlation("Pace and the demo scripts' syllables a second", found["speech.pace"], written)
    correlation("Planted haste and the scripts' syllables a second", table["haste"], written)
    for planted, names in {
        "haste": ["speech.pace", "speech.pauses"],
        "music": ["background.music"],
        "murk": ["background.noise", "tone.presence", "tone.treble"],
    }.items():
        for name in names:
            correlation(f"Planted {planted} and {name}", table[planted], found[name])


def pitch(clean: list[Sound]) -> None:
    waves = (librosa.resample(mono_wave(each), orig_sr=RATE, target_sr=8000) for each in clean)
    tracks = [librosa.pyin(wave, sr=8000, fmin=65, fmax=450, frame_length=512)[0] for wave in waves]
    semitones = [12 * np.log2(track[~np.isnan(track)]) for track in tracks]
    found = measured(clean)
    errors = 12 * np.log2(found["pitch.height"]) - [np.median(each) for each in semitones]
    spread("Semitones from pYIN's median", errors.abs())
    deviations = [stats.median_abs_deviation(each, scale="normal") for each in semitones]
    correlation("Variation in pitch and pYIN's", found["pitch.variation"], deviations)


def under_music(clean: list[Sound], music: list[Sound]) -> None:
    alone = measured(clean)
    spread("Music under clean speech", alone["background.music"])
    for level in -30, -20, -10:
        mixes = []
        for clip, track, share in zip(clean, music, alone["speech.share"], strict=False):
            voice = mono_wave(clip)
            excerpt = mono_wave(track)[5 * RATE :][: len(voice)]
            while_speaking = voice.std() / np.sqrt(share / 100)
            gain = 10 ** (level / 20) * while_speaking / excerpt.std()
            mixes.append(Sound((voice + gain * excerpt)[None], RATE))
        found = measured(mixes)
        spread(f"Music mixed in at {level} dB", found["background.music"])
        for name in "speech.pace", "pitch.height", "pitch.variation":
            spread(f"  {name}, over that without music", found[name] / alone[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    radio_ads(data / "ads-audio")
    demo_ads(ROOT / "modeling/demo/ads")

    tracks = pd.read_csv(data / "music-emotion/labels.csv", usecols=["file", "genre"])[1::2]
    tracks = tracks.groupby("genre").head(10).sample(frac=1, random_state=0, ignore_index=True)
    music = sounds(data / "music-emotion", tracks)
    for genre, shares in measured(music)["speech.share"].groupby(tracks["genre"]):
        spread(f"Time with speech in {genre} music", shares)
        print(f"  {(shares < LEAST_SPEECH).sum()} count as having no speech")

    folder = data / "speech-quality"
    clips = pd.read_csv(folder / "labels.csv", usecols=["file", "condition", "speaker"])
    clips = clips[clips["speaker"].isin(SPEAKERS)]

    def clips_of(conditions: str) -> list[Sound]:
        return sounds(folder, clips[clips["condition"].str.fullmatch(conditions)])

    clean = clips_of(r"\w+-1")
    pitch(clean)
    under_music(clean, music)
    # Condition 1 of each kind is undamaged, and 21 to 24 are references that every kind shares.
    clipped, noisy = (
        measured(clips_of("CLIP-([2-9]|10)")),
        measured(clips_of(r"NOISE-([2-9]|1\d|20)")),
    )
    for kind, found in {"clean": measured(clean), "clipped": clipped, "noisy": noisy}.items():
        for name in "fault.clipping", "background.noise":
            spread(f"{name} of {kind} speech", found[name])


if __name__ == "__main__":
    main()
