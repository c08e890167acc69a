"""The five public corpora, each split into a training and a test part and laid out as files.

The split depends on a message's content alone, so duplicates cannot straddle it.
The tables are read here with plain `csv`, independently of the reader under test.
"""

from __future__ import annotations

import csv
import os
import sys
import tarfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

Labelled = tuple[bytes, str]

TABLES = {  # file, separator, header rows, text column, label column
    "SMS": ("SMSSpamCollection", "\t", 0, 1, 0),
    "Turkish": ("TurkishSMSCollection.csv", ";", 1, 0, 2),
    "Chinese": ("chinese-sms.csv", ",", 1, 1, 0),
}
MAIL = {"Enron 1": "enron1.tar.xz", "SpamAssassin": "spamassassin.tar.xz"}
NAMES = [*TABLES, *MAIL]


def folder() -> Path:
    if not os.environ.get("PERCEPTRON_DATA"):
        sys.exit("Set PERCEPTRON_DATA to the folder of public data: see docs/measurements.md")
    return Path(os.environ["PERCEPTRON_DATA"]).resolve()


def read(data: Path, name: str) -> Iterator[Labelled]:
    """Every message of a corpus, as bytes, with its label."""
    if name in MAIL:
        for path, raw in sorted(archive(data / "mail" / MAIL[name])):
            if len(path.parts) > 2:
                yield raw, "spam" if path.parent.name.startswith("spam") else "ham"
        return
    file, separator, skip, text, label = TABLES[name]
    with open(data / "text" / file, encoding="utf-8", newline="") as lines:
        quoting = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
        for row in list(csv.reader(lines, delimiter=separator, quoting=quoting))[skip:]:
            yield row[text].encode(), "spam" if row[label].lower() in ("spam", "1") else "ham"


def archive(path: Path) -> Iterator[tuple[Path, bytes]]:
    with tarfile.open(path) as tar:
        for member in tar:
            if file := tar.extractfile(member):
                yield Path(member.name), file.read()


def split(data: Path, name: str) -> tuple[list[Labelled], list[Labelled]]:
    """The training part and the test part, which is about three tenths."""
    first: dict[bytes, Labelled] = {}
    for raw, label in read(data, name):
        if raw.strip():
            first.setdefault(sha256(b" ".join(raw.lower().split())).digest(), (raw, label))
    keys = sorted(first, key=lambda key: key[1:])
    return [first[k] for k in keys if k[0] % 10 >= 3], [first[k] for k in keys if k[0] % 10 < 3]


def lay_out(data: Path, name: str, below: Path) -> list[list[str]]:
    """Write the two parts below a folder, and give the command-line arguments that name each."""
    arguments = []
    for part, messages in zip(("train", "test"), split(data, name)):
        path = below / name.replace(" ", "") / part
        path.mkdir(parents=True, exist_ok=True)
        if name in MAIL:
            for i, (raw, label) in enumerate(messages):
                (path / label).mkdir(exist_ok=True)
                (path / label / f"{i:05}").write_bytes(raw)
            arguments.append(["--spam", str(path / "spam"), "--ham", str(path / "ham")])
        else:
            with open(path / "table.csv", "w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows((label, raw.decode()) for raw, label in messages)
            arguments.append([str(path / "table.csv")])
    return arguments
