import librosa
import numpy as np
import pytest

from modeling.features.constant_q import FRAMES_PER_SECOND, HERTZ, SPECTROGRAM
from studies.media.sound import Sound
from tests.support.sounds import RATE, tone, voice_like


def spectrogram(wave, rate=RATE):
    return SPECTROGRAM.describe(Sound(wave[None].astype("f"), rate))


@pytest.mark.parametrize(("note", "rate"), [(0, RATE), (45, 8_000), (88, RATE), (99, 48_000)])
def test_a_tone_lights_its_own_note(note, rate):
    levels = spectrogram(tone(HERTZ[note], seconds=2, rate=rate), rate)
    assert levels.shape == (int(2 * FRAMES_PER_SECOND) + 1, 100)
    assert levels[len(levels) // 2].argmax() == note


def test_a_click_is_in_the_same_frame_in_every_octave():
    wave = np.zeros(2 * RATE)
    wave[round(40 / FRAMES_PER_SECOND * RATE)] = 1
    assert set(spectrogram(wave).argmax(axis=0)) == {40}


@pytest.mark.parametrize("samples", [13_230, 14_335, 14_336, 14_337])
def test_silence_of_any_length_is_finite(samples):
    assert np.isfinite(spectrogram(np.zeros(samples))).all()


def test_it_agrees_with_librosa():
    wave = voice_like(seconds=3, hiss=0.2).astype("f")
    theirs = np.abs(librosa.cqt(wave, sr=RATE, hop_length=1024, n_bins=100, sparsity=0)).T
    ours = 10 ** (spectrogram(wave) / 2)

    errors = np.linalg.norm(ours - theirs, axis=0) / np.linalg.norm(theirs, axis=0)
    # librosa rounds its windows to whole samples, and the shortest has only 77.
    assert errors.max() < 0.05
