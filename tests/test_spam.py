"""Tokens, the bag of words, and the filter as a library."""

import json
import os
from math import fsum
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import Perceptron, PerceptronError
from spam import BagOfWords, SpamFilter, char_ngrams, words

SUBJECTS = ["Win a free prize claim it now", "Agenda for the budget meeting"]
FIXTURES = Path(__file__).parent / "fixtures"


def two_subjects(**options):
    return SpamFilter(**options).fit(SUBJECTS, ["spam", "ham"])


def test_two_subjects_as_bags_of_words():
    bag = BagOfWords().fit(SUBJECTS)
    rows = bag.transform(SUBJECTS)
    assert bag.vocabulary == " ".join(SUBJECTS).lower().split()
    dense = [[row.get(token, 0) for token in bag.vocabulary] for row in rows]
    assert dense == [[1] * 7 + [0] * 5, [0] * 7 + [1] * 5]
    model = Perceptron().fit(rows, [-1, +1])
    assert (model.updates, list(model.weights.values()), model.bias) == (2, [-1] * 7 + [1] * 5, 0)


@pytest.mark.parametrize("text", ["नमस्ते दुनिया", "வணக்கம் உலகம்", "สวัสดี ครับ", "猫 犬", "مرحبا بك"])
def test_every_script_keeps_its_words_and_marks(text):
    assert words(text) == text.split()
    assert "".join(char_ngrams(text, 1)) == text


def test_short_texts_have_ngrams():
    assert (char_ngrams("猫", 2), char_ngrams(" ", 2)) == (["猫"], [])


@pytest.mark.parametrize(
    ("spam", "ham", "new_spam", "new_ham"),
    [
        ("免费领取大奖", "明天一起吃饭", "快来领取", "今晚吃饭吗"),
        ("無料で当選しました", "明日の会議の資料", "今なら無料", "会議は三時"),
        ("รับเงินรางวัลฟรี", "พรุ่งนี้ไปกินข้าว", "ลุ้นรางวัล", "กินข้าวกัน"),
    ],
)
def test_unspaced_scripts(spam, ham, new_spam, new_ham):
    spam_filter = SpamFilter().fit([spam, ham], ["spam", "ham"])
    assert spam_filter.predict([new_spam, new_ham]) == ["spam", "ham"]


def test_disguises_change_nothing():
    forms = [
        "free prize",
        "FR\u200bEE pri\xadze",
        "ｆｒｅｅ 𝐩𝐫𝐢𝐳𝐞",
        " " * 10**5 + "f\u2060ree\nprize",
    ]
    assert len(set(two_subjects().decision_function(forms))) == 1


def test_the_order_of_the_messages_makes_no_difference():
    texts, labels = [*SUBJECTS, "free lunch", "win the budget"], ["spam", "ham"] * 2
    a, b = (SpamFilter().fit(texts[::order], labels[::order]) for order in (1, -1))
    assert (a.index, a.weights) == (b.index, b.weights)


def test_an_empty_message_is_ham():
    spam_filter = two_subjects()
    assert spam_filter.decision_function(["", " \u200b"]) == [0, 0]
    assert spam_filter.predict([""]) == ["ham"] and spam_filter.explain("") == []
    with pytest.raises(PerceptronError, match="empty"):
        spam_filter.learn("", "spam")


@given(st.lists(st.sampled_from(["Free", "prizes", "meeting", "免费", "12"]) | st.text()))
def test_an_explanation_adds_up_and_quotes_the_message(tokens):
    text, spam_filter = " ".join(tokens), two_subjects()
    parts = spam_filter.explain(text)
    assert fsum(part for _, part in parts) == pytest.approx(*spam_filter.decision_function([text]))
    assert all(word in "".join(words(text)) or word == "(length)" for word, _ in parts)


@given(st.text().filter(words), st.sampled_from([("spam", "ham"), ("ham", "spam")]))
def test_a_correction_holds_repeats_harmlessly_and_reverses(text, labels):
    spam_filter = two_subjects()
    for label in labels:
        spam_filter.learn(text, label)
        weights = list(spam_filter.weights)
        assert spam_filter.predict([text]) == [label]
        assert not spam_filter.learn(text, label) and spam_filter.weights == weights


def test_taking_a_correction_back_restores_the_weights_even_after_saving(tmp_path):
    spam_filter = two_subjects()
    weights = list(spam_filter.weights)
    spam_filter.learn(f"{SUBJECTS[1]} today", "spam")
    spam_filter.save(tmp_path / "m.json")
    loaded = SpamFilter.load(tmp_path / "m.json")
    loaded.learn(f"{SUBJECTS[1]} today", "ham")
    assert loaded.weights == pytest.approx(weights) != spam_filter.weights


def test_a_correction_passes_the_users_threshold():
    spam_filter = two_subjects()
    spam_filter.learn("meeting", "spam", threshold=2)
    assert 2 < spam_filter.decision_function(["meeting"])[0] < 2.2


def test_a_correction_teaches_new_words():
    spam_filter = two_subjects()
    spam_filter.learn("zyx qqq for the meeting", "spam")
    assert dict(spam_filter.explain("zyx"))["zyx"] > 0


def test_any_tokenizer_plugs_in_and_is_needed_again(tmp_path):
    def tokenize(text):
        return iter(char_ngrams(text, 3))

    assert BagOfWords(tokenize=tokenize).fit(["abcd"]).vocabulary == ["abc", "bcd"]
    spam_filter, path = two_subjects(tokenize=tokenize), tmp_path / "m.json"
    spam_filter.save(path)
    assert SpamFilter.load(path, tokenize).explain("prize") == spam_filter.explain("prize")
    with pytest.raises(PerceptronError, match="tokenizer"):
        SpamFilter.load(path)


def test_a_version_1_model_keeps_its_scores():
    expected = json.loads((FIXTURES / "spam-filter-1-scores.json").read_text())
    loaded = SpamFilter.load(FIXTURES / "spam-filter-1.json")
    assert loaded.decision_function(expected) == list(expected.values())
    [added] = loaded.corrections.values()
    loaded.learn("see you winner", "ham")
    assert added > 0 and " winner " not in loaded.index


def test_saving_is_private_and_follows_a_link(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o644)
    link.symlink_to(real)
    two_subjects().save(link)
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o600


def test_a_failed_save_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "m.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"m\.json"):
        two_subjects().save(path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda m: json.dumps(m)[:-9], "damaged"),
        (lambda m: "[" * 10**5, "not a model"),
        (lambda m: [m], "not a perceptron spam filter"),
        (lambda m: {**m, "format": "other"}, "not a perceptron spam filter"),
        (lambda m: {**m, "version": 2}, "newer"),
        (lambda m: {**m, "weights": m["weights"][1:]}, "damaged"),
        (lambda m: {**m, "weights": [float("nan"), *m["weights"][1:]]}, "damaged"),
        (lambda m: {**m, "scales": [0, *m["scales"][1:]]}, "damaged"),
        (lambda m: {**m, "scales": ["1", *m["scales"][1:]]}, "damaged"),
        (lambda m: {**m, "features": [[], *m["features"][1:]]}, "damaged"),
        (lambda m: {k: v for k, v in m.items() if k != "margin"}, "damaged"),
    ],
)
def test_a_bad_file_is_refused(damage, message, tmp_path):
    path = tmp_path / "m.json"
    two_subjects().save(path)
    damaged = damage(json.loads(path.read_text()))
    path.write_text(damaged if isinstance(damaged, str) else json.dumps(damaged))
    with pytest.raises(PerceptronError, match=rf"m\.json: .*{message}"):
        SpamFilter.load(path)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SpamFilter().predict(["a"]), "not trained"),
        (lambda: SpamFilter().explain("a"), "not trained"),
        (lambda: BagOfWords().transform(["a"]), "not trained"),
        (lambda: two_subjects().predict("one text"), "brackets"),
        (lambda: two_subjects().predict(["a", None]), "row 1"),
        (lambda: SpamFilter().fit(["a", "b"], ["spam", 0]), "row 1"),
        (lambda: SpamFilter().fit(["a", "b"], ["spam"]), "unequal"),
        (lambda: SpamFilter().fit(["a", "b"], ["spam", "spam"]), "0 ham"),
        (lambda: BagOfWords("tf"), "weighting"),
        (lambda: BagOfWords().fit([]), "empty"),
        (lambda: char_ngrams("a", 0), "1 or more"),
    ],
)
def test_misuse_is_named(call, message):
    with pytest.raises(PerceptronError, match=message):
        call()
