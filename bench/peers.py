"""What a user would run instead. `python -m bench.peers NAME ARGUMENTS` runs one as a script.

Each imports only what it needs, so that its start-up is its own.
"""

import csv
import json
import pickle
import sys
from pathlib import Path


def pipeline(kind, ngrams=(2, 5)):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import Perceptron
    from sklearn.pipeline import make_pipeline

    chars = {"analyzer": "char_wb", "ngram_range": ngrams, "sublinear_tf": True}
    vectorizer = TfidfVectorizer(**(chars if kind == "chars" else {}))
    return make_pipeline(vectorizer, Perceptron())


def mail_text(raw):
    """The headers but Date, and the text parts, up to 20,000 characters."""
    import email

    mail = email.message_from_bytes(raw)
    headers = [f"{name}: {value}" for name, value in mail.items() if name.lower() != "date"]
    parts = [p.get_payload(decode=True) for p in mail.walk() if p.get_content_maintype() == "text"]
    return "\n".join(headers + [part.decode("utf-8", "replace") for part in parts])[:20_000]


def messages(part):
    """The texts and labels in a folder that bench.corpora laid out."""
    if (table := Path(part, "table.csv")).exists():
        with open(table, encoding="utf-8", newline="") as file:
            return list(zip(*csv.reader(file)))[::-1]
    mails = sorted(Path(part).glob("*/*"), key=lambda path: path.name)
    return [mail_text(path.read_bytes()) for path in mails], [path.parent.name for path in mails]


def spam_train(part, model):
    Path(model).write_bytes(pickle.dumps(pipeline("words").fit(*messages(part))))


def spam_classify(model, text):
    print(*pickle.loads(Path(model).read_bytes()).predict([text]))


def spam_evaluate(model, part):
    _print_errors(pickle.loads(Path(model).read_bytes()), *messages(part))


def chars(train, test):
    _print_errors(pipeline("chars").fit(*messages(train)), *messages(test))


def _table(path):
    import numpy as np

    cells = np.loadtxt(path, delimiter=",", dtype=str)
    return cells[:, :-1].astype(float), cells[:, -1]


def train(path):
    from sklearn.linear_model import Perceptron

    X, y = _table(path)
    print(Perceptron().fit(X, y).score(X, y))


def separable(path):
    """A linear program in floats: yes or no, with no margin and no proof."""
    import numpy as np
    from scipy.optimize import linprog

    X, y = _table(path)
    rows = np.c_[X, np.ones(len(X))] * np.where(y == y[0], 1, -1)[:, None]
    print(linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(X)), bounds=(None, None)).success)


def _print_errors(model, texts, labels):
    print(json.dumps({"errors": int((model.predict(texts) != list(labels)).sum())}))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
