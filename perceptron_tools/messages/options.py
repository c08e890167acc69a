"""The options that the spam commands share."""

from __future__ import annotations

from argparse import ArgumentParser
from math import isfinite


def number(text: str) -> float:
    """A finite number, which `float` does not insist on."""
    if not isfinite(value := float(text.replace(",", "."))):
        raise ValueError(text)
    return value


def add_model(parser: ArgumentParser, about: str = "the saved filter") -> None:
    parser.add_argument("-m", "--model", required=True, help=about)


def add_threshold(parser: ArgumentParser) -> None:
    about = "scores above it are spam; raise it to lose less good mail (default: 0)"
    parser.add_argument("--threshold", type=number, default=0.0, help=about)
