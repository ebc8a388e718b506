import librosa
import numpy as np
import pytest

from modeling.features import harmony
from tests.support.music import family, named, played
from tests.support.sounds import RATE, tone

MAJOR = [(0, 4, 7), (0, 5, 9), (-1, 2, 7), (0, 4, 7)]  # I IV V I
MINOR = [(0, 3, 7), (0, 5, 8), (-1, 2, 7), (0, 3, 7)]  # i iv V i


@pytest.mark.parametrize("shift", [-9, 0, 1, 6])
@pytest.mark.parametrize(("cadence", "mode"), [(MAJOR, 1), (MINOR, 0)])
def test_a_cadence_and_its_first_chord_have_their_mode(cadence, mode, shift):
    assert named(played(*cadence, shift=shift))["mode.major"] == mode
    assert named(played(cadence[0], shift=shift))["mode.major"] == mode


@pytest.mark.parametrize("prefix", ["sihpcp.", "sich.", "sichc.", "sikc."])
def test_a_change_of_key_changes_nothing_but_a_change_of_mode_does(prefix):
    home, minor = (family(named(played(*cadence)), prefix) for cadence in (MAJOR, MINOR))
    for shift in (-5, 2, 7):
        moved = family(named(played(*MAJOR, shift=shift)), prefix)
        assert moved == pytest.approx(home, rel=0.02, abs=0.02)
    assert np.abs(minor - home).max() > 0.2


@pytest.mark.parametrize("hertz", [110, 440, 1760])
def test_an_a_is_the_first_pitch_class_in_every_octave(hertz):
    assert set(harmony.pitch_classes(tone(hertz)).argmax(axis=1)) == {0}


def test_pitch_classes_agree_with_librosas_chroma():
    wave = played(*MINOR)
    ours = np.roll(harmony.pitch_classes(wave).mean(axis=0), -3)  # from C, as librosa counts
    theirs = librosa.feature.chroma_cqt(y=wave, sr=RATE, norm=None, tuning=0).mean(axis=1)
    assert np.corrcoef(ours, theirs)[0, 1] > 0.98


def test_pauses_count_as_no_chord():
    wave = played(MAJOR[0])
    paused = named(np.pad(wave, 3 * RATE))
    assert family(paused, "sich.") == pytest.approx(family(named(wave), "sich."), abs=0.01)


def test_silence_is_neither_major_nor_minor():
    assert named(np.zeros(RATE))["mode.major"] == 0.5
