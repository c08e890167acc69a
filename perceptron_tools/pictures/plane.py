"""Where examples and boundaries lie in the square that shows them.

Pixels count from the middle of the square, with y running down as in SVG.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import atan2, degrees, fsum, hypot
from typing import NamedTuple

from perceptron import Number, Row
from perceptron_tools.pictures.axes import Axis

HALF = 160  # of the square's side
RIM = HALF + 2  # where regions end, just out of sight
FAR = 1.5 * HALF  # from the middle to just beyond a corner
Point = tuple[float, float]
Score = tuple[float, float, float]  # (a, b, c): the pixel (x, y) scores a·x + b·y + c


class Plane:
    """A square around the examples. Its axes share a scale unless that would flatten the data."""

    def __init__(self, X: Sequence[Row], names: Sequence[str], bias_input: Number) -> None:
        columns = [[row[i] for row in X] for i in (0, 1)]
        ends = [(Fraction(min(column)), Fraction(max(column))) for column in columns]
        spans = [high - low for low, high in ends]
        self.stretched = 0 < 4 * min(spans) < max(spans)
        if not self.stretched:
            spans = [max(spans) or Fraction(1)] * 2
        reach = Fraction(3, 4) if len(X) < 10 else Fraction(3, 5)
        self.middle = [(low + high) / 2 for low, high in ends]
        self.pixel = [span * reach / HALF for span in spans]
        self.across, self.up = (
            Axis(name, middle - HALF * pixel, middle + HALF * pixel, 2 * HALF)
            for name, middle, pixel in zip(names, self.middle, self.pixel)
        )
        self.bias_input = Fraction(bias_input)

    def point(self, row: Row) -> Point:
        """The pixel of an example."""
        return self.across.place(row[0]) - HALF, HALF - self.up.place(row[1])

    def scores(self, *states: tuple[Row, Number]) -> list[Score]:
        """Each (weights, bias) as a score of pixels. One factor keeps them all within floats."""
        exact = []
        for weights, bias in states:
            u, v = Fraction(weights[0]), Fraction(weights[1])
            middle = u * self.middle[0] + v * self.middle[1] + Fraction(bias) * self.bias_input
            exact.append((u * self.pixel[0], -v * self.pixel[1], middle))
        size = max(abs(n) for score in exact for n in score) or 1
        return [(float(a / size), float(b / size), float(c / size)) for a, b, c in exact]


class Pose(NamedTuple):
    """A boundary, which needs no slope: turn by `angle`, and it is the line x = `offset`."""

    angle: float  # of the weight vector, in degrees
    offset: float
    length: float  # of the weight vector, as a share of the longest in the run


def poses(scores: Sequence[Score]) -> list[Pose]:
    """The pose of each boundary, turning the short way from one to the next.

    Zero weights have no boundary, so it waits out of sight, on the side that shades rightly.

    >>> poses([(0, 0, 0), (2, 0, -100)])
    [Pose(angle=0.0, offset=240.0, length=0.0), Pose(angle=0.0, offset=50.0, length=1.0)]
    """
    longest = max(hypot(a, b) for a, b, _ in scores) or 1
    angle = next((degrees(atan2(b, a)) for a, b, _ in scores if a or b), 0.0)
    found = []
    for a, b, c in scores:
        if length := hypot(a, b):
            angle += (degrees(atan2(b, a)) - angle + 180) % 360 - 180
            offset = max(-FAR, min(-c / length, FAR))
        else:
            offset = -FAR if c > 0 else FAR
        found.append(Pose(angle, offset, length / longest))
    return found


def regions(scores: Sequence[Score]) -> list[list[Point]]:
    """For each class, the corners of the part of the square where it alone scores highest."""
    found = []
    for i, (a, b, c) in enumerate(scores):
        corners: list[Point] = [(-RIM, -RIM), (RIM, -RIM), (RIM, RIM), (-RIM, RIM)]
        for p, q, r in (*scores[:i], *scores[i + 1 :]):
            corners = _positive_part(corners, (a - p, b - q, c - r))
        found.append(corners)
    return found


def edges(corners: list[Point]) -> list[tuple[Point, Point]]:
    """The sides of a polygon."""
    return list(zip(corners, corners[1:] + corners[:1]))


def area(corners: list[Point]) -> float:
    """The area of a polygon, by the shoelace formula."""
    return abs(fsum(x * next_y - next_x * y for (x, y), (next_x, next_y) in edges(corners))) / 2


def _positive_part(corners: list[Point], score: Score) -> list[Point]:
    """Cut a convex polygon down to where the score is above 0."""
    (a, b, c), kept = score, []
    for (x, y), (next_x, next_y) in edges(corners):
        here, there = a * x + b * y + c, a * next_x + b * next_y + c
        if here > 0:
            kept.append((x, y))
        if (here > 0) != (there > 0):
            t = here / (here - there)
            kept.append((x + t * (next_x - x), y + t * (next_y - y)))
    return kept
