from collections import Counter

import numpy as np
import pytest

from benchmarks import librosa_acoustic
from modeling.features.acoustic import ACOUSTIC, TIMBRE
from modeling.features.feature_set import MIN_SECONDS, heard
from studies.media.limits import MediaError
from studies.media.sound import Sound
from tests.support.music import family, named, struck
from tests.support.sounds import RATE, tone, voice_like, write_sound, write_video

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TABLE_2 = {
    **{"tfd": 10, "mfcc": 460, "dmfcc": 460, "msp": 320},
    **{"tempo": 2, "tg_lin": 500, "tgr": 39, "bpdist": 108, "mellin": 512},
    **{"sihpcp": 9, "mode": 1, "sich": 18, "sichc": 18, "sikc": 18},
}


def test_the_families_have_the_sizes_of_the_papers_table():
    assert Counter(name.partition(".")[0] for name in named(voice_like())) == TABLE_2


def test_it_begins_with_the_timbre_set():
    wave = voice_like(seconds=2, hiss=0.1)
    assert named(wave).items() > named(wave, features=TIMBRE).items()


def test_every_feature_has_words_for_a_producer():
    assert ACOUSTIC.aspect("tempo.primary").in_words(+1) == "a faster pulse"
    assert ACOUSTIC.aspect("mode.major").in_words(-1) == "a minor key more often"
    assert ACOUSTIC.aspect("bpdist.b.step_35").name == "Attacks on the beat in the bass"
    assert ACOUSTIC.aspect("bpdist.h.step_18").name == "Attacks between beats in the highs"
    assert all(ACOUSTIC.aspect(name).name for name in ACOUSTIC.names)


def distances_from_librosa(ours, theirs):
    """For each family, relative to its size."""
    errors, sizes = (dict(zip(ACOUSTIC.names, v, strict=True)) for v in (ours - theirs, theirs))
    return {
        name: np.linalg.norm(family(errors, f"{name}."))
        / (np.linalg.norm(family(sizes, f"{name}.")) or 1)
        for name in TABLE_2
    }


def test_every_family_agrees_with_librosa():
    drums = struck(104, (1, 0.2))
    wave = (drums + voice_like(seconds=len(drums) / RATE, hiss=0.05) / 4).astype("f")
    ours, theirs = ACOUSTIC.describe(Sound(wave[None], RATE)), librosa_acoustic.acoustic(wave)
    distances = distances_from_librosa(ours, theirs)

    # librosa smooths the accents again before it places beats, and has its own grid of lags.
    assert distances.pop("bpdist") < 0.1
    assert distances.pop("mellin") < 0.01
    assert max(distances.values()) < 1e-3


def test_every_timbre_value_agrees_with_librosa():
    wave = voice_like(seconds=5.3, hiss=0.05).astype("f")
    ours = TIMBRE.describe(Sound(wave[None], RATE))
    theirs = librosa_acoustic.acoustic(wave)[: len(ours)]
    # Where a covariance of decibels nearly cancels, each processor rounds it in its own way.
    rounding = [1e-4 if "mfcc" in name else 1e-9 for name in TIMBRE.names]
    agree = np.isclose(ours, theirs, rtol=2e-3, atol=rounding)
    assert np.compress(~agree, TIMBRE.names).tolist() == []


def test_a_real_mp3_agrees_with_librosa(shared_data):
    path = shared_data / "ads-audio/uk_tamar-security.mp3"
    ours = ACOUSTIC.describe(heard(path, matched=False))
    distances = distances_from_librosa(ours, librosa_acoustic.acoustic_of_file(path))
    del distances["bpdist"]  # speech has no beat for two trackers to agree on
    assert max(distances.values()) < 0.01


@pytest.mark.parametrize("rate", [8_000, RATE, 48_000])
@pytest.mark.parametrize("seconds", [MIN_SECONDS, 0.38, 3])
def test_any_stretch_of_an_ad_gives_finite_values(seconds, rate):
    silence = np.zeros(round(seconds * rate))
    click = np.where(np.arange(len(silence)) == len(silence) // 2, 1, 0)
    noise = np.random.default_rng(0).uniform(-1, 1, len(silence))
    for wave in (silence, silence + 1, click, noise, 1e-30 * noise):
        assert np.isfinite(list(named(wave, rate).values())).all()


@pytest.mark.parametrize(
    ("name", "samples", "rate"),
    [
        ("telephone.wav", tone(rate=8_000), 8_000),
        ("surround.flac", np.tile(voice_like(), (6, 1)), RATE),
        ("studio.flac", tone(rate=96_000), 96_000),
        ("blip.wav", tone(seconds=0.3), RATE),
        ("mostly-silent.wav", np.pad(tone(seconds=0.1), 2 * RATE), RATE),
        ("out-of-phase.wav", np.array([tone(), -tone()]), RATE),
        ("offset.wav", np.full(RATE, 0.3), RATE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("matched", [False, True])
def test_awkward_files_give_finite_values(tmp_path, name, samples, rate, matched):
    values = ACOUSTIC.describe(heard(write_sound(tmp_path / name, samples, rate), matched=matched))
    assert values.shape == (len(ACOUSTIC.names),)
    assert np.isfinite(values).all()
    assert values[ACOUSTIC.names.index("tfd.mean_rms.mean")] > 0


def test_files_with_nothing_to_describe_are_refused_with_the_cause(tmp_path):
    causes = {
        write_sound(tmp_path / "silent.wav", np.zeros(RATE)): "silent",
        write_sound(tmp_path / "click.wav", tone(seconds=0.05)): "too short",
        write_video(tmp_path / "mute.mp4", sound=False): "no sound",
    }
    for path, cause in causes.items():
        with pytest.raises(MediaError, match=cause):
            heard(path, matched=True)
