"""The empathy sets, on known signals and against librosa. test_plain.py has the awkward sounds."""

import librosa
import numpy as np
import pytest

from modeling.features.empathy import HYBRID, MFCC, RGB
from studies.media.sound import Sound
from tests.support.sounds import RATE, tone, voice_like


def described(features, wave):
    values = features.describe(Sound(wave[None].astype(np.float32), RATE))
    return dict(zip(features.names, values.tolist(), strict=True))


def librosa_power(wave):
    window = np.hamming(512)
    spectrum = librosa.stft(wave, n_fft=512, hop_length=256, window=window, center=False)
    return np.abs(spectrum) ** 2 * 2 / (512 * window @ window)


def test_the_mfccs_are_librosas():
    wave = voice_like(hiss=0.2)
    power = librosa_power(librosa.effects.preemphasis(wave, coef=0.97)[1:])
    mel = librosa.feature.melspectrogram(S=power, sr=RATE, n_mels=40, htk=True, norm=None)
    expected = librosa.feature.mfcc(S=10 * np.log10(mel), n_mfcc=13)[1:].mean(axis=1)
    assert list(described(MFCC, wave).values()) == pytest.approx(expected, abs=1e-3)


def test_the_mfccs_hear_the_tilt_and_not_the_gain():
    dark, bright = voice_like(hiss=0.05), voice_like(hiss=1)
    assert described(MFCC, 4 * dark) == pytest.approx(described(MFCC, dark), abs=0.01)
    first = MFCC.names[0]
    difference = described(MFCC, dark)[first] - described(MFCC, bright)[first]
    assert MFCC.aspect(first).in_words(difference) == "a darker sound"


def test_the_colours_are_those_of_librosas_spectrogram_in_jet():
    wave = voice_like(hiss=0.02) * 10
    heights = (10 * np.log10(librosa_power(wave)) + 120) / 100
    stops = [0, 1 / 8, 3 / 8, 5 / 8, 7 / 8, 1]
    jet = {
        "red": [0, 0, 0, 1, 1, 0.5],
        "green": [0, 0, 1, 1, 0, 0],
        "blue": [0.5, 1, 1, 0, 0, 0],
    }
    bands = np.digitize(librosa.fft_frequencies(sr=RATE, n_fft=512), [7500, 15_000])
    expected = {
        f"rgb.{band}.{colour}": 255 * np.interp(heights[bands == number], stops, values).mean()
        for number, band in enumerate(["low", "middle", "high"])
        for colour, values in jet.items()
    }
    assert described(RGB, wave) == pytest.approx(expected, abs=0.01)


def test_silence_is_dark_blue_and_a_roar_is_dark_red():
    roar = 100 * np.random.default_rng(0).standard_normal(RATE)
    assert list(described(RGB, 0 * roar).values()) == [0, 0, 127.5] * 3
    assert list(described(RGB, roar).values()) == pytest.approx([127.5, 0, 0] * 3, abs=0.1)


@pytest.mark.parametrize(("band", "hertz"), [("low", 3000), ("middle", 10_000), ("high", 18_000)])
def test_a_tones_power_is_in_its_band_after_pre_emphasis(band, hertz):
    gain = abs(1 - 0.97 * np.exp(2j * np.pi * hertz / RATE))
    expected = 10 * np.log10((0.1 * gain) ** 2 / 2)
    steady = described(HYBRID, tone(hertz))
    assert steady.pop(f"power.{band}.mean") == pytest.approx(expected, abs=0.01)
    assert max(steady.values()) < expected - 30

    # On for half of the time, its mean and its deviation are both half of its power.
    halved = described(HYBRID, np.concatenate([tone(hertz), np.zeros(RATE)]))
    for summary in "mean", "deviation":
        assert halved[f"power.{band}.{summary}"] == pytest.approx(expected - 3.01, abs=0.05)


@pytest.mark.parametrize("features", [MFCC, RGB, HYBRID], ids=lambda each: each.name)
def test_each_value_has_words_of_its_own(features):
    assert len({features.aspect(name).name for name in features.names}) == len(features.names)
