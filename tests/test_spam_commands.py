"""The spam commands, but for `filter`."""

import json
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_tools.cli import COMMANDS
from perceptron_tools.commands.spam_evaluate import cross_validate
from perceptron_tools.messages import lock
from perceptron_tools.messages.sources import Message
from spam import SpamFilter

ROOT = Path(__file__).parent.parent
TABLE, MAIL = ROOT / "samples/messages.csv", ROOT / "samples/new.eml"
SPAM, HAM = "Claim your free prize now", "See you at lunch tomorrow"


@pytest.fixture
def model(sample_model, tmp_path):
    return Path(shutil.copy(sample_model, tmp_path))


def verdicts(result):
    assert result.status == 0, result.err
    return [line.split()[0] for line in result.out.splitlines()]


def start_learning(model, text, program=("-m", "perceptron_tools"), **options):
    (message := model.with_name(text)).write_text(text)
    command = [sys.executable, "-B", *program, "spam", "learn", "-m", model, "--spam", message]
    return subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(command, cli):
    result = cli(*command.split(), "--help")
    assert result.status == 0 and f"  perceptron {command}" in result.out.partition("example")[2]


def test_classify_takes_arguments_lines_and_mail(cli, model):
    def classify(*arguments, stdin=b""):
        return verdicts(cli("spam", "classify", "-m", model, *arguments, stdin=stdin))

    assert classify(SPAM, HAM, "") == ["spam", "ham", "ham"]
    assert classify(stdin=f"\ufeff{SPAM}\r\n\nTo: Mum\x85{HAM}\n".encode()) == [
        "spam",
        "ham",
        "ham",
    ]
    assert (
        classify(MAIL) == classify("--mail", MAIL) == classify(stdin=MAIL.read_bytes()) == ["spam"]
    )
    assert len(classify(stdin=(ROOT / "samples/junk.mbox").read_bytes())) == 6
    assert classify(SPAM, "--threshold", "9") == classify("<p>See y<b>ou</b> there</p>") == ["ham"]


def test_a_mistyped_file_or_a_table_is_not_judged_as_a_message(cli, model):
    for argument in ("nwe.eml", ROOT / "samples/inbx", TABLE):
        assert cli("spam", "classify", "-m", model, argument).status == 1
    assert len(verdicts(cli("spam", "classify", "-m", model, ".", "/", "and/or", "./a b"))) == 4


def test_a_message_cannot_drive_the_terminal(cli, model):
    for command in ("classify", "explain"):
        assert "\x1b" not in cli("spam", command, "-m", model, "free \x1b[2J\nprize").out


def test_explain_adds_up(cli, model):
    lines = cli("spam", "explain", "-m", model, "--top", "2", SPAM).out.splitlines()
    parts = [float(line.split()[0]) for line in lines[1:]]
    assert len(parts) == 3 and sum(parts) == pytest.approx(float(lines[0].split()[1]), abs=0.002)


def test_evaluate_counts_lists_and_finds_a_threshold(cli, model, tmp_path):
    (table := tmp_path / "t.csv").write_text(f"ham,{SPAM}\nham,{HAM}\nspam,{HAM}\nspam,{HAM}")

    def evaluate(*options):
        return json.loads(cli("spam", "evaluate", "-m", model, table, "--json", *options).out)

    f = evaluate("--mistakes")
    assert [f[k] for k in ("ham", "spam", "false_positives", "false_negatives")] == [2, 2, 1, 2]
    assert [f[k] for k in ("precision", "recall", "roc_area")] == [0, 0, 0.25]
    assert [m["where"][-1] for m in f["mistakes"]] == ["1", "3", "4"]
    assert evaluate("--threshold", f["wanted_threshold"])["false_positives"] == 0
    assert evaluate("--threshold", f["wanted_threshold"] - 0.001)["false_positives"] == 1


def test_cross_validation_keeps_duplicates_together(monkeypatch):
    texts = [
        f"to: {n}\n\n{body}" for word in "abcdefgh" for n, body in enumerate((word, word.upper()))
    ]
    trained, fit = [], SpamFilter.fit
    monkeypatch.setattr(SpamFilter, "fit", lambda f, X, y: trained.append(X) or fit(f, X, y))
    cross_validate(
        [Message("", text, "spam" if i < 8 else "ham") for i, text in enumerate(texts)], 4
    )
    assert len(trained) == 4
    assert all(
        (a in part) == (b in part) for part in trained for a, b in zip(texts[::2], texts[1::2])
    )


def test_learn_holds_repeats_and_reverses(cli, model):
    for label in ("spam", "ham"):
        cli("spam", "learn", "-m", model, f"--{label}", "-", stdin=HAM.encode())
        saved = model.read_bytes()
        assert verdicts(cli("spam", "classify", "-m", model, HAM)) == [label]
        cli("spam", "learn", "-m", model, f"--{label}", "-", stdin=HAM.encode())
        assert model.read_bytes() == saved


def test_corrections_given_together_all_hold(cli, model):
    (table := model.with_name("t.csv")).write_text(f"spam,{HAM}\nham,{HAM} then")
    cli("spam", "learn", "-m", model, table)
    assert SpamFilter.load(model).predict([HAM, f"{HAM} then"]) == ["spam", "ham"]


def test_corrections_at_once_all_survive(model):
    marks = ["qqa", "qqb", "qqc", "qqd", "qqe", "qqf"]
    texts = map("{} {}".format, ["lunch", "sorry", "you", "me", "the", "tomorrow"], marks)
    for process in [start_learning(model, text) for text in texts]:
        process.communicate()
    assert {f" {mark} " for mark in marks} <= SpamFilter.load(model).index.keys()


def test_the_lock_for_windows_excludes_and_frees(model, monkeypatch):
    import sqlite3

    monkeypatch.setattr(lock, "sys", SimpleNamespace(platform="win32"))
    other = sqlite3.connect(f"{model}.lock", timeout=0)
    with lock.locked(str(model)), pytest.raises(sqlite3.OperationalError):
        other.execute("BEGIN EXCLUSIVE")
    other.execute("BEGIN EXCLUSIVE")
    other.close()


def test_a_full_disk_or_a_kill_leaves_the_model_whole_and_unlocked(model):
    before = model.read_bytes()
    full = start_learning(
        model, HAM, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert "File too large" in full.communicate()[1] and full.returncode == 1
    die = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
    die += "from perceptron_tools.cli import main; main()"
    killed = start_learning(model, HAM, program=("-c", die))
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL and model.read_bytes() == before
    start_learning(model, HAM).communicate(timeout=60)
    assert SpamFilter.load(model).predict([HAM]) == ["spam"]


def test_train_replaces_only_a_filter(cli, model, tmp_path):
    assert cli("spam", "train", "-m", model, TABLE).status == 0
    table = shutil.copy(TABLE, tmp_path)
    result = cli("spam", "train", "-m", table, table)
    assert result.status == 1 and Path(table).read_bytes() == TABLE.read_bytes()


SCRAPS = [
    b"spam",
    b"ham",
    b"1",
    b",",
    b";",
    b"\t",
    b'"',
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"text",
    b"a b",
]


@given(
    st.lists(st.sampled_from(SCRAPS) | st.binary(max_size=4), max_size=30).map(b"".join),
    st.sampled_from(["train -", "evaluate -", "learn -", "learn --spam -", "classify", "explain"]),
)
def test_no_input_gives_a_traceback(cli, sample_model, tmp_path, raw, command):
    model = shutil.copy(sample_model, tmp_path)
    result = cli("spam", *command.split(), "-m", model, stdin=raw)
    assert result.status == 0 or result.err.splitlines()[-1].startswith("perceptron: ")
