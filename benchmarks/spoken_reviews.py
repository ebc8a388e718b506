"""Short review sentences, spoken by synthetic voices, with and without noise."""

import hashlib
import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from peers import peer_python
from scipy import fft

from studies.media.sound import Sound, read_sound

VOICES = ["en_US-john-medium", "en_US-ljspeech-medium", "en_GB-cori-high"]
CHOOSING, REPORTING = 100, 200
CLEAR_RATING = 0.5


def rated_sentences(path: Path) -> pd.DataFrame:
    """Those with a clear rating, once each."""
    rows = pd.read_csv(path).dropna(subset="text").drop_duplicates("text")
    rows = rows[rows.mean_rating.abs() >= CLEAR_RATING]
    return rows.assign(positive=rows.mean_rating > 0)


def held_out(sentences: pd.DataFrame) -> pd.DataFrame:
    """As many positive as negative, some to choose settings on and others to report on."""
    short = sentences[sentences.text.str.count(r"\S*\w\S*").between(5, 15)]
    rows = short.groupby("positive").sample((CHOOSING + REPORTING) // 2, random_state=0)
    place = rows.groupby("positive").cumcount()
    return rows.assign(
        part=np.where(place < CHOOSING // 2, "choosing", "reporting"),
        voice=[VOICES[at % len(VOICES)] for at in place],
    ).sort_values("part", kind="stable")


def spoken(rows: pd.DataFrame, cache: Path) -> list[Path]:
    cache.mkdir(parents=True, exist_ok=True)
    # The reviews come cut into tokens, as in "does n't".
    texts = rows.text.str.replace(r" (n't|'\w+|[,.!?;:])", r"\1", regex=True)
    orders = [
        (text, voice, cache / f"{hashlib.sha256(f'{voice} {text}'.encode()).hexdigest()[:16]}.wav")
        for text, voice in zip(texts, rows.voice, strict=True)
    ]
    if missing := [order for order in orders if not order[2].exists()]:
        python = peer_python("piper-tts", "huggingface_hub", older="python3.14")
        script = Path(__file__).with_name("piper_voices.py")
        subprocess.run(
            [python, script], input=json.dumps(missing, default=str), text=True, check=True
        )
    return [path for *_, path in orders]


def with_noise(path: Path, decibels: float | None) -> Sound:
    """Pink noise from 100 Hz up, `decibels` below the clip's mean power. None adds none."""
    sound = read_sound(path)
    if decibels is None:
        return sound
    wave = sound.samples[0]
    hertz = fft.rfftfreq(len(wave), 1 / sound.rate)
    white = fft.rfft(np.random.default_rng(len(wave)).standard_normal(len(wave)))
    noise = fft.irfft(white * (hertz >= 100) / np.sqrt(hertz.clip(1)), len(wave))
    return sound.with_samples(
        (wave + noise * wave.std() / noise.std() / 10 ** (decibels / 20))[None] / 2
    )
