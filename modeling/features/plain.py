"""A few measures of an ad's sound that a radio producer would recognise."""

import numpy as np

from modeling.features import plain_mix, plain_voice
from modeling.features.feature_set import FeatureSet
from modeling.features.plain_words import LEAST_SPEECH, MEASURES, plain_aspect
from modeling.features.spectra import mono_wave
from modeling.features.voice import find_voice
from studies.media.sound import Sound


def plain(sound: Sound) -> np.ndarray:
    wave = mono_wave(sound)
    voice = find_voice(wave)
    measured = {
        **plain_mix.levels(sound),
        **plain_mix.tone(wave),
        "tone.width": plain_mix.width(sound),
        "fault.clipping": plain_mix.clipping(wave),
        **plain_voice.speech(voice),
        **plain_voice.pitch(voice),
        **plain_voice.background(voice),
    }
    return np.array([measured[name] for name in MEASURES])


def where_meaningful(rows: np.ndarray) -> np.ndarray:
    """Rows of plain features, with NaN for the measures of a voice in ads that have none."""
    speechless = rows[:, [PLAIN.names.index("speech.share")]] < LEAST_SPEECH
    return np.where(speechless & [each.needs_voice for each in MEASURES.values()], np.nan, rows)


PLAIN = FeatureSet("plain", 3, tuple(MEASURES), plain, plain_aspect)
