"""Table 2 of Ebrahimi et al. (2018), "Predicting Audio Advertisement Quality"."""

import numpy as np

from modeling.features import harmony, rhythm, timbre
from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet
from modeling.features.harmony_words import harmony_aspect
from modeling.features.rhythm_words import rhythm_aspect
from modeling.features.spectra import mono_wave
from modeling.features.timbre_words import timbre_aspect
from studies.media.sound import Sound

_WORDS = {
    **dict.fromkeys(timbre.NAMES, timbre_aspect),
    **dict.fromkeys(rhythm.NAMES, rhythm_aspect),
    **dict.fromkeys(harmony.NAMES, harmony_aspect),
}


def acoustic(sound: Sound) -> np.ndarray:
    wave = mono_wave(sound)
    # Timbre's frames are every fourth of rhythm's, so one transform serves both.
    fine, coarse = timbre.mel_spectra(wave, rhythm.HOP)
    step = timbre.HOP // rhythm.HOP
    return np.concatenate(
        [
            timbre.timbre(wave, fine[::step], coarse[::step]),
            rhythm.rhythm(fine),
            harmony.harmony(wave),
        ]
    )


def timbre_alone(sound: Sound) -> np.ndarray:
    wave = mono_wave(sound)
    return timbre.timbre(wave, *timbre.mel_spectra(wave, timbre.HOP))


def acoustic_aspect(name: str) -> Aspect:
    return _WORDS[name](name)


ACOUSTIC = FeatureSet("acoustic", 1, tuple(_WORDS), acoustic, acoustic_aspect)
TIMBRE = FeatureSet("timbre", 1, timbre.NAMES, timbre_alone, timbre_aspect)
