"""The 34 features a second of Ware, Mehta and Abboud (2017), "Creating the Perfect Playlist"."""

from functools import cache

import numpy as np
from scipy import fft, special

from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet
from modeling.features.spectra import RATE, decibels, framed, mel_filters, mono_wave
from studies.media.sound import Sound

FRAMES_A_SECOND, MEL_BANDS, MFCCS, BLOCKS, ROLL_OFF = 21, 40, 13, 10, 0.9
FRAME = RATE // FRAMES_A_SECOND
HERTZ = fft.rfftfreq(FRAME, 1 / RATE).astype(np.float32)
PITCHED_HERTZ = 200, 5000  # Lower down, a bin is wider than two semitones.
NOTES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
TINY = 1e-12

ASPECTS = {
    "time.zero_crossings": Aspect("Hiss", "more hiss", "less hiss"),
    "time.energy": Aspect("Level", "a higher level", "a lower level"),
    "time.energy_entropy": Aspect("Attacks", "softer attacks", "sharper attacks"),
    "spectrum.centroid": Aspect("Brightness", "a brighter sound", "a darker sound"),
    "spectrum.spread": Aspect("Bandwidth", "a wider spectrum", "a narrower spectrum"),
    "spectrum.entropy": Aspect("Noisiness", "a noisier sound", "a purer sound"),
    "spectrum.flux": Aspect("Change", "a more restless sound", "a steadier sound"),
    "spectrum.roll_off": Aspect("Treble", "more treble", "less treble"),
    **{f"mfcc.{number:02}": Aspect("Timbre") for number in range(MFCCS)},
    **{f"chroma.{note}": Aspect("Key") for note in NOTES},
    "chroma.deviation": Aspect("Tonality", "clearer notes", "less clear notes"),
}


def each_second(sound: Sound) -> np.ndarray:
    """Shape (seconds, 34). Each is the mean of its frames, of 48 ms."""
    frames = framed(mono_wave(sound), FRAME, FRAME)
    magnitude = np.abs(fft.rfft(frames * np.hanning(FRAME).astype(np.float32)))
    power = magnitude**2
    mel = decibels(power @ mel_filters(MEL_BANDS, FRAME).T)
    chroma = _shares(power @ _chroma_filters())
    values = np.column_stack(
        [
            np.diff(np.signbit(frames)).mean(axis=1),
            decibels(np.square(frames).mean(axis=1)),
            _entropy(np.square(frames)),
            *_spectral_shape(magnitude, power),
            fft.dct(mel, norm="ortho")[:, :MFCCS],
            chroma,
            chroma.std(axis=1),
        ]
    )
    seconds = np.array_split(values, max(1, round(sound.duration)))
    return np.array([second.mean(axis=0) for second in seconds])


def _spectral_shape(magnitude: np.ndarray, power: np.ndarray) -> list[np.ndarray]:
    shares = _shares(magnitude)
    centroid = shares @ HERTZ
    spread = np.sqrt(np.maximum(shares @ HERTZ**2 - centroid**2, 0))
    flux = np.square(np.diff(shares, axis=0, prepend=shares[:1])).sum(axis=1)
    roll_off = HERTZ[(_shares(power).cumsum(axis=1) >= ROLL_OFF).argmax(axis=1)]
    return [centroid, spread, _entropy(power), flux, roll_off]


def _shares(rows: np.ndarray) -> np.ndarray:
    return rows / (rows.sum(axis=1, keepdims=True) + TINY)


def _entropy(energy: np.ndarray) -> np.ndarray:
    """In bits, of how each row's energy is shared among equal blocks."""
    blocks = np.add.reduceat(energy, np.arange(BLOCKS) * (energy.shape[1] // BLOCKS), axis=1)
    return special.entr(_shares(blocks)).sum(axis=1) / np.log(2)


@cache
def _chroma_filters() -> np.ndarray:
    """Shape (bins, 12): each bin counts for its nearest note."""
    low, high = PITCHED_HERTZ
    notes = np.round(12 * np.log2(HERTZ.clip(low) / 440)).astype(int) + NOTES.index("A")
    return np.eye(12, dtype=np.float32)[notes % 12] * (HERTZ.clip(low, high) == HERTZ)[:, None]


MUSIC = FeatureSet(
    "music",
    version=1,
    names=tuple(ASPECTS),
    compute=lambda sound: each_second(sound).mean(axis=0),
    aspect=ASPECTS.__getitem__,
)
