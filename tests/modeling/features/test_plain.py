"""The plain features, on sounds whose answers are known."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import signal

from modeling.demo.audience import ADS, MANIFEST
from modeling.features.empathy import HYBRID, MFCC, RGB
from modeling.features.feature_set import heard
from modeling.features.plain import PLAIN, where_meaningful
from modeling.features.plain_words import MEASURES
from studies.media.limits import MediaError
from studies.media.loudness import loudness
from studies.media.sound import Sound
from tests.support.sounds import RATE, tone, write_sound

pytestmark = pytest.mark.filterwarnings("error")
SETS = pytest.mark.parametrize("features", [PLAIN, MFCC, RGB, HYBRID], ids=lambda each: each.name)


def sound_of(*channels, rate=RATE):
    return Sound(np.array(channels, np.float32), rate)


def measured(*channels):
    return dict(zip(PLAIN.names, PLAIN.describe(sound_of(*channels)).tolist(), strict=True))


def talk(seconds=4, pace=4, hertz=140, swing=3):
    """A buzz in even syllables, whose pitch sweeps `swing` semitones up and down."""
    time = np.arange(round(seconds * RATE)) / RATE
    pitch = hertz * 2 ** (swing * signal.sawtooth(2 * np.pi * 2.3 * time, 0.5) / 12)
    buzz = signal.sawtooth(2 * np.pi * np.cumsum(pitch) / RATE)
    wave = signal.sosfilt(signal.butter(2, [200, 2500], "bandpass", fs=RATE, output="sos"), buzz)
    wave *= np.sin(np.pi * pace * time) ** 2
    return 0.05 * wave / wave.std()


def chord(seconds=4, decibels=0):
    """As strong as `talk`, but for `decibels`."""
    wave = sum(tone(hertz, seconds) for hertz in (262, 330, 392, 784))
    return 0.05 * 10 ** (decibels / 20) * wave / wave.std()


def noise(seconds=4, level=0.05):
    return level * np.random.default_rng(0).standard_normal(round(seconds * RATE))


def hush(seconds):
    return np.zeros(round(seconds * RATE))


def test_a_tone_reads_as_on_a_loudness_meter():
    found = measured(tone(1000, 3, level=0.1))
    assert found["level.loudness"] == pytest.approx(-20, abs=0.1)
    for name in "level.range", "level.peaks", "level.loudest_moment":
        assert found[name] == pytest.approx(0, abs=0.1)


def test_a_step_in_level_is_the_range_and_a_gap_is_not():
    stepped = np.concatenate([tone(1000, 5, 0.02), hush(1), tone(1000, 5, 0.08)])
    assert measured(stepped)["level.range"] == pytest.approx(12, abs=0.1)


def test_a_crash_is_the_loudest_moment():
    steady = tone(1000, 10, 0.05)
    wave = np.concatenate([steady, tone(1000, 0.6, 0.2), steady])
    expected = 20 * np.log10(0.2) - loudness(sound_of(wave))
    assert measured(wave)["level.loudest_moment"] == pytest.approx(expected, abs=0.1)


def test_only_the_loudness_follows_the_gain():
    wave = talk() + chord(decibels=-15) + noise(level=0.002)
    loud, quiet = measured(wave), measured(wave / 10)
    assert loud.pop("level.loudness") - quiet.pop("level.loudness") == pytest.approx(20, abs=0.11)
    assert quiet == pytest.approx(loud, abs=0.02)


@pytest.mark.parametrize("pace", [2.5, 4, 7])
@pytest.mark.parametrize("music", [-90, -12])
def test_the_pace_is_the_syllables_a_second(pace, music):
    found = measured(talk(6, pace) + chord(6, music))
    assert found["speech.pace"] == pytest.approx(pace, rel=0.06)


def test_pauses_are_counted_and_timed_but_not_the_silence_at_the_ends():
    phrase, pause = talk(2), hush(1.5)
    found = measured(np.concatenate([hush(3), phrase, pause, phrase, pause, phrase, hush(3)]))
    assert found["speech.pauses"] == pytest.approx(2 * 60 / 15, rel=0.01)
    assert found["speech.pause_length"] == pytest.approx(1.5, abs=0.1)
    assert found["speech.share"] == pytest.approx(100 * 6 / 15, abs=3)
    assert found["speech.pace"] == pytest.approx(4, rel=0.06)


@pytest.mark.parametrize(("hertz", "swing"), [(90, 2), (140, 4), (260, 1.5)])
def test_the_pitch_is_the_voices_and_not_the_musics(hertz, swing):
    found = measured(talk(6, hertz=hertz, swing=swing) + chord(6, -12))
    assert found["pitch.height"] == pytest.approx(hertz, rel=0.04)
    # Half of an even sweep is within half its swing.
    assert found["pitch.variation"] == pytest.approx(1.4826 * swing / 2, rel=0.2)


def test_two_voices_of_different_heights_are_not_one_lively_voice():
    low, high = talk(hertz=110, swing=1.5), talk(hertz=220, swing=1.5)
    together = measured(np.concatenate([low, high]))["pitch.variation"]
    assert together == pytest.approx(measured(low)["pitch.variation"], rel=0.3)


@pytest.mark.parametrize("decibels", [-15, -8])
def test_music_is_told_from_noise_under_the_voice(decibels):
    with_music = measured(talk() + chord(decibels=decibels))
    # The measure hears 4 kHz of the noise's 22.
    hiss = noise(level=0.05 * 10 ** (decibels / 20) * np.sqrt(22_050 / 4000))
    with_noise = measured(talk() + hiss)
    assert with_music["background.music"] == pytest.approx(decibels, abs=3.5)
    assert with_noise["background.noise"] == pytest.approx(decibels, abs=3.5)
    assert with_noise["background.music"] < decibels - 5
    assert with_music["background.noise"] < decibels - 5


def test_a_tune_or_a_noise_has_no_voice_to_measure():
    tune = np.concatenate([tone(220 * 2 ** (step / 12), 0.2) for step in [0, 4, 7, 5, 2] * 4])
    rows = PLAIN.stacked([PLAIN.describe(sound_of(each)) for each in (tune, noise(), talk())])
    of_a_voice = [each.needs_voice for each in MEASURES.values()]
    blanks = np.isnan(where_meaningful(rows)).tolist()
    assert blanks == [of_a_voice, of_a_voice, [False] * len(MEASURES)]


def test_each_band_has_its_share_of_the_power():
    levels = {60: 0.1, 500: 0.2, 3000: 0.05, 8000: 0.01}
    found = measured(sum(tone(hertz, 2, level) for hertz, level in levels.items()))
    whole = sum(level**2 for level in levels.values())
    for name, hertz in {"tone.bass": 60, "tone.presence": 3000, "tone.treble": 8000}.items():
        assert found[name] == pytest.approx(10 * np.log10(levels[hertz] ** 2 / whole), abs=0.1)
    assert found["tone.unevenness"] < 0.01


def test_bass_and_treble_that_come_and_go_are_uneven():
    edges = tone(60, 4, 0.01) + tone(8000, 4, 0.01)
    edges[2 * RATE :] /= 10 ** (6 / 20)
    assert measured(tone(500, 4, 0.5) + edges)["tone.unevenness"] == pytest.approx(3, abs=0.2)


def test_the_width_is_the_side_over_the_middle():
    middle, side = tone(440), tone(700, level=0.03)
    assert measured(middle + side, middle - side)["tone.width"] == pytest.approx(30, abs=0.1)
    assert measured(middle)["tone.width"] == measured(middle, -middle)["tone.width"] == 0


def test_clipping_is_found_at_any_level_and_through_a_codec(tmp_path):
    clipped = 0.1 * tone(200, level=3).clip(-1, 1)
    coded = heard(write_sound(tmp_path / "clipped.m4a", clipped, codec="aac"), matched=False)
    expected = 100 * (1 - np.arcsin(0.7 / 3) / (np.pi / 2))
    assert measured(clipped)["fault.clipping"] == pytest.approx(expected, abs=1)
    assert measured(*coded.samples)["fault.clipping"] == pytest.approx(expected, abs=6)
    for clean in tone(200, level=1), talk(), noise(), chord():
        assert measured(clean)["fault.clipping"] <= 0.1


def test_the_faults_planted_in_the_demos_ads_are_heard():
    ads = pd.read_csv(MANIFEST)
    rows = [PLAIN.describe(heard(ADS / file, matched=True)) for file in ads["file"]]
    found = pd.DataFrame(rows, ads.index, PLAIN.names)
    assert found["speech.pace"].corr(ads["haste"]) > 0.5
    assert found["background.music"].corr(ads["music"]) > 0.9
    assert found["background.noise"].corr(ads["murk"]) > 0.7
    assert found["level.loudness"].eq(-23).all()


@SETS
@pytest.mark.parametrize("rate", [8000, 48_000])
@pytest.mark.parametrize("seconds", [0.3, 0.51, 3])
def test_any_stretch_has_finite_values(features, rate, seconds):
    length = round(seconds * rate)
    click, hiss = np.eye(1, length, length - 1)[0], noise()[:length]
    for wave in 0 * hiss, hiss, 1e-22 * hiss, 1e3 * hiss, click, np.ones(length), talk()[:length]:
        for channels in [wave], [wave, 0 * wave]:
            values = features.describe(sound_of(*channels, rate=rate))
            assert values.shape == (len(features.names),)
            assert np.isfinite(values).all()


@SETS
def test_surround_and_telephone_files_are_described(features, tmp_path):
    surround = np.zeros((6, 4 * RATE))
    surround[2] = talk()
    write_sound(tmp_path / "surround.wav", surround)
    write_sound(tmp_path / "phone.wav", signal.resample_poly(talk(), 8000, RATE), rate=8000)
    for file in tmp_path.glob("*.wav"):
        values = features.describe(heard(file, matched=True))
        assert np.isfinite(values).all()
        if features is PLAIN:
            assert values[PLAIN.names.index("speech.pace")] == pytest.approx(4, rel=0.06)


@pytest.mark.parametrize(("wave", "why"), [(hush(1), "silent"), (tone(seconds=0.1), "too short")])
def test_a_file_with_nothing_to_describe_is_refused(wave, why, tmp_path):
    with pytest.raises(MediaError, match=why):
        heard(write_sound(tmp_path / "ad.wav", wave), matched=False)


def test_the_words_load_without_numpy():
    code = "import sys, modeling.features.plain_words; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
