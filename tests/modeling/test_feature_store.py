import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from adjury.errors import InputError
from labels.models import LabelSet
from modeling.feature_store import describe_ads, feature_frames
from modeling.features.feature_set import FeatureSet
from modeling.features.sets import feature_set
from modeling.models import StoredFeatures
from studies.media.limits import MediaError
from studies.media.parallel import no_progress
from studies.models import Ad, Media
from tests.support.planted import write_labels
from tests.support.sounds import tone, write_sound

LEVELS = {"loud": 0.5, "soft": 0.125, "soft-again": 0.125, "hush": 0.0}


def one_value(name, compute, **options):
    return FeatureSet(
        name, 1, (f"{name}.value",), lambda sound: np.array(compute(sound)), None, **options
    )


PEAK = one_value("peak", lambda sound: [sound.peak])


def not_installed():
    raise InputError("Install the extra.")


@pytest.fixture
def tones(transactional_db, adjury, tmp_path):
    for key, level in LEVELS.items():
        write_sound(tmp_path / "tones" / f"{key}.wav", tone(level=level))
    adjury("import_ads", tmp_path / "tones")
    table = write_labels(tmp_path / "tones.csv", LEVELS | {"unheard": 1.0})
    adjury("import_labels", table, "--name=tones")
    return LabelSet.objects.get()


def by_ad(described, name):
    keys = [label.ad.key for label in described.labels]
    return dict(zip(keys, described.features[name], strict=True))


def test_each_ad_gets_its_files_row_or_a_reason(tones):
    described = describe_ads(tones, [PEAK], matched=False)

    peaks = {key: row.item() for key, row in by_ad(described, "peak").items()}
    assert peaks == pytest.approx({"loud": 0.5, "soft": 0.125, "soft-again": 0.125}, rel=0.01)
    assert described.left_out == {"hush": "It is silent.", "unheard": "It has no file."}
    assert StoredFeatures.objects.filter(set_name="peak").count() == Media.objects.count() == 3


def test_an_ad_stays_without_an_optional_set(tones):
    silent_too = one_value("size", lambda _: [1], read=lambda *_: None)
    described = describe_ads(tones, [silent_too], optional=[PEAK], matched=False)

    assert described.left_out == {"unheard": "It has no file."}
    peaks = by_ad(described, "peak")
    assert [key for key, row in peaks.items() if np.isnan(row).all()] == ["hush"]


def test_a_file_is_decoded_once_for_its_missing_sets_and_again_for_a_new_version_or_level(tones):
    sounds = []
    first = one_value("first", lambda sound: [sounds.append(sound) or 0])
    second = replace(first, name="second")

    describe_ads(tones, [first, second], matched=False)
    assert (len(sounds), len(set(map(id, sounds)))) == (4, 2)
    describe_ads(tones, [first, second], matched=False)
    assert len(sounds) == 4
    describe_ads(tones, [first, replace(second, version=2)], matched=False)
    assert len(sounds) == 6
    matched = by_ad(describe_ads(tones, [PEAK], matched=True), "peak")
    assert matched["loud"] == pytest.approx(matched["soft"], rel=0.01)


def test_a_set_that_cannot_load_is_no_files_problem_and_is_not_needed_once_stored(tones):
    unloadable = replace(PEAK, load=not_installed)
    with pytest.raises(InputError, match="Install the extra"):
        describe_ads(tones, [unloadable], matched=False)
    assert not StoredFeatures.objects.filter(set_name="peak").exists()

    describe_ads(tones, [PEAK], matched=False)
    assert len(describe_ads(tones, [unloadable], matched=False).labels) == 3


def test_a_file_that_one_set_refuses_keeps_the_others(tones):
    def only_loud(sound):
        if sound.peak < 0.3:
            raise MediaError("It is too soft.")
        return [1]

    both = describe_ads(tones, [PEAK, one_value("fussy", only_loud)], matched=False)

    assert both.left_out["soft"] == "It is too soft."
    assert both.features["peak"].shape == both.features["fussy"].shape == (1, 1)
    assert "soft" in by_ad(describe_ads(tones, [PEAK], matched=False), "peak")


def test_a_framewise_set_gives_each_ad_its_own_number_of_frames(tones):
    frames = one_value("frames", lambda sound: np.ones((round(sound.peak * 8), 1)), framewise=True)
    arrays = by_ad(describe_ads(tones, [frames], matched=False), "frames")

    assert (arrays["loud"].shape, arrays["soft"].shape) == ((4, 1), (1, 1))


def test_a_bundle_has_the_embedding_only_where_it_is_stored_or_in_use(tones):
    assert "embedding" not in feature_frames(tones, no_progress)

    embedding = feature_set("embedding")
    values = np.ones(len(embedding.names), "<f4").tobytes()
    for media in Media.objects.all():
        key = {"set_name": "embedding", "version": embedding.version, "matched": False}
        media.features.create(values=values, **key)
    assert feature_frames(tones, no_progress)["embedding"].loc["loud"].eq(1).all()


def test_a_bundle_of_radio_ads_never_meets_a_video_set(tones, settings):
    settings.AUTO_FEATURES = ["plain", "video", "video-classic"]
    assert {"video", "video-classic"}.isdisjoint(feature_frames(tones, no_progress))
    assert not StoredFeatures.objects.filter(set_name__startswith="video").exists()


def test_reading_holds_about_one_copy(db):
    ads, width = 2_000, 6_400
    wide = replace(PEAK, names=tuple(map(str, range(width))))
    label_set = LabelSet.objects.create(name="many", version=1)
    for number in range(ads):
        media = Media.objects.create(sha256=str(number), duration=1)
        label_set.labels.create(ad=Ad.objects.create(key=str(number), media=media), value=0)
        values = np.full(width, number, "<f4").tobytes()
        media.features.create(set_name="peak", version=1, matched=False, values=values)

    tracemalloc.start()
    array = describe_ads(label_set, [wide], matched=False).features["peak"]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert (array == np.arange(ads)[:, None]).all()
    assert peak < 1.3 * array.nbytes
