"""Mailboxes and MIME."""

import base64
import gzip
from email.message import EmailMessage

import pytest

from bench import corpora
from perceptron_tools.messages.mailboxes import mails
from perceptron_tools.messages.mime import MAX_BYTES, mail_text
from spam import words

FROM = b"From a@b.example Mon Jan  5 09:00:00 2026\n"


def nested(depth):
    parts = (
        b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (i, i) for i in range(depth)
    )
    return b"".join(parts) + b"\nprize"


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("charset", "word"), [("utf-8", "приз"), ("koi8-r", "приз"), ("gbk", "奖")]
)
def test_mime_is_decoded(transfer, charset, word):
    mail = EmailMessage()
    mail["Subject"] = "größer " * 20
    mail.set_content(f"win {word}", charset=charset, cte=transfer)
    mail.add_alternative('<p>cl<b>ic</b>k</p><a href="http://a.example">here</a>', subtype="html")
    mail.add_attachment(b"secret", "application", "zip", filename="счёт.zip")
    found = words(mail_text(mail.as_bytes()))
    assert {word, "click", "here", "http://a.example", "счёт.zip"} <= set(found)
    assert found.count("grösser") == 20 and "secret" not in found


@pytest.mark.parametrize(
    ("raw", "word"),
    [
        (b"Content-Transfer-Encoding: base64 \n\n" + base64.b64encode(b"prize"), "prize"),
        (b"Content-Type: multipart/mixed; boundary=never\n\nprize", "prize"),
        (b"Content-Type: text/plain; charset=unknown-8bit\n\nprize", "prize"),
        (b"Content-Type: text/plain; charset=gb2312\n\n" + "獎".encode("gbk"), "獎"),
        (b"Content-Type: text/plain; charset=x-gbk\n\n" + "獎".encode("gbk"), "獎"),
        (b"Content-Type: text/plain; charset=shift_jis\n\n" + "髙".encode("cp932"), "髙"),
        (b"Content-Type: text/plain; charset=ks_c_5601-1987\n\n" + "똠".encode("cp949"), "똠"),
        (b"Content-Type: text/plain; charset*=a; charset*0=b\n\nprize", "prize"),
        (b"Content-Type: multipart/mixed; boundary*=a; boundary*0=b\n\nprize", "prize"),
        (b"Content-Type: text/html\n\n<![foo]>pr<!-- x -->i&#122;e &#" + b"9" * 5000, "prize"),
        (b"Content-Type: text/html\n\n" + b"<a " * 100_000 + b"<p>prize", "prize"),
        (b"Message-ID: <>\nFrom: a@\nSubject: =?x?b?A?= prize\n\n", "prize"),
        ("Subject: приз =?utf-8?q?caf=C3=A9?=\n\n".encode(), "приз"),
        (b"Subject:" + b" " * 5000 + b"x" + b"\n " * 5000 + b"prize\n\n", "prize"),
        (b"Prize: not a header", "prize:"),
        (b"To: a\n\n" + b"\n" * 3 * MAX_BYTES + b"prize", "prize"),
        (b"To: a" + b"\n" * 50_000 + b"prize" + b"\n" * 50_000, "prize"),
        (b"Content-Transfer-Encoding: base64\n\n" + base64.b64encode(b"prize abc")[:9], "prize"),
        (b"Content-Type: text/html\n\n<!-->prize <!-- a -->", "prize"),
        (b"To: a\n\n<br><!-- prize", "prize"),
        (b"To: a\n\n<!-- prize -->", "prize"),
        (("prize a" + "\u0301" * 200_000 + "\u0316" * 200_000).encode(), "prize"),
        (nested(3000), "prize"),
    ],
    ids=lambda value: repr(value[:50]),
)
def test_a_malformed_mail_is_read_as_far_as_it_can_be(raw, word):
    assert word in words(mail_text(raw))


def test_no_verdict_is_read():
    clean = b"Subject: hi\n\nbody"
    for verdict in (
        b"X-Spam-Status: Yes,\n score=9",
        b"X-Bogosity: Spam",
        b"X-Perceptron-Spam: ham",
    ):
        assert mail_text(verdict + b"\n" + clean) == mail_text(clean)
        assert mail_text(b"To: a\nbroken\n" + verdict + b"\n") == mail_text(b"To: a\nbroken\n")
    for tag in (b"[SPAM]", b"***SPAM***", b"{Spam?}", b"*****SPAM(5.2)*****", b"SPAM:"):
        assert words(mail_text(clean.replace(b"hi", tag + b" hi"))) == words(mail_text(clean))


def read(path):
    return [raw for _, raw in mails(str(path))]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_an_mbox_splits_only_between_mails(ending, tmp_path):
    first, second = (
        b"To: a\n\nFrom Monday Jan 5 10:00 on\n>From b\n\n".replace(b"\n", ending),
        b"To: b",
    )
    box = (FROM + b"%b" + FROM + b"%b").replace(b"\n", ending) % (first, second)
    (tmp_path / "box").write_bytes(box)
    (tmp_path / "box.gz").write_bytes(gzip.compress(box))
    assert read(tmp_path / "box") == read(tmp_path / "box.gz") == [first.replace(b">", b""), second]


def test_a_maildir_is_its_cur_and_new(tmp_path):
    for name in ("new/2", "cur/1", "cur/.hidden", "tmp/3", ".Junk/cur/4", "dovecot-uidlist"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    assert read(tmp_path) == [b"cur/1", b"new/2"]


def test_a_folder_reports_what_it_skips(tmp_path):
    (tmp_path / "sub").mkdir()
    for name, raw in {
        "a": b"hi",
        "b": b"\n",
        "c": b"\x89PNG\r\n\x1a\n\0",
        "sub/d": FROM * 2,
    }.items():
        (tmp_path / name).write_bytes(raw)
    assert read(tmp_path) == [b"hi", None, None, b"", b""]


def test_a_mistyped_path_is_not_created(tmp_path):
    with pytest.raises(FileNotFoundError):
        read(tmp_path / "inbx")
    assert not list(tmp_path.iterdir())


def test_the_mime_samples_are_read(data):
    samples = corpora.archive(data / "mail/mime-samples.tar.xz")
    texts = [mail_text(raw) for path, raw in samples if path.suffix == ".eml"]
    assert len(texts) == 69 and all(len(words(text)) > 3 for text in texts)
    assert any("まみむめも" in text for text in texts)
