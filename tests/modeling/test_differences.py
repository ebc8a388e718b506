"""T-tests of stored ads, from the command and on the label set's page."""

import io

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from labels.models import Label, LabelSet
from modeling.classes import class_names
from modeling.features.plain_words import MEASURES
from studies.models import Ad, Media
from tests.support.planted import write_labels
from tests.support.sounds import RATE, tone, write_sound

pytestmark = pytest.mark.usefixtures("hiss_labels")


def printed(*arguments):
    output = io.StringIO()
    call_command("ttest", *arguments, stdout=output)
    return output.getvalue()


def sections():
    return {section.key: section for section in LabelSet.objects.named("hiss").sections.all()}


def recategorise(keys, category):
    Label.objects.filter(ad__key__in=keys).update(category="")
    Ad.objects.filter(key__in=keys).update(category=category)


def by_feature(tests):
    return {test["feature"]: test for test in tests}


def test_ttest_finds_the_hiss_and_puts_it_into_words(adjury):
    result = adjury("ttest", "hiss")

    noise = by_feature(result["tests"])["background.noise"]
    assert noise.keys() >= {"feature", "t", "p", "q", "g", "n_good", "n_bad"}
    assert (noise["n_good"], noise["n_bad"]) == (12, 12)
    assert noise["q"] < 0.001
    assert noise["g_high"] < 0
    assert result["category_held"]
    assert not result["bit_rate_predicts"]
    assert "a cleaner background" in result["better_ads_have"]
    words = printed("hiss")
    assert "The better ads have" in words
    assert "count once in each class" in words


def test_a_small_set_plots_each_feature_and_a_large_one_each_aspect(adjury):
    tested = adjury("ttest", "hiss")["tests"]
    assert all(MEASURES[test["feature"]].label in sections()["sound"].html for test in tested)

    assert len(adjury("ttest", "hiss", "--features=timbre")["tests"]) == 1250
    _, timbre = sections().values()
    chart = timbre.html[: timbre.html.index("</figure>")]
    assert "Background in the treble" in chart
    assert "msp.band" not in chart


def test_ads_without_speech_sit_out_the_tests_of_a_voice(adjury, planted, tmp_path):
    for number in range(3):
        adjury("import_ads", write_sound(tmp_path / f"jingle-{number}.wav", tone(300 + number)))
    jingles = {f"jingle-{number}": 5 + number for number in range(3)}
    table = write_labels(tmp_path / "more.csv", planted.merits | jingles)
    adjury("import_labels", table, "--name", "more")
    Ad.objects.update(category="")
    Label.objects.update(category="")

    result = adjury("ttest", "more")
    tests = by_feature(result["tests"])
    assert tests["pitch.height"]["n_good"] <= tests["tone.bass"]["n_good"] - 3
    assert "Ads without speech are left out of the tests of a voice." in result["notes"]


def test_swapping_the_classes_flips_the_signs(adjury):
    usual = by_feature(adjury("ttest", "hiss")["tests"])
    swapped = adjury("ttest", "hiss", "--between", "BAD", "good")
    assert {test["feature"]: -test["g"] for test in swapped["tests"]} == pytest.approx(
        {feature: test["g"] for feature, test in usual.items()}
    )
    assert swapped["finding"].startswith("The bad ads have")
    assert "a noisier background" in swapped["first_class_has"]
    assert swapped["better_ads_have"] == []


def test_hiss_that_goes_with_the_category_is_not_put_down_to_the_label(adjury, planted, tmp_path):
    ranked = sorted(planted.merits, key=planted.merits.get)
    Ad.objects.update(advertiser="")
    # Most of the clean category is good and most of the hissy one bad, but not for their hiss.
    clean, hissy = ranked[-16:], ranked[:16]
    recategorise(clean, "Clean")
    recategorise(hissy, "Hissy")
    values = dict.fromkeys(ranked, 0) | dict.fromkeys(clean, 1) | dict.fromkeys(hissy, -1)
    values |= dict.fromkeys(clean[2::7], -1) | dict.fromkeys(hissy[2::7], 1)
    adjury("import_labels", write_labels(tmp_path / "mixed.csv", values), "--name", "mixed")

    result = adjury("ttest", "mixed")
    assert by_feature(result["unadjusted"])["tone.treble"]["q"] < 0.05
    assert result["discoveries"] == 0


def test_it_warns_where_category_cannot_be_held(adjury):
    for key in Ad.objects.values_list("key", flat=True):
        recategorise([key], key)
    assert not adjury("ttest", "hiss")["category_held"]
    assert "Too few ads of the two classes share a category" in sections()["sound"].html


def test_it_warns_where_the_bit_rate_alone_tells_the_classes_apart():
    Media.objects.filter(ads__labels__grade=Label.Grade.BAD).update(bit_rate=64_000)
    assert "bit rate alone" in printed("hiss", "--features=empathy-hybrid")


def test_categories_are_classes_and_their_names_stay_text(adjury, planted, researcher):
    ranked, name = sorted(planted.merits, key=planted.merits.get), "<b>Tea</b> & toast"
    recategorise(ranked[:20], name)
    recategorise(ranked[20:], "Cars")
    label_set = LabelSet.objects.named("hiss")
    assert class_names(label_set) == ["good", "middle", "bad", name, "Cars"]

    result = adjury("ttest", "hiss", "--between", name, "cars")
    assert result["between"] == [name, "Cars"]
    assert "a noisier background" in result["first_class_has"]
    page = researcher.get(reverse("admin:labels_labelset_change", args=[label_set.pk]), follow=True)
    assert "The “&lt;b&gt;Tea&lt;/b&gt; &amp; toast” ads have" in page.text
    assert "<b>Tea" not in page.text


def test_an_ad_in_both_classes_is_in_neither(adjury, planted):
    ranked = sorted(planted.merits, key=planted.merits.get)
    recategorise(ranked[:20] + ranked[-2:], "Cars")
    [test, *_] = adjury("ttest", "hiss", "--between", "good", "Cars")["tests"]
    assert (test["n_good"], test["n_bad"]) == (10, 20)


def test_each_choice_of_features_and_classes_keeps_its_own_section(adjury):
    for options in 2 * [[], ["--features=empathy-rgb"], ["--between", "good", "middle"]]:
        adjury("ttest", "hiss", *options)
    assert {section.title for section in sections().values()} == {
        "What the better ads sound like",
        "The good ads against the bad ones: empathy-rgb features",
        "The good ads against the middle ones: plain features",
    }
    assert len(sections()) == 3


def test_ads_without_usable_sound_are_left_out_with_the_reason(adjury, planted, tmp_path):
    adjury("import_ads", write_sound(tmp_path / "hush.wav", np.zeros(RATE)))
    table = write_labels(tmp_path / "more.csv", planted.merits | {"hush": 5, "unheard": -5})
    adjury("import_labels", table, "--name", "more")
    left_out = adjury("ttest", "more")["left_out"]
    assert left_out == {"hush": "It is silent.", "unheard": "It has no file."}


def test_mistakes_are_named(adjury, planted, tmp_path):
    few = write_labels(tmp_path / "few.csv", dict(list(planted.merits.items())[:10]))
    adjury("import_labels", few, "--name", "few")
    adjury(
        "import_labels",
        write_labels(tmp_path / "no.csv", {f"x{n}": n for n in range(30)}),
        "--name",
        "unheard",
    )
    for arguments, message in {
        ("few",): "too few ads to compare.* there are 3 and 3",
        ("unheard",): "too few ads to compare.* there are 0 and 0",
        ("hiss", "--features=rhythm"): "no feature set “rhythm”",
        ("hiss", "--between", "good", "Boats"): "no class “Boats”.* bad, Category 0",
        ("hiss", "--between", "good", "Good"): "two different classes",
    }.items():
        with pytest.raises(CommandError, match=message):
            adjury("ttest", *arguments)
