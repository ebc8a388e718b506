"""Finding speech in a mix. Music holds its notes, while a speaking voice keeps gliding."""

from dataclasses import dataclass

import numpy as np
import soxr
from scipy import fft, ndimage, signal

from modeling.features import spectra

RATE, FRAME, PADDED = 8000, 384, 512
PER_SECOND = 100  # frames, in which all the lengths below are counted
HERTZ = fft.rfftfreq(PADDED, 1 / RATE)

HELD = 27  # Few vowels stay on one pitch for this long.
SWELL = 1.5  # A held note's power wavers above its least by about this factor.
BASS_HERTZ = 110  # Below it there is more bass line than voice, whose harmonics give its pitch.
LOWEST_HERTZ, HIGHEST_HERTZ = 65, 450
FLATTENING = 0.65  # Strong harmonics would otherwise pass for the pitch.
OCTAVE_COST = 0.1  # A wave also repeats at twice its period.
LEAST_CLARITY = 0.25

GLIDE, LEAP = 0.08, 1.5  # semitones a frame: a slower change is a note, and a faster one an error
LEAST_GLIDING, PHRASE = 0.06, 121  # Speech glides for this share of any phrase.
QUIET_DB, SYLLABLE_DB = 17, 14  # how far under the loud frames speech, and its vowels, may be
DIP_DB, SHORTEST_SYLLABLE = 2.5, 7  # what parts one syllable from the next
CONSONANT = 10  # Speech goes on for this long without a pitch.
PAUSE = 25


@dataclass(frozen=True)
class Voice:
    power: np.ndarray  # of the whole mix, shape (frames, HERTZ)
    talking: np.ndarray  # for each frame
    semitones: np.ndarray  # above 1 Hz, for each frame of speech that has a pitch
    syllables: int


def find_voice(wave: np.ndarray) -> Voice:
    narrow = soxr.resample(wave, spectra.RATE, RATE)
    frames = spectra.framed(narrow, FRAME, RATE // PER_SECOND)
    power, level = _magnitudes(frames, PADDED) ** 2, _vowel_level(frames)
    level -= np.percentile(level, 90)
    audible = level > -QUIET_DB

    moving = (power - SWELL * ndimage.grey_opening(power, size=(HELD, 1))).clip(0)
    semitones, clarity = _pitch(moving * (HERTZ > BASS_HERTZ))
    voiced = _spoken(semitones, audible & (clarity > LEAST_CLARITY))
    talking = bridged(audible & ndimage.maximum_filter1d(voiced, 2 * CONSONANT + 1), PAUSE)
    nuclei, _ = signal.find_peaks(
        level, height=-SYLLABLE_DB, prominence=DIP_DB, distance=SHORTEST_SYLLABLE
    )
    return Voice(power, talking, semitones[voiced], int(talking[nuclei].sum()))


def bridged(active: np.ndarray, gap: int) -> np.ndarray:
    """With every shorter gap filled in."""
    return ndimage.grey_closing(np.pad(active, gap), gap)[gap:-gap]


def _magnitudes(frames: np.ndarray, padded: int) -> np.ndarray:
    return np.abs(fft.rfft(frames * np.hanning(frames.shape[-1]).astype(np.float32), padded))


def _vowel_level(frames: np.ndarray) -> np.ndarray:
    """In dB, from each frame's middle half: a whole frame blurs fast syllables together."""
    hertz = HERTZ[::2]
    magnitudes = _magnitudes(frames[:, FRAME // 4 : -FRAME // 4], PADDED // 2)
    formants = magnitudes[:, (hertz > 300) & (hertz < 2800)].sum(axis=1)
    return 20 * np.log10(ndimage.gaussian_filter1d(formants, 1) + 1e-9)


def _pitch(power: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's pitch in semitones, and its autocorrelation at that period."""
    lags = np.arange(RATE // HIGHEST_HERTZ, RATE // LOWEST_HERTZ + 2)

    def autocorrelation(power: np.ndarray) -> np.ndarray:
        products = fft.irfft(power**FLATTENING)
        return products[:, lags] / np.maximum(products[:, :1], 1e-12)

    window = _magnitudes(np.ones((1, FRAME), np.float32), PADDED) ** 2
    likeness = autocorrelation(power) / autocorrelation(window)
    before, at, after = likeness[:, :-2], likeness[:, 1:-1], likeness[:, 2:]
    peaks = np.where((at >= before) & (at > after), at.clip(0, 1), 0)
    best = (peaks * (1 - OCTAVE_COST * np.log2(lags[1:-1] / lags[0]))).argmax(axis=1)

    before, at, after = (each[np.arange(len(best)), best] for each in (before, at, after))
    vertex = (before - after) / np.minimum(2 * (before - 2 * at + after), -1e-9)
    return 12 * np.log2(RATE / (lags[1:-1][best] + vertex.clip(-0.5, 0.5))), at


def _spoken(semitones: np.ndarray, pitched: np.ndarray) -> np.ndarray:
    """The pitched frames that run on smoothly, in a phrase whose pitch glides as speech does."""
    steps = np.diff(semitones, prepend=semitones[0])
    smooth = _lasting(pitched & (np.abs(steps) < LEAP), 4)
    gliding = _lasting(smooth & (steps > GLIDE), 3) | _lasting(smooth & (steps < -GLIDE), 3)
    return smooth & (ndimage.uniform_filter1d(gliding.astype(float), PHRASE) > LEAST_GLIDING)


def _lasting(active: np.ndarray, frames: int) -> np.ndarray:
    return ndimage.binary_opening(active, np.ones(frames))
