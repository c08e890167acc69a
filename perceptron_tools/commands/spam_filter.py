"""Copy a mail from stdin to stdout, adding a header such as "X-Perceptron-Spam: ham; score=-1.204".

Any such header from the sender is removed; every other byte is kept. The exit status is 0
for spam and ham alike. If the mail cannot be judged, it is still written, and the status is 75.

example:
  perceptron spam filter -m model.json < mail.eml
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser

from perceptron_tools.console import describe, note
from perceptron_tools.messages.mime import mail_text
from perceptron_tools.messages.options import add_model, add_threshold
from perceptron_tools.messages.stamp import stamped, unstamped
from spam import SpamFilter, verdict

EX_TEMPFAIL = 75


def main(parser: ArgumentParser, argv: list[str]) -> int:
    add_model(parser)
    add_threshold(parser)
    try:
        args = parser.parse_args(argv)
    except SystemExit as stop:
        if not stop.code or sys.stdin.isatty():
            raise
        args = None  # a typing slip in a delivery recipe must not lose the mail
    mail, status = unstamped(sys.stdin.buffer.read()), EX_TEMPFAIL
    try:
        if args:
            [score] = SpamFilter.load(args.model).decision_function([mail_text(mail)])
            mail, status = stamped(mail, f"{verdict(score, args.threshold)}; score={score:.3f}"), 0
    except Exception as error:  # nor must anything else
        note(f"perceptron: {describe(error)}; the mail is passed on without a verdict")
    sys.stdout.buffer.write(mail)
    return status
