import librosa
import numpy as np
import pytest

from modeling.features.beats import beat_frames
from tests.support.music import family, named, struck
from tests.support.sounds import RATE


@pytest.mark.parametrize("bpm", [64, 77, 100, 120, 143.5, 160])
def test_a_click_track_has_its_tempo(bpm):
    features = named(struck(bpm, beats=16))
    assert features["tempo.primary"] == pytest.approx(bpm, abs=0.2)
    assert features["tempo.secondary"] == pytest.approx(bpm / 2, abs=0.2)


def test_a_very_fast_pulse_is_counted_in_twos():
    assert family(named(struck(200)), "tempo.") == pytest.approx([100, 200], abs=0.3)


def test_the_tempogram_peaks_at_the_tempo_and_its_fractions():
    features = named(struck(120))
    assert max((name for name in features if "bpm" in name), key=features.get) == "tg_lin.bpm_120"
    assert features["tg_lin.bpm_060"] > 0.8
    assert features["tg_lin.bpm_090"] < 0


@pytest.mark.parametrize("bpm", [100, 125])
def test_ratios_tell_duplets_from_triplets_at_any_tempo(bpm):
    duplets, triplets = named(struck(bpm, (1, 0.05))), named(struck(bpm, (1, 0.05, 0.05)))
    assert duplets["tgr.h.ratio_2_1"] > 0.5 > 0 > duplets["tgr.h.ratio_3_1"]
    assert triplets["tgr.h.ratio_3_1"] > 0.5 > 0 > triplets["tgr.h.ratio_2_1"]


def test_the_beat_profile_finds_the_off_beat_in_its_own_band():
    drums = struck(110, (1, 0, 0, 0)) + struck(110, (0, 0, 0, 1), hertz=80)
    features = named(drums + np.random.default_rng(1).normal(0, 0.002, len(drums)))
    assert family(features, "bpdist.h.").argmax() == 0
    assert family(features, "bpdist.b.").argmax() == pytest.approx(27, abs=1)


def test_the_scale_transform_follows_the_pattern_and_not_the_tempo():
    gallop, waltz = (1, 0, 1, 1), (1, 0, 1)
    slow, fast, other = (
        named(struck(bpm, pattern)) for bpm, pattern in [(80, gallop), (110, gallop), (80, waltz)]
    )

    def distance(a, b, prefix):
        return np.linalg.norm(family(a, prefix) - family(b, prefix))

    assert distance(slow, fast, "mellin") < distance(slow, other, "mellin") / 2
    assert distance(slow, fast, "tg_lin") > distance(slow, other, "tg_lin")


def test_vibrato_is_no_accent_but_a_change_of_note_is():
    wobble = np.sin(2 * np.pi * 2 * np.arange(4 * RATE) / RATE)
    vibrato, trill = (
        family(named(np.sin(2 * np.pi * np.cumsum(800 + 100 * swing) / RATE)), "bpdist.t.")
        for swing in (wobble, np.sign(wobble))
    )
    assert vibrato.max() < trill.max() / 10


def test_silence_has_no_rhythm():
    features = named(np.zeros(3 * RATE))
    assert not family(features, ("tempo", "tg_lin", "tgr", "bpdist", "mellin")).any()


def test_beats_follow_a_drifting_pulse_through_a_gap_as_librosas_do():
    beats = np.cumsum(np.linspace(80, 92, 30)).round().astype(int)
    accent = np.random.default_rng(0).uniform(0, 0.01, beats[-1] + 20)
    accent[np.delete(beats, [12, 13])] = 1

    ours = beat_frames(accent, 86)
    _, theirs = librosa.beat.beat_track(
        onset_envelope=accent, sr=86, hop_length=1, bpm=60, trim=False
    )
    assert ours == pytest.approx(beats, abs=2)
    assert ours == pytest.approx(theirs[theirs > 0], abs=2)  # it adds one in the lead-in
