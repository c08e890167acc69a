"""A box with two axes, and the way from data to pixels."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from perceptron import Number
from perceptron_tools.pictures.svg import FAINT, GREY, shorten, stroke, tag, text


class Axis(NamedTuple):
    """The values from low to high, spread over so many pixels."""

    name: str
    low: Fraction
    high: Fraction
    pixels: int
    whole: bool = False  # whether it counts things, so that a tick between integers is no use

    def place(self, value: Number) -> float:
        """How many pixels the value is from the low end."""
        return float((Fraction(value) - self.low) / (self.high - self.low) * self.pixels)

    def ticks(self, gap: int) -> list[tuple[float, str]]:
        """Round values, as places and labels, at least `gap` pixels apart.

        >>> Axis("x", Fraction(-1, 4), Fraction(3, 4), 200).ticks(45)
        [(50.0, '0'), (150.0, '0.5')]
        """
        least = (self.high - self.low) * gap / self.pixels
        least = max(least, Fraction(1)) if self.whole else least
        power = floor(log10(least.numerator) - log10(least.denominator))
        steps = (Decimal(n).scaleb(power) for n in (1, 2, 5, 10, 20))
        step = next(step for step in steps if Fraction(step) >= least)
        first, last = ceil(self.low / Fraction(step)), floor(self.high / Fraction(step))
        values = [(n * step).normalize() for n in range(first, last + 1)]
        return [(self.place(Fraction(value)), _label(value)) for value in values]


def _label(value: Decimal) -> str:
    plain, powers = f"{value:,f}", f"{value:e}"
    return (powers if len(powers) + 3 < len(plain) else plain).replace("-", "−")


def axes(across: Axis, up: Axis) -> str:
    """The box, with its top left corner at the origin, and its ticks and names."""
    width, height = across.pixels, up.pixels
    small = {"font_size": 11, "fill": GREY}
    parts = [tag("rect", width=width, height=height, fill="none", stroke=FAINT)]
    for x, label in _spaced(across):
        parts.append(stroke(f"M{x:.1f} {height}v4", GREY, 1))
        parts.append(text(x, height + 16, label, text_anchor="middle", **small))
    turned = any(len(label) > 6 for _, label in up.ticks(30))
    for y, label in _spaced(up) if turned or width == height else up.ticks(30):
        parts.append(stroke(f"M0 {height - y:.1f}h-4", GREY, 1))
        if turned:
            parts.append(_upright(-8, height - y, label, **small))
        else:
            parts.append(text(-7, height - y + 4, label, text_anchor="end", **small))
    parts.append(text(width / 2, height + 33, shorten(across.name, 40), text_anchor="middle"))
    return "".join([*parts, _upright(-46, height / 2, shorten(up.name, 40))])


def _spaced(axis: Axis) -> list[tuple[float, str]]:
    """Few enough ticks for their labels to stand side by side."""
    longest = max((len(label) for _, label in axis.ticks(30)), default=0)
    return axis.ticks(16 + 7 * longest)


def _upright(x: float, y: float, words: str, **style: object) -> str:
    return text(-y, x, words, transform="rotate(-90)", text_anchor="middle", **style)
