"""The raw mails in a file, an mbox, a folder or a Maildir.

The standard `mailbox` module opens an mbox for writing, and creates a mistyped path.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from perceptron_tools.files import opened

# "From ", then a sender and a date or a bare address. Prose that starts with "From " has neither.
_DATE = rb"\w{3},? +(?:\w{3} +\d\d?|\d\d? \w{3}) (?:\d{4} )?\d\d?:\d\d"
SEPARATOR = re.compile(rb"From (?:.{0,300} %b|(?:[^\s@]+@\S+|MAILER-DAEMON|-)\s*$)" % _DATE)
_ESCAPED = re.compile(rb">+From ")
_INDEXES = (".msf",)  # what Thunderbird keeps beside each mbox


def mails(path: str) -> Iterator[tuple[str, bytes | None]]:
    """Where each mail is, and its bytes: None for a file that is empty, binary or unreadable."""
    if not os.path.isdir(path):
        yield from _in_file(path, may_be_mbox=True)
        return
    for file, in_maildir in _files(path):
        try:
            yield from _in_file(file, may_be_mbox=not in_maildir)
        except OSError:
            yield file, None


def is_maildir(path: str) -> bool:
    return all(os.path.isdir(os.path.join(path, name)) for name in ("cur", "new"))


def split(lines: Iterable[bytes], name: str) -> Iterator[tuple[str, bytes]]:
    r"""The mails of an mbox, one at a time.

    >>> list(split([b"From a@x\n", b"hi\n", b"\n", b"From b@x\n", b">From me\n"], "box"))
    [('box, mail 1', b'hi\n\n'), ('box, mail 2', b'From me\n')]
    """
    mail: list[bytes] = []
    number = 0
    for line in lines:
        if line.startswith(b"From ") and SEPARATOR.match(line):
            if number:
                yield f"{name}, mail {number}", b"".join(mail)
            mail, number = [], number + 1
        else:
            mail.append(line[1:] if line[0] == ord(">") and _ESCAPED.match(line) else line)
    yield f"{name}, mail {number}" if number > 1 else name, b"".join(mail)


def _files(folder: str) -> Iterator[tuple[str, bool]]:
    """Every file below a folder, in order. Dot names are left out, such as a Maildir's .Junk."""
    maildir = is_maildir(folder)
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or (maildir and entry.name not in ("cur", "new")):
            continue
        if entry.is_dir(follow_symlinks=False) or maildir:
            yield from ((file, maildir or within) for file, within in _files(entry.path))
        elif entry.is_file() and not entry.name.endswith(_INDEXES):
            yield entry.path, False


def _in_file(path: str, may_be_mbox: bool) -> Iterator[tuple[str, bytes | None]]:
    with opened(path) as file:
        first = next((line for line in file if line.strip()), b"")
        if may_be_mbox and SEPARATOR.match(first):
            yield from split(chain([first], file), path)
        else:
            raw = first + file.read(1000)
            binary = b"\0" in raw and not re.match(rb"[\w-]+:", raw)
            yield path, raw + file.read() if raw and not binary else None
