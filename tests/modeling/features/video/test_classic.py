import numpy as np
import pytest
from django.core.management import CommandError

from modeling.features.feature_set import Recording
from modeling.features.fingerprint import FINGERPRINT
from modeling.features.video.climaxes import climaxes
from modeling.features.video.footage import MOST_KEY_FRAMES, watch
from modeling.features.video.whole import VIDEO
from modeling.similarity.measures.copies import LandmarkIndex
from tests.support.sounds import RATE, tone, voice_like, write_sound
from tests.support.videos import FPS, HEIGHT, WIDTH, blank, scene, write_frames


@pytest.fixture
def measure(adjury, tmp_path):
    def measured(frames, sound=None, *options, **how):
        path = write_frames(tmp_path / "ad.mp4", frames, sound, **how)
        return adjury("features", path, "--set=video-classic", *options)["ads"][0]["features"]

    return measured


def family(features, name):
    return [value for key, value in features.items() if key.startswith(f"{name}.")]


def test_colours_are_the_mean_and_the_median_of_all_pixels(measure):
    features = measure(blank(30, (200, 40, 80)) + blank(10, (0, 240, 160)))
    assert family(features, "mean_colour") == pytest.approx([150, 90, 100], abs=4)
    assert family(features, "median_colour") == pytest.approx([200, 40, 80], abs=4)
    assert features["duration.seconds"] == pytest.approx(40 / FPS)
    assert features["shots"] == 1


def test_the_middle_is_a_share_of_the_width_and_of_the_height(measure):
    [frame] = blank(1)
    frame[50:94, 90:166] = 255  # 30% each way
    features = measure([frame] * 5)
    intensities = [
        features[f"{of}.intensity"] for of in ("middle_30", "middle_60", "whole_picture")
    ]
    assert intensities == pytest.approx([255, 255 / 4, 255 * 0.09], abs=3)


def test_flow_is_a_pans_speed_in_the_bins_that_it_fills(measure):
    features = measure(scene(1, 90, speed=[0] * 60 + [3] * 30))
    assert features["motion.mean"] == pytest.approx(3 * FPS / WIDTH / 3, rel=0.1)
    assert family(features, "flow") == pytest.approx([0] * 20 + [0.1] * 10, abs=0.01)
    assert features["flow_entropy.bits"] == pytest.approx(np.log2(10), abs=0.1)


def test_a_cut_is_no_motion(measure):
    assert measure(scene(1, 20) + scene(2, 20))["motion.mean"] < 0.002


def test_loudness_is_the_files_or_the_matched_level_and_silence_has_the_floor(measure):
    sound = tone(1000, seconds=2, level=0.1)
    assert measure(blank(50), sound)["loudness.lufs"] == pytest.approx(-20, abs=0.3)
    assert measure(blank(50), sound, "--matched")["loudness.lufs"] == -23
    for silence in (None, 0 * sound):
        assert measure(blank(50), silence, "--matched")["loudness.lufs"] == -70


def test_climaxes_are_where_sound_motion_or_cutting_peak(tmp_path):
    sound = tone(seconds=20, level=0.03)
    steady = write_frames(tmp_path / "steady.mp4", scene(1, 500, speed=1), sound)
    sound[3 * RATE : 5 * RATE] *= 5
    frames = scene(1, 375, speed=[0] * 225 + [4] * 50 + [0] * 100)
    frames += [frame for seed in range(2, 7) for frame in scene(seed, 10)] + scene(7, 75)
    eventful = write_frames(tmp_path / "eventful.mp4", frames, sound)

    assert climaxes(watch(steady)) == []
    assert climaxes(watch(eventful)) == pytest.approx([4, 10, 16], abs=0.3)


@pytest.mark.parametrize("frames", [1, 50])
def test_the_last_picture_stays_for_as_long_as_the_sound_goes_on(tmp_path, frames):
    sound = tone(seconds=10, level=0.03)
    sound[6 * RATE : 8 * RATE] *= 5
    footage = watch(write_frames(tmp_path / "ad.mp4", scene(1, frames), sound))
    assert footage.duration == pytest.approx(10, abs=0.1)
    assert climaxes(footage) == [pytest.approx(7, abs=0.3)]


@pytest.mark.parametrize("turned", [90, 180, 270])
def test_a_rotated_video_is_measured_the_way_up_that_it_plays(tmp_path, turned):
    frames = scene(1, 20, speed=2)
    footage = watch(write_frames(tmp_path / "ad.mp4", frames, turned=turned))
    [key_frame] = footage.key_frames.pictures()
    assert key_frame.shape == (HEIGHT, WIDTH, 3)
    assert (
        np.abs(key_frame[..., ::-1] - frames[min(footage.key_frames.jpegs)].astype(int)).mean() < 8
    )


@pytest.mark.parametrize(("count", "shape"), [(1, (144, 256)), (9, (16, 16)), (9, (8, 1024))])
def test_one_frame_a_tiny_picture_and_a_banner_are_measured(measure, count, shape):
    frames = np.random.default_rng(0).integers(0, 255, (count, *shape, 3), np.uint8)
    assert np.isfinite(list(measure(list(frames)).values())).all()


def test_a_long_video_keeps_few_key_frames_from_all_along_it(tmp_path):
    footage = watch(write_frames(tmp_path / "ad.mp4", blank(2), times=[0, 130]))
    seconds = np.array(list(footage.key_frames.jpegs)) / footage.rate
    assert MOST_KEY_FRAMES / 2 <= len(seconds) <= MOST_KEY_FRAMES
    assert np.diff([0, *seconds, 130]).max() < 130 / (MOST_KEY_FRAMES / 2)
    assert np.ptp(np.diff(seconds)) < 1e-6


def test_a_silent_videos_copies_are_known_by_their_picture(tmp_path):
    ad, other = (scene(seed, 30, speed=2) + scene(seed + 1, 30) for seed in (1, 3))
    files = [
        write_frames(tmp_path / "ad.mp4", ad),
        write_frames(tmp_path / "copy.mp4", [f[::2, ::2] for f in ad], np.zeros(RATE), crf=35),
        write_frames(tmp_path / "other.mp4", other),
    ]
    prints = [FINGERPRINT.describe(FINGERPRINT.read(Recording(file), False)) for file in files]
    index = LandmarkIndex(dict(enumerate(prints)))
    assert [sorted(index.copies_of(each)) for each in prints] == [[0, 1], [0, 1], [2]]


@pytest.mark.parametrize("name", ["plain", "acoustic", "empathy-hybrid"])
def test_a_videos_sound_track_gets_the_features_of_that_sound_alone(adjury, tmp_path, name):
    sound = voice_like(seconds=2)
    files = (
        write_frames(tmp_path / "tv.mp4", blank(50), sound),
        write_sound(tmp_path / "r.m4a", sound),
    )
    tv, radio = adjury("features", *files, f"--set={name}")["ads"]
    assert tv["features"] == pytest.approx(radio["features"])


def test_a_sound_file_is_refused_as_no_video(adjury, tmp_path):
    with pytest.raises(CommandError, match=r"radio.wav: It is not a video"):
        adjury("features", write_sound(tmp_path / "radio.wav"), "--set=video-classic")


def test_every_feature_has_a_family_and_words():
    assert [name for name in VIDEO.names if "." not in name] == ["shots"]
    assert all(VIDEO.aspect(name).name for name in VIDEO.names)
    assert VIDEO.aspect("flow.bin_21").more == "more of their motion in the closing third"
