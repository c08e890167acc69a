"""Correct a saved filter. The messages that it was trained on are not needed.

Repeating a correction changes nothing. To take one back, give the other label.

examples:
  perceptron spam learn -m model.json --ham wrongly-junked.eml
  echo "Claim your prize" | perceptron spam learn -m model.json --spam -
"""

from __future__ import annotations

from argparse import ArgumentParser

from perceptron_tools.console import count, counted, note
from perceptron_tools.messages.lock import locked
from perceptron_tools.messages.options import add_model
from perceptron_tools.messages.sources import add_source_options, labelled_messages
from spam import SpamFilter

MAX_EPOCHS = 20


def main(parser: ArgumentParser, argv: list[str]) -> None:
    add_model(parser, "the saved filter, which is changed")
    add_source_options(parser)
    args = parser.parse_intermixed_args(argv)
    messages = labelled_messages(args)
    with locked(args.model):
        spam_filter = SpamFilter.load(args.model)
        labels = {m.text: m.label for m in messages if spam_filter.tokenize(m.text)}
        learnt: set[str] = set()
        for _ in range(MAX_EPOCHS):  # one correction can undo another, so go round until clean
            texts = counted(labels, "learning")
            changed = {text for text in texts if spam_filter.learn(text, labels[text])}
            if not changed:
                break
            learnt |= changed
        if learnt:
            spam_filter.save(args.model)
    for message, given in zip(messages, spam_filter.predict(m.text for m in messages)):
        if given != message.label:
            note(f"{message.where}: still {given}; it is empty, or its twin has the other label")
    print(f"Learnt from {len(learnt):,} of {count(len(messages), 'message')}")
