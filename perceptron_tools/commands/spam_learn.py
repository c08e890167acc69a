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
from perceptron_tools.messages.options import add_model, add_threshold
from perceptron_tools.messages.sources import add_source_options, labelled_messages
from spam import SpamFilter, verdict

MAX_EPOCHS = 20


def main(parser: ArgumentParser, argv: list[str]) -> None:
    add_model(parser, "the saved filter, which is changed")
    add_source_options(parser)
    add_threshold(parser)
    args = parser.parse_intermixed_args(argv)
    messages = labelled_messages(args)
    with locked(args.model):
        spam_filter = SpamFilter.load(args.model)
        labels = {m.text: m.label for m in messages if spam_filter.tokenize(m.text)}
        learnt: set[str] = set()
        for _ in range(MAX_EPOCHS):  # one correction can undo another, so go round until clean
            texts = counted(labels, "learning")
            changed = {t for t in texts if spam_filter.learn(t, labels[t], args.threshold)}
            if not changed:
                break
            learnt |= changed
        if learnt:
            spam_filter.save(args.model)
    for message, score in zip(messages, spam_filter.decision_function(m.text for m in messages)):
        if (given := verdict(score, args.threshold)) != message.label:
            note(f"{message.where}: still {given}; it is empty, or its twin has the other label")
    print(f"Learnt from {len(learnt):,} of {count(len(messages), 'message')}")
