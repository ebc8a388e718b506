import re
from collections import Counter

import pytest

from adjury.errors import InputError
from labels.imports.pitt import import_pitt
from labels.models import LabelSet
from studies.models import Ad, Answer, Study
from tests.support.pitt import write_pitt
from tests.support.planted_study import analysed

pytestmark = pytest.mark.django_db


def test_the_published_annotations_give_the_papers_figures(shared_data):
    sections = analysed(import_pitt(shared_data / "pitt-video-ads", "pitt").study)

    traits = sections["traits"].data
    found = {each["annotation"]: round(each["value"], 3) for each in traits["correlations"]}
    assert found.items() >= {("exciting.Yes", 0.181), ("funny.Yes", 0.101)}
    assert (found["action_length.letters"], found["reason_length.letters"]) == (-0.056, -0.117)
    labels = LabelSet.objects.named("pitt-effectiveness").labels.all()
    modes = Counter(label.details["mode"] for label in labels)
    assert [modes[rating] for rating in range(1, 6)] == [193, 344, 1236, 660, 1044]
    assert [len(traits["shares"][question]) for question in ("topic", "sentiment")] == [38, 30]
    assert len(sections["traits"].html) < 500_000


def test_the_report_finds_what_was_planted_and_nothing_else(tmp_path):
    section = analysed(import_pitt(write_pitt(tmp_path, 200), "made-up").study)["traits"]

    related = [each["annotation"] for each in section.data["correlations"] if each["differs"]]
    assert {name.partition(".")[0] for name in related} == {"exciting", "topic"}
    commoner = [each for each in section.data["extremes"] if each["differs"] and each["ratio"] > 1]
    ends = {(each["option"], each["end"]) for each in commoner}
    assert ends >= {("Soda", "highest"), ("Yes", "highest"), ("No", "lowest")}
    assert {each["question"] for each in commoner} == {"exciting", "topic"}
    for view in (
        "Correlations with effectiveness",
        "by sentiment",
        "with the lowest effectiveness",
    ):
        assert view in section.html


def test_a_second_import_adds_nothing_unless_it_replaces(tmp_path):
    first = import_pitt(write_pitt(tmp_path / "a", 10), "pitt")
    assert (first.ads, first.raters) == (10, None)
    assert import_pitt(tmp_path, "pitt").answers == 0

    other = import_pitt(write_pitt(tmp_path / "b", 3, first=10), "pitt", replace=True)
    assert Answer.objects.count() == other.answers < first.answers


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("video_Funny_raw.json", None, "has no video_Funny_raw.json"),
        ("video_Funny_raw.json", '{"a": [1', "video_Funny_raw.json cannot be read as JSON"),
        ("video_Funny_raw.json", "[1]", "should hold each ad's id"),
        ("video_Effective_raw.json", '{"a": ["6"]}', 'ad a: "6" is not one of 1, 2, 3, 4, 5'),
        ("video_Topics_clean.json", '{"a": 4}', "ad a: 4 is not one of 1, 2, 3"),
        ("video_QA_Reason_raw.json", '{"a": [null]}', "ad a: null is not text"),
        ("Topics_List.txt", "soda", "Topics_List.txt lists no classes"),
    ],
)
def test_a_damaged_folder_is_refused_whole(tmp_path, name, content, cause):
    [path] = write_pitt(tmp_path, 5).rglob(name)
    path.unlink() if content is None else path.write_text(content)

    with pytest.raises(InputError, match=re.escape(cause)):
        import_pitt(tmp_path, "pitt")
    assert Study.objects.count() == Ad.objects.count() == 0
