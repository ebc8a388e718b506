import numpy as np
import pytest
from scipy.special import expit

from adjury.errors import InputError
from modeling.sentiment.keywords import KeywordList, starter_list
from modeling.sentiment.labelled_texts import read_labelled_texts
from modeling.sentiment.opinions import opinion_in_text
from modeling.sentiment.pruning import train_keywords
from modeling.sentiment.terms import terms_in
from modeling.sentiment.words import clauses_of, tokens, typed_words
from tests.support.reviews import COMPLAINTS, PRAISE, planted_reviews

LIST = KeywordList({"good": 2, "bad": -2, "battery life": 1})


def test_terms_are_adjectives_their_pairs_with_nouns_and_noun_clusters():
    [clause] = clauses_of(typed_words("It has a terrible battery charger and I hate it"))
    assert set(terms_in(clause)) == {
        *("terrible", "terrible battery", "terrible battery charger"),
        *("battery", "battery charger", "charger", "hate"),
    }


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("GOOD battery-life!", ["good", "battery life"]),
        ("It isn’t very good", ["not good"]),
        ("not bad but good", ["not bad", "good"]),
        ("No, good.", ["good"]),
        ("not only good", ["good"]),
        ("never had one that was good", ["good"]),
        ("The battery. Life goes on, goodness", []),
    ],
)
def test_a_negation_reaches_a_few_words_into_its_clause(text, found):
    assert [hit.keyword for hit in opinion_in_text(text, LIST).hits] == found


def test_each_term_counts_once_and_names_its_words():
    opinion = opinion_in_text("Good, good, and not bad battery life", LIST)
    assert opinion.positive == pytest.approx(expit(2 + 2 - 1))
    assert [(hit.first, hit.last) for hit in opinion.hits] == [(0, 0), (1, 1), (4, 4), (5, 6)]


@pytest.mark.parametrize("text", ["", " \n", "?!…"])
def test_no_words_give_no_verdict(text):
    assert opinion_in_text(text).positive is None


def test_every_starter_term_can_be_found():
    starter = starter_list()
    for term in starter.weights:
        assert term in [hit.term for hit in opinion_in_text(term, starter).hits]
        assert " ".join(tokens(term)) == term


def test_pruning_keeps_the_planted_words_and_their_accuracy():
    reviews = planted_reviews()
    training = train_keywords(reviews.review.tolist(), (reviews.stars > 3).to_numpy())
    weights = training.keywords.weights
    assert all(weights[word] > 1 for word in PRAISE)
    assert all(weights[word] < -1 for word in COMPLAINTS)
    assert len(weights) < len(training.full.weights) / 10
    assert training.rounds[training.chosen].accuracy > 0.95


def test_shuffled_labels_give_chance():
    reviews = planted_reviews(2000)
    labels = np.random.default_rng(1).permutation(reviews.stars > 3)
    for each in train_keywords(reviews.review.tolist(), labels).rounds:
        assert each.accuracy == pytest.approx(0.5, abs=0.08)


def test_real_reviews_keep_their_accuracy_on_a_tenth_of_the_terms(shared_data):
    reviews = read_labelled_texts(shared_data / "reviews/amazon.csv")
    training = train_keywords(reviews.texts, reviews.positive)
    full, chosen = training.rounds[0], training.rounds[training.chosen]
    assert chosen.terms <= full.terms / 10
    assert chosen.accuracy > full.accuracy - 0.05 > 0.7


def table_with(tmp_path, labels):
    rows = [f"text {n},{label}" for n, label in enumerate(labels * 20)]
    (path := tmp_path / "reviews.csv").write_text("\n".join(["Comment,Rating", *rows]))
    return path


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ([0, 1], [False, True]),
        ([1, 2, 3, 4, 5], [False, False, True, True]),
        ([-3.2, -0.4, 0.5, 2], [False, True, True]),
        ([1, 4, 5, 6, 7, 10], [False, False, True, True]),
        (["Negative", "neutral", "", "very positive"], [False, True]),
    ],
)
def test_labels_are_read_on_their_scale_without_its_middle(tmp_path, labels, positive):
    assert read_labelled_texts(table_with(tmp_path, labels)).positive.tolist() == positive * 20


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([1, 7], "scale in doubt"),
        ([4, 5], "40 positive and 0 negative"),
        (["positive", "meh"], "row 3.*meh"),
        ([""], "no row with both"),
    ],
)
def test_labels_that_cannot_be_used_are_refused(tmp_path, labels, cause):
    with pytest.raises(InputError, match=cause):
        read_labelled_texts(table_with(tmp_path, labels))


def test_cut_offs_settle_a_doubtful_scale(tmp_path):
    read = read_labelled_texts(table_with(tmp_path, [1, 4, 7]), negative=3, positive=5)
    assert read.positive.tolist() == [False, True] * 20
