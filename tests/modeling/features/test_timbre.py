from functools import partial

import numpy as np
import pytest

from modeling.features.acoustic import TIMBRE
from modeling.features.feature_set import heard
from modeling.features.spectra import mel_edges
from modeling.features.timbre import NAMES, PATTERN_BANDS
from tests.support import music
from tests.support.music import family
from tests.support.sounds import RATE, tone, voice_like, write_sound

named = partial(music.named, features=TIMBRE)


@pytest.mark.parametrize("rate", [8_000, 44_100, 48_000])
def test_a_tone_has_its_level_its_crossings_and_its_band(rate):
    hertz = mel_edges(PATTERN_BANDS)[12]
    features = named(tone(hertz, seconds=3, level=0.2, rate=rate), rate)

    assert features["tfd.mean_rms.mean"] == pytest.approx(0.2 / np.sqrt(2), rel=0.005)
    assert features["tfd.mean_zcr.mean"] == pytest.approx(2 * hertz / RATE, rel=0.005)
    assert features["tfd.var_rms.mean"] < 1e-6
    assert max((n for n in NAMES if n.startswith("msp")), key=features.get).startswith(
        "msp.band_12"
    )


def test_white_noise_crosses_zero_at_every_other_sample():
    noise = np.random.default_rng(0).normal(0, 0.1, 3 * RATE)
    assert named(noise)["tfd.mean_zcr.mean"] == pytest.approx(0.5, abs=0.005)


def test_gain_moves_the_levels_and_leaves_the_spectrums_shape():
    wave = voice_like(seconds=3, hiss=0.1)
    quiet, loud = named(wave), named(10 * wave)

    assert family(loud, "msp") - family(quiet, "msp") == pytest.approx(20, abs=0.01)
    assert family(loud, "mfcc") == pytest.approx(family(quiet, "mfcc"), rel=0.01, abs=0.01)


def test_the_end_of_an_ad_counts_as_much_as_its_start():
    wave = np.concatenate([tone(seconds=4, level=0.01), tone(seconds=0.6, level=0.5)])
    forwards, backwards = (named(w)["tfd.mean_rms.mean"] for w in (wave, wave[::-1]))
    assert forwards == pytest.approx(backwards, rel=0.1)


def test_matched_features_do_not_depend_on_the_files_level(tmp_path):
    wave = voice_like(seconds=2, hiss=0.2)
    paths = [write_sound(tmp_path / f"{gain}.flac", gain * wave) for gain in (1, 3)]
    quiet, loud = (TIMBRE.describe(heard(path, matched=True))[0] for path in paths)
    assert loud == pytest.approx(quiet, rel=0.01)
    assert TIMBRE.describe(heard(paths[1], matched=False))[0] > 2 * loud


def test_a_band_is_put_in_a_producers_words():
    assert TIMBRE.aspect("msp.band_26.rank_01").in_words(-1) == "a quieter background in the treble"
    assert TIMBRE.aspect("msp.band_01.rank_10").in_words(+1) == "stronger peaks in the bass"
