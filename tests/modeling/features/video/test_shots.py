import numpy as np
import pytest

from modeling.features.video.footage import watch
from tests.support.videos import FPS, blank, dissolve, scene, write_frames

# Model-labelled.
TWIX_CUTS = [16, 75, 125, 200, 283, 334, 363, 421, 517]


@pytest.fixture
def boundaries(tmp_path):
    return lambda frames, **how: watch(write_frames(tmp_path / "ad.mp4", frames, **how)).boundaries


def test_cuts_are_found_to_the_frame_even_in_fast_pans_and_brief_shots(boundaries):
    shots = [scene(1, 20), scene(2, 30, speed=8), scene(3, 6, speed=3), scene(4, 25, speed=12)]
    assert boundaries([frame for shot in shots for frame in shot]) == [20, 50, 56]


def test_a_flash_a_change_of_light_and_a_whip_pan_are_no_cuts(boundaries):
    frames = scene(1, 100, speed=[1] * 70 + [30] * 10 + [1] * 20)
    frames[10:12] = blank(2, 255)
    light = np.interp(range(100), [25, 40], [1, 0.5])
    assert (
        boundaries([(f * dim).astype(np.uint8) for f, dim in zip(frames, light, strict=True)]) == []
    )


def test_frantic_animation_at_half_the_frame_rate_makes_no_cuts(boundaries):
    jerky = [frame for frame in scene(1, 15, speed=80) for _ in range(2)]
    assert boundaries(jerky) == []


@pytest.mark.parametrize("length", [8, 24])
def test_a_dissolve_is_one_boundary_at_its_middle(boundaries, length):
    old, new = scene(1, 40 + length), scene(2, 40 + length)
    frames = old[:40] + dissolve(old[40:], new[:length]) + new[length:]
    assert boundaries(frames) == [pytest.approx(40 + length / 2, abs=2)]


def test_a_fade_through_black_is_one_boundary_and_those_at_the_ends_are_none(boundaries):
    def faded(shot):
        return dissolve(blank(10), shot[:10]) + shot[10:-10] + dissolve(shot[-10:], blank(10))

    frames = faded(scene(1, 60)) + blank(4) + faded(scene(2, 60))
    assert boundaries(frames) == [pytest.approx(62, abs=3)]


def test_a_cut_keeps_its_time_at_a_variable_frame_rate(tmp_path):
    times = np.concatenate([np.arange(0, 1, 0.02), np.arange(1, 3, 0.1), np.arange(3, 4, 0.04)])
    frames = scene(1, 60, speed=2) + scene(2, 35, speed=2)
    footage = watch(write_frames(tmp_path / "ad.mp4", frames, times=times))
    assert [at / footage.rate for at in footage.boundaries] == [pytest.approx(2, abs=1.5 / FPS)]
    assert footage.duration == pytest.approx(4, abs=0.1)


def test_the_twix_cuts_are_found_within_a_frame_with_at_most_one_extra(shared_data):
    found = np.array(watch(shared_data / "ads-video/uk_twix-tv-commercial.mp4").boundaries)
    assert all(np.abs(found - cut).min() <= 1 for cut in TWIX_CUTS)
    assert len(found) <= len(TWIX_CUTS) + 1
