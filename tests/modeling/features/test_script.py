import pytest

from modeling.features.speech import brands, rhetoric
from modeling.sentiment.words import typed_words

SCRIPT = typed_words(
    "Long day? Ladlewick Soup warms you up. We call it your hug, and we order no less. "
    "So try ladle wick this Friday, or visit ladlewik.co.uk Book now. Is it Friday yet, Friday?"
)


def picked(places):
    return [SCRIPT[at].text for at in places]


def test_a_call_to_action_is_a_verb_with_no_subject():
    assert picked(rhetoric.calls_to_action(SCRIPT)) == ["try", "visit", "Book"]


def test_questions_and_direct_address():
    assert picked(rhetoric.questions(SCRIPT)) == ["day?", "Friday?"]
    assert picked(rhetoric.direct_address(SCRIPT)) == ["you", "your"]


def test_the_brand_is_counted_however_it_was_spelt():
    assert brands.likeliest_brand(SCRIPT) == "Ladlewick"
    assert picked(brands.mentions(SCRIPT, "Ladlewick")) == ["Ladlewick", "ladle", "ladlewik.co.uk"]


@pytest.mark.parametrize("text", ["", "Sleep well. Sleep long. I'm sure you will, on Monday."])
def test_a_script_may_name_no_brand(text):
    words = typed_words(text)
    assert brands.mentions(words, brands.likeliest_brand(words)) == []
