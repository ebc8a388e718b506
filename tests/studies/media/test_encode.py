from pathlib import Path

import av
import numpy as np
import pytest

from studies.media.degrade import degrade_sound, write_degraded
from studies.media.encode import write_rendition
from studies.media.loudness import CEILING, TARGET_LUFS, loudness, match_loudness
from studies.media.pictures import browser_frames
from studies.media.probe import probe
from studies.media.sound import Sound, read_sound
from tests.support.sounds import RATE, tone, voice_like, write_sound, write_video


def as_sound(wave):
    return Sound(np.atleast_2d(wave).astype(np.float32), RATE)


def first_picture(path):
    with av.open(str(path)) as container:
        return next(container.decode(video=0)).to_ndarray(format="rgb24").astype(float)


@pytest.mark.parametrize("gain", [0.05, 4])
def test_a_rendition_is_matched_or_keeps_its_level(tmp_path, gain):
    source = write_sound(tmp_path / "ad.wav", gain * voice_like(seconds=2))
    for matched, level in [(True, TARGET_LUFS), (False, probe(source).loudness)]:
        write_rendition(source, tmp_path / "out.mp4", matched=matched)
        assert probe(tmp_path / "out.mp4").loudness == pytest.approx(level, abs=0.5)


def test_matching_holds_peaks_down_and_still_reaches_the_level():
    wave = tone(seconds=3, level=0.005)
    wave[RATE] = 0.9
    matched = match_loudness(as_sound(wave))
    assert matched.peak <= CEILING * 1.001
    assert loudness(matched) == pytest.approx(TARGET_LUFS, abs=0.2)


def test_surround_is_mixed_down_with_its_centre_in_both_ears(tmp_path):
    channels = np.zeros((6, RATE))
    channels[2] = tone()
    left, right = read_sound(write_sound(tmp_path / "surround.wav", channels)).samples
    assert left.std() > 0.01
    assert left == pytest.approx(right)


def test_a_video_is_made_fit_for_phones(tmp_path):
    source = write_video(tmp_path / "ad.mkv", 0.3, (1920, 1080), 60, "mpeg4")
    write_rendition(source, tmp_path / "out.mp4", matched=False)
    content = (tmp_path / "out.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
    with av.open(str(tmp_path / "out.mp4")) as container:
        picture, sound = container.streams.video[0], container.streams.audio[0]
        assert (picture.cctx.codec.name, picture.cctx.pix_fmt, sound.cctx.codec.name) == (
            "h264",
            "yuv420p",
            "aac",
        )
        assert (picture.cctx.width, picture.cctx.height, picture.average_rate) == (1280, 720, 30)


def test_a_rendition_has_no_tags(shared_data, tmp_path):
    source = next((shared_data / "media-formats").glob("MusicBrainz*"))
    write_rendition(source, tmp_path / "out.mp4", matched=True)
    assert b"Beth Hart" in source.read_bytes()
    assert b"Beth Hart" not in (tmp_path / "out.mp4").read_bytes()


@pytest.mark.parametrize("seed", range(4))
def test_degraded_sound_is_muffled_and_noisy_but_no_louder(seed):
    wave = voice_like(seed, 3, hiss=0.3)
    wave[RATE : 2 * RATE] = 0
    original = as_sound(wave)
    spoilt = degrade_sound(original, seed)

    def treble(sound):
        power = np.abs(np.fft.rfft(sound.samples[0])) ** 2
        return power[len(power) // 4 :].sum() / power.sum()

    pause = spoilt.samples[0, round(1.2 * RATE) : round(1.8 * RATE)]
    assert spoilt.samples.shape == original.samples.shape
    assert treble(spoilt) < treble(original) / 30
    assert pause.std() > 0.25 * spoilt.samples.std()
    assert loudness(spoilt) <= loudness(original) + 0.1


def test_a_degraded_video_is_washed_out(tmp_path):
    source = write_video(tmp_path / "ad.mp4", sound=False)
    write_degraded(source, tmp_path / "gold.mp4", 0)
    before, after = first_picture(source), first_picture(tmp_path / "gold.mp4")
    assert after.shape == before.shape
    assert after.mean(axis=2).std() < 0.6 * before.mean(axis=2).std()


def test_a_video_may_change_size_on_the_way(tmp_path):
    parts = [
        write_video(tmp_path / f"{size[0]}.ts", size=size, sound=False)
        for size in [(160, 96), (320, 192)]
    ]
    (spliced := tmp_path / "spliced.ts").write_bytes(b"".join(map(Path.read_bytes, parts)))
    with av.open(str(spliced)) as container:
        frames = browser_frames(container, container.streams.video[0], 0)
        assert {(frame.width, frame.height) for frame in frames} == {(160, 96)}
