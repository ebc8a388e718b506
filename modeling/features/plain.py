"""A few measures of an ad's sound that a radio producer would recognise."""

import numpy as np
import soxr

from modeling.features import plain_mix, plain_voice
from modeling.features.feature_set import FeatureSet
from modeling.features.plain_words import LEAST_SPEECH, MEASURES, plain_aspect
from modeling.features.spectra import RATE, mono_wave
from studies.media.sound import Sound


def plain(sound: Sound) -> np.ndarray:
    wave = mono_wave(sound)
    measured = {
        **plain_mix.levels(sound),
        **plain_mix.tone(wave),
        "tone.width": plain_mix.width(sound),
        "fault.clipping": plain_mix.clipping(sound),
        **plain_voice.voice(soxr.resample(wave, RATE, plain_voice.RATE)),
    }
    return np.array([measured[name] for name in MEASURES])


def where_meaningful(rows: np.ndarray) -> np.ndarray:
    """Rows of plain features, with NaN for the measures of a voice in ads that have none."""
    speechless = rows[:, [PLAIN.names.index("speech.share")]] < LEAST_SPEECH
    return np.where(speechless & [each.needs_voice for each in MEASURES.values()], np.nan, rows)


PLAIN = FeatureSet("plain", 1, tuple(MEASURES), plain, plain_aspect)
