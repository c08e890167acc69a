"""Numbers as people write them: reading cells and options, and printing exact values."""

from __future__ import annotations

import re
from collections.abc import Collection
from fractions import Fraction
from math import isfinite

from perceptron import Number

PLAIN = re.compile(r"[-+]?((\d{1,400}(\.\d{0,400})?|\.\d{1,400})([eE][-+]?\d{1,3})?)", re.ASCII)
RATIO = re.compile(r"[-+]?\d{1,300}/[1-9]\d{0,300}", re.ASCII)
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '\xa0\u202f]\d{3})+(\.\d*)?", re.ASCII)
SWAP_MARKS = str.maketrans(",.", ".,")


def number(text: str, exact: bool = True, decimal: str = ".") -> Number | None:
    """The finite number that the text spells, or None. `decimal` is the decimal mark.

    >>> number("0.3"), number("3/10"), number("+2.0"), number("1.234,5", False, ","), number("nan")
    (Fraction(3, 10), Fraction(3, 10), 2, 1234.5, None)
    """
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if decimal == ",":
        text = text.translate(SWAP_MARKS)
    if GROUPED.fullmatch(text):
        text = re.sub(r"[^-\d.]", "", text)
    if PLAIN.fullmatch(text) and isfinite(value := float(text)):
        return simplest(Fraction(text)) if exact else value
    if RATIO.fullmatch(text):
        return simplest(Fraction(text)) if exact else float(Fraction(text))
    return None


def is_number(text: str) -> bool:
    """Whether the text is a number under either decimal mark."""
    return number(text, False) is not None or number(text, False, ",") is not None


def decimal_mark(cells: Collection[str]) -> str | None:
    """The decimal mark that these cells use, or None if they can be read both ways.

    >>> decimal_mark(["1,234", "0,5"]), decimal_mark(["1,234", "0.5"]), decimal_mark(["1,234"])
    (',', '.', None)
    """
    if not any("," in cell and is_number(cell) for cell in cells):
        return "."
    point, comma = (sum(number(cell, False, mark) is not None for cell in cells) for mark in ".,")
    return None if point == comma else "." if point > comma else ","


def simplest(value: Fraction) -> int | Fraction:
    """An int if the value is whole, because ints are much faster than Fractions."""
    return value.numerator if value.denominator == 1 else value


def spell(value: Number, fractions: bool = False) -> str:
    """An exact number in full: as a decimal if that ends, else or on request as a fraction.

    >>> spell(Fraction(-7, 10)), spell(Fraction(-7, 10), fractions=True), spell(Fraction(1, 3))
    ('-0.7', '-7/10', '1/3')
    """
    value = Fraction(value)
    places = value.denominator.bit_length()  # enough, if it has no factors but 2 and 5
    digits, rest = divmod(abs(value.numerator) * 10**places, value.denominator)
    if fractions or rest or value.denominator == 1:
        return str(value)
    whole, part = divmod(digits, 10**places)
    return f"{'-' if value < 0 else ''}{whole}.{part:0{places}}".rstrip("0")
