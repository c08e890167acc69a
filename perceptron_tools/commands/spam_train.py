"""Train a spam filter on labelled messages, and save it.

examples:
  perceptron spam train -m model.json messages.csv
  perceptron spam train -m model.json --spam junk.mbox --ham ~/Maildir
"""

from __future__ import annotations

from argparse import ArgumentParser

from perceptron_tools.console import count, printable, working
from perceptron_tools.messages.lock import locked
from perceptron_tools.messages.options import add_model
from perceptron_tools.messages.sources import add_source_options, labelled_messages
from perceptron_tools.target import check_target
from spam import FORMAT, SpamFilter


def main(parser: ArgumentParser, argv: list[str]) -> None:
    add_model(parser, "where to save the filter")
    add_source_options(parser)
    args = parser.parse_intermixed_args(argv)
    check_target(args.model, FORMAT)
    _, texts, labels = zip(*labelled_messages(args))
    with working("training"):
        spam_filter = SpamFilter().fit(texts, labels)
    with locked(args.model):
        spam_filter.save(args.model)
    size = count(len(spam_filter.weights), "feature")
    print(f"Saved a filter of {size} to {printable(args.model)}")
