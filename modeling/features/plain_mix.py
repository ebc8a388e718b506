"""The plain measures of the whole mix: its level, its tone and its faults."""

import numpy as np
from scipy import fft

from modeling.features.spectra import RATE, framed, mel_power
from studies.media.loudness import SILENCE_LUFS
from studies.media.sound import Sound

FRAME = 2048
BANDS = {"bass": (20, 150), "presence": (2000, 6000), "treble": (6000, 12_000)}
QUIETEST = 1e-6


def ratio_db(part: np.ndarray | float, whole: np.ndarray | float) -> np.ndarray:
    return 10 * np.log10(np.maximum(part / np.maximum(whole, 1e-20), QUIETEST))


def levels(sound: Sound) -> dict[str, float]:
    readings = [dict(f.metadata) for f in sound.filtered("ebur128", "metadata=1:dualmono=1")]
    moments = np.array([float(r.get("lavfi.r128.M", -120)) for r in readings])
    moments = np.fmax(moments, SILENCE_LUFS)
    whole = max(float(r.get("lavfi.r128.I", -70)) for r in readings[-2:])
    heard = moments[moments >= min(whole - 20, moments.max())]
    low, high = np.percentile(heard, [10, 95])
    return {
        "level.loudness": whole,
        "level.range": high - low,
        "level.peaks": max(20 * np.log10(max(sound.peak, 1e-9)) - whole, 0),
        "level.loudest_moment": moments.max() - whole,
    }


def tone(wave: np.ndarray) -> dict[str, float]:
    hertz = fft.rfftfreq(FRAME, 1 / RATE)
    bands = [(low <= hertz) & (hertz < high) for low, high in [*BANDS.values(), (20, 12_000)]]
    power = mel_power(framed(wave, FRAME, FRAME // 2), np.array(bands, np.float32))
    total = power.sum(axis=0)
    seconds = np.add.reduceat(power, np.arange(0, len(power), 43))
    return {
        **{f"tone.{name}": float(ratio_db(total[i], total[-1])) for i, name in enumerate(BANDS)},
        "tone.unevenness": ratio_db(seconds[:, [0, 2]], seconds[:, -1:]).std(axis=0).mean(),
    }


def width(sound: Sound) -> float:
    left, right = sound.samples[0], sound.samples[-1]
    mid, side = np.square(left + right).sum(), np.square(left - right).sum()
    return 100 * float(np.sqrt(min(mid, side) / max(mid, side, 1e-20)))


def clipping(sound: Sound) -> float:
    return 100 * float(np.mean(np.abs(sound.samples) > 0.95 * sound.peak))
