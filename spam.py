"""From words to vectors, and a spam filter that is a perceptron on those vectors.

    words, char_ngrams    cut a text into tokens
    BagOfWords            turns texts into sparse rows: presence, counts or tf-idf
    SpamFilter            trains, judges, explains, takes corrections, saves and loads

>>> spam_filter = SpamFilter().fit(["Win a FREE prize", "Lunch at noon?"], ["spam", "ham"])
>>> spam_filter.predict(["free prizes", "lunch today"])
['spam', 'ham']

Scores are higher for spam. A score of 0 is ham, because losing good mail is
the worse mistake. Only the standard library and the perceptron are needed.
"""

from __future__ import annotations

import json
import os
import re
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import chain, count
from math import fsum, isfinite, log, sqrt
from operator import mul
from typing import Any, TypeVar, Union

from perceptron import Perceptron, PerceptronError

Tokenizer = Callable[[str], Iterable[str]]
Key = TypeVar("Key")
FileName = Union[str, "os.PathLike[str]"]


# ---- Tokens


def words(text: str) -> list[str]:
    """What stands between spaces. No idea of a "letter" is needed, so any script works.

    >>> words("Win £100  NOW!")
    ['win', '£100', 'now!']
    """
    return normalise(text).split()


def char_ngrams(text: str, n: int) -> list[str]:
    """Every run of n characters: tokens for scripts without spaces. A shorter text is kept whole.

    >>> char_ngrams("無料で登録", 2)
    ['無料', '料で', 'で登', '登録']
    """
    if n < 1:
        raise PerceptronError(f"n must be 1 or more, not {n}")
    plain = " ".join(words(text))
    return _runs(plain, n) or ([plain] if plain else [])


def words_and_syllables(text: str) -> list[str]:
    """The filter's tokens: words, with Chinese, Japanese and Korean cut into characters.

    >>> words_and_syllables("免费 iPhone手机")
    ['免', '费', 'iphone', '手', '机']
    """
    return " ".join(SYLLABLE.split(normalise(text))).split()


def normalise(text: str) -> str:
    r"""One spelling for what looks alike: no case, no fancy letters, nothing invisible.

    >>> normalise("ＦＲ\u200bEE")
    'free'
    """
    chunks = CHUNK.findall(INVISIBLE.sub("", text))
    return "".join(unicodedata.normalize("NFKC", chunk) for chunk in chunks).casefold()


def _runs(text: str, n: int) -> list[str]:
    return [text[i : i + n] for i in range(len(text) - n + 1)]


# Kana, Han and Hangul, where one character is a whole syllable and often a word.
SYLLABLE = re.compile("([\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af])")
# NFKC takes quadratic time on a heap of accents, so it gets a few words at a time.
CHUNK = re.compile(r".{1,300}(?:\s|\Z)|.{300}", re.DOTALL)
# Characters that take no room, so a sender can hide them inside a word: controls,
# soft hyphens, zero-width spaces, direction marks, variation selectors and fillers.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
    "\ufff0-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


# ---- Vectors


def idf(texts: int, texts_with_token: int) -> float:
    """Inverse document frequency: 1 for a token in every text, more for a rare one.

    The ones inside the logarithm count an extra text that holds every token.
    """
    return log((1 + texts) / (1 + texts_with_token)) + 1


def unit(keys: Iterable[Key], values: Collection[float]) -> dict[Key, float]:
    """A sparse row of length 1, so that a long text is no louder than a short one.

    >>> unit("ab", [3, 4])
    {'a': 0.6, 'b': 0.8}
    """
    length = sqrt(fsum(map(mul, values, values)))
    return dict(zip(keys, [value / length for value in values]))


class BagOfWords:
    """Texts as sparse rows: which tokens occur, whatever their order.

    A token's value is 1 ("binary"), how often it occurs ("count"), or that
    count times its idf in a row of length 1 ("tfidf"). Tokens that `fit` did
    not see are left out. `tokenize` is any function from a text to its tokens.

    >>> bag = BagOfWords("count").fit(["win win now", "lunch now"])
    >>> bag.vocabulary
    ['win', 'now', 'lunch']
    >>> bag.transform(["now win a prize now"])
    [{'now': 2, 'win': 1}]
    """

    def __init__(self, weighting: str = "binary", tokenize: Tokenizer = words) -> None:
        if weighting not in ("binary", "count", "tfidf"):
            raise PerceptronError(f"weighting must be binary, count or tfidf, not {weighting!r}")
        self.weighting, self.tokenize = weighting, tokenize
        self.idf: dict[str, float] = {}

    @property
    def vocabulary(self) -> list[str]:
        """The tokens, in order of first appearance."""
        return list(self.idf)

    def fit(self, texts: Iterable[str]) -> BagOfWords:
        """Learn the vocabulary, and how rare each token is."""
        texts = _texts(texts)
        seen = Counter(token for text in texts for token in dict.fromkeys(self.tokenize(text)))
        if not seen:
            raise PerceptronError("the texts are empty; give at least one with a token in it")
        self.idf = {token: idf(len(texts), n) for token, n in seen.items()}
        return self

    def transform(self, texts: Iterable[str]) -> list[dict[str, float]]:
        """A row for each text, mapping token to value. A token that is absent counts as 0."""
        _require_fitted(self.idf)
        return [self._row(text) for text in _texts(texts)]

    def _row(self, text: str) -> dict[str, float]:
        counts = Counter(filter(self.idf.__contains__, self.tokenize(text)))
        if self.weighting == "tfidf":
            return unit(counts, [n * self.idf[token] for token, n in counts.items()])
        return dict(counts) if self.weighting == "count" else dict.fromkeys(counts, 1)


# ---- The filter
#
# Its rows are bags too, but not BagOfWords's: a feature's value depends on the labels as well.


@lru_cache(maxsize=2**16)  # most tokens have been met before
def pieces(token: str) -> tuple[str, ...]:
    """A token with a space at each end, its characters, and its runs of four characters.

    The runs tie "winner" to "winners".

    >>> pieces("win")
    (' win ', ' ', 'w', 'i', 'n', ' ', ' win', 'win ')
    """
    padded = f" {token} "
    return (padded, *padded, *_runs(padded, 4))


def features(tokens: list[str]) -> list[str]:
    """What the filter sees of a message: each token's pieces, neighbouring pairs, and length.

    Only presence counts, so padding a message with a repeated word adds next to nothing.

    >>> features(["a", "b", "a"])
    [' a ', ' ', 'a', ' b ', 'b', 'a b', 'b a', 'LENGTH 2']
    """
    distinct = dict.fromkeys(tokens)
    pairs = map(" ".join, zip(tokens, tokens[1:]))
    length = sum(map(len, distinct)).bit_length()  # about log₂ of the number of characters
    found = dict.fromkeys(chain(*map(pieces, distinct), pairs))
    return [*found, f"LENGTH {length}"] if found else []


def survey(spam: list[list[str]], ham: list[list[str]]) -> Iterator[tuple[str, float, float]]:
    """Each feature that is worth keeping, with its idf and its leaning.

    The leaning is log(share in spam / share in ham), which is naive Bayes's weight for it.
    """
    in_spam, in_all = Counter(chain(*spam)), Counter(chain(*spam, *ham))
    messages = len(spam) + len(ham)
    least = least_messages(messages)
    counts = {f: (in_spam[f], n - in_spam[f]) for f, n in in_all.items() if n >= least}
    # Adding 1 to every count keeps a feature that one side lacks from an infinite ratio.
    spam_total = sum(spams + 1 for spams, _ in counts.values())
    ham_total = sum(hams + 1 for _, hams in counts.values())
    for feature, (spams, hams) in counts.items():
        ratio = ((spams + 1) / spam_total) / ((hams + 1) / ham_total)
        yield feature, idf(messages, spams + hams), log(ratio)


def scale(rarity: float, leaning: float) -> float:
    """A feature's value when it is present: high if it is rare, and high if it takes sides."""
    return sqrt(rarity * (1 + abs(leaning)))


def least_messages(messages: int) -> int:
    """How many messages must have a feature for it to be kept. Rarer ones are mostly noise."""
    return 1 if messages < 30 else 2 if messages < 1000 else 3


def verdict(score: float, threshold: float = 0) -> str:
    """Spam above the threshold; ham at it or below."""
    return "spam" if score > threshold else "ham"


class SpamFilter:
    """An averaged perceptron with a margin, on the scaled features of messages.

    It has no bias: the space around every token is a constant feature that serves as one,
    and so an empty message, which has no features, scores exactly 0. docs/measurements.md
    shows what each idea here is worth.
    """

    # A correction is gentle, and gives new features a greater scale than any in training.
    # So it falls mostly on what is special to its message, and hardly moves the others.
    CORRECTION_RATE = 0.0625
    CORRECTION_MARGIN = 0.1
    NEW_SCALE = 8.0

    def __init__(
        self, tokenize: Tokenizer = words_and_syllables, margin: float = 1, epochs: int = 6
    ) -> None:
        self.tokenize, self.margin, self.epochs = tokenize, float(margin), epochs
        self.index: dict[str, int] = {}  # each feature's place in the two lists
        self.scales: list[float] = []
        self.weights: list[float] = []
        self.corrections: dict[str, float] = {}  # a message's hash: the multiple of x added

    def fit(self, texts: Iterable[str], labels: Iterable[str]) -> SpamFilter:
        """Train afresh. Each label is "spam" or "ham". The messages' order makes no difference."""
        texts, y = _texts(texts), [_sign(label, f"row {i}") for i, label in enumerate(labels)]
        if len(texts) != len(y):
            raise PerceptronError(f"unequal lengths: {len(texts)} texts, {len(y)} labels")
        examples = sorted(zip(map(self._features, texts), y))
        spam = [found for found, sign in examples if found and sign == +1]
        ham = [found for found, sign in examples if found and sign == -1]
        if not (spam and ham):
            raise PerceptronError(f"both kinds are needed, not {len(spam)} spam and {len(ham)} ham")
        names, rarities, leanings = zip(*survey(spam, ham))
        self.index, self.scales = dict(zip(names, count())), list(map(scale, rarities, leanings))
        model = Perceptron(
            margin=self.margin,
            initial_weights={i: leaning / 20 for i, leaning in enumerate(leanings)},  # a head start
            bias_input=0,
            average=True,
            max_epochs=self.epochs,
            seed=0,
        )
        messages, signs = zip(*examples)
        learnt = model.fit(map(self._row, messages), signs).weights
        self.weights, self.corrections = [learnt[i] for i in self.index.values()], {}
        return self

    def decision_function(self, texts: Iterable[str]) -> list[float]:
        """Each message's score, w·x."""
        return [fsum(self._terms(self._features(text))) for text in _texts(texts)]

    def predict(self, texts: Iterable[str]) -> list[str]:
        """Each message's verdict: "spam" or "ham"."""
        return [verdict(score) for score in self.decision_function(texts)]

    def explain(self, text: str) -> list[tuple[str, float]]:
        """The message's words with their parts of the score, weightiest first. They add up to it.

        A feature's part is shared equally among the words that it comes from.
        """
        tokens = list(self.tokenize(*_texts([text])))
        sources = defaultdict(list)
        for token in dict.fromkeys(tokens):
            for piece in pieces(token):
                sources[piece].append(token)
        for a, b in dict.fromkeys(zip(tokens, tokens[1:])):
            one_word = SYLLABLE.fullmatch(a) and SYLLABLE.fullmatch(b)
            sources[f"{a} {b}"] += [a + b] if one_word else [a, b]
        known, parts = [f for f in features(tokens) if f in self.index], defaultdict(list)
        for feature, term in zip(known, self._terms(known)):
            sharers = set(sources[feature]) or {"(length)"}
            for word in sharers:
                parts[word].append(term / len(sharers))
        totals = [(word, fsum(terms)) for word, terms in parts.items()]
        return sorted(totals, key=lambda total: (-abs(total[1]), total[0]))

    def learn(self, text: str, label: str, threshold: float = 0) -> bool:
        """Correct the filter, so that this message gets this label. Says if anything changed.

        PLA runs on the one message until its score is just past the threshold, so repeating
        a correction does nothing. Giving the other label first takes the correction back.
        """
        y, found = _sign(label, "label"), self._features(*_texts([text]))
        if not abs(threshold) <= 10:
            raise PerceptronError("a correction's threshold must be between -10 and 10")
        if not found and label == "spam":
            raise PerceptronError("an empty message is always ham; there is nothing to learn")
        key = sha256(ascii(found).encode()).hexdigest()[:16]
        taken_back = y * self.corrections.get(key, 0) < 0
        if taken_back:
            self._take_back(found, self.corrections.pop(key))
        margin = self.CORRECTION_MARGIN + max(y * threshold, 0)
        if y * fsum(self._terms(found)) > margin or not found:
            return taken_back
        self._add_features(found)
        x = self._row(found)
        start = {i: self.weights[i] for i in x}
        model = Perceptron(self.CORRECTION_RATE, margin, initial_weights=start, bias_input=0)
        while not model.converged:
            model.partial_fit([x], [y], classes=(-1, +1))
        for i, weight in model.weights.items():
            self.weights[i] = weight
        self.corrections[key] = self.corrections.get(key, 0) + y * model.rate * model.updates
        return True

    def save(self, path: FileName) -> None:
        """Write the filter as one JSON file, which only its owner can read."""
        _require_fitted(self.index)
        model = {
            "format": FORMAT,
            "version": VERSION,
            "own_tokenizer": self.tokenize is not words_and_syllables,
            "margin": self.margin,
            "epochs": self.epochs,
            "features": list(self.index),
            "scales": self.scales,
            "weights": self.weights,
            "corrections": self.corrections,
        }
        write_private(path, json.dumps(model, separators=(",", ":")))

    @classmethod
    def load(cls, path: FileName, tokenize: Tokenizer = words_and_syllables) -> SpamFilter:
        """Open a saved filter. A file holds no code, so pass your own tokenizer again."""
        model = read_model(path, FORMAT, VERSION)
        if not _is_whole(model):
            raise PerceptronError(f"{path}: the model is damaged; restore it or train again")
        if model["own_tokenizer"] != (tokenize is not words_and_syllables):
            raise PerceptronError(f"{path}: load it with the tokenizer that it was trained with")
        loaded = cls(tokenize, model["margin"], model["epochs"])
        loaded.index = dict(zip(model["features"], count()))
        loaded.scales, loaded.weights = model["scales"], model["weights"]
        loaded.corrections = model["corrections"]
        return loaded

    def _features(self, text: str) -> list[str]:
        return features(list(self.tokenize(text)))

    def _row(self, found: Iterable[str]) -> dict[int, float]:
        _require_fitted(self.index)
        known = [i for i in map(self.index.get, found) if i is not None]
        return unit(known, [self.scales[i] for i in known])

    def _terms(self, found: Iterable[str]) -> Iterable[float]:
        """The products that add up to w·x."""
        x = self._row(found)
        return map(mul, map(self.weights.__getitem__, x), x.values())

    def _add_features(self, found: list[str]) -> None:
        for feature in found:
            if feature not in self.index:
                self.index[feature] = len(self.index)
                self.scales.append(self.NEW_SCALE)
                self.weights.append(0.0)

    def _take_back(self, found: list[str], amount: float) -> None:
        """Undo w += amount·x, and forget the new features that this leaves without a weight."""
        x = self._row(found)
        for i, value in x.items():
            self.weights[i] -= amount * value
        spent = {i for i in x if self.scales[i] == self.NEW_SCALE and abs(self.weights[i]) < 1e-12}
        kept = {feature: i for feature, i in self.index.items() if i not in spent}
        self.scales = [self.scales[i] for i in kept.values()]
        self.weights = [self.weights[i] for i in kept.values()]
        self.index = dict(zip(kept, count()))


# ---- Files and checks

FORMAT, VERSION = "perceptron spam filter", 1


def write_private(path: FileName, text: str) -> None:
    """Write a file for its owner's eyes only. If anything fails, the old file stays whole."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise PerceptronError(f"{path}: not an ordinary file; choose another name")
    try:
        with tempfile.TemporaryDirectory(prefix=".saving-", dir=os.path.dirname(target)) as folder:
            handle, draft = tempfile.mkstemp(dir=folder)  # mode 600
            with open(handle, "w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(handle)
            os.replace(draft, target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def read_model(path: FileName, kind: str, version: int) -> dict[str, Any]:
    """The JSON object in a file, provided it is this kind of model in a known version."""
    with open(path, encoding="utf-8") as file:
        try:
            model = json.load(file)
        except (ValueError, RecursionError):
            raise PerceptronError(f"{path}: damaged, or not a model; check the path") from None
    if not isinstance(model, dict) or model.get("format") != kind:
        raise PerceptronError(f"{path}: not a {kind}; check the path")
    if (found := model.get("version")) not in range(1, version + 1):
        problem = "needs a newer release; upgrade" if isinstance(found, int) else "is damaged"
        raise PerceptronError(f"{path}: format version {found!r} {problem}")
    return model


def _is_whole(model: dict[str, Any]) -> bool:
    try:
        names, scales, weights = model["features"], model["scales"], model["weights"]
        numbers = [*scales, *weights, *model["corrections"].values()]
        return (
            len(set(names)) == len(names) == len(scales) == len(weights)
            and {type(names), type(scales), type(weights)} == {list}
            and set(map(type, names)) == {str}
            and min(scales) >= 1
            and max(map(abs, numbers)) < 1e9  # far beyond what training gives
            and isfinite(sum(numbers))
            and model["margin"] >= 0
            and model["epochs"] >= 1
            and isinstance(model["own_tokenizer"], bool)
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        return False


def _texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, (str, bytes)):
        raise PerceptronError("expected a list of texts; put a single one in brackets: [text]")
    texts = list(texts)
    for i, text in enumerate(texts):
        if not isinstance(text, str):
            raise PerceptronError(f"row {i}: expected a text, not {type(text).__name__}")
    return texts


def _sign(label: str, where: str) -> int:
    if label not in ("spam", "ham"):
        raise PerceptronError(f"{where}: expected 'spam' or 'ham', not {label!r}")
    return +1 if label == "spam" else -1


def _require_fitted(learnt: Collection[str]) -> None:
    if not learnt:
        raise PerceptronError("not trained yet; call fit first")
