"""What examples, boundaries and weight vectors look like."""

from __future__ import annotations

from collections.abc import Iterable

from perceptron_tools.pictures.plane import FAR, HALF, Point, Pose, edges
from perceptron_tools.pictures.svg import COLOURS, GREY, INK, PAPER, stroke, tag

SHAPES = (  # a square, a circle, a triangle, a diamond and a cross
    "m-4-4h8v8h-8z",
    "m-4.6 0a4.6 4.6 0 0 1 9.2 0a4.6 4.6 0 0 1-9.2 0z",
    "m0-6l5.5 10h-11z",
    "m0-6l6 6-6 6-6-6z",
    "m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
)
MAX_CLASSES = len(SHAPES) * len(COLOURS)  # so that no two classes share a mark
SHADE = 0.13  # the opacity of a side or a region
DASH = "M-12 0h24"  # a piece of line, for the legend
RING = tag("circle", r=11, fill="#f0e442", fill_opacity=0.7, stroke=INK, stroke_width=1.5)
HEAD, NO_HEAD = "l-8-3.5v7l8-3.5z", "l0 0v0l0 0z"  # alike in form, so one can turn into the other


def marks(place: int, points: Iterable[Point] = ((0, 0),), size: float = 1) -> str:
    """The mark of the class in this place, at each point."""
    shape = SHAPES[place % len(SHAPES)]
    path = "".join(dict.fromkeys(f"M{x / size:.1f} {y / size:.1f}{shape}" for x, y in points))
    rim = {"stroke": PAPER, "stroke_width": 1.5, "paint_order": "stroke"}
    return tag("path", d=path, fill=colour(place), transform=f"scale({size:g})", **rim)


def colour(place: int) -> str:
    """The colour of the class in this place."""
    return COLOURS[place % len(COLOURS)]


def line(pose: Pose) -> str:
    """The path of a boundary, before it is turned. Likewise `side` and `arrow`."""
    return f"M{pose.offset:.1f}-{FAR:g}V{FAR:g}"


def side(pose: Pose) -> str:
    """The positive side."""
    return f"{line(pose)}H{FAR:g}V-{FAR:g}z"


def arrow(pose: Pose) -> str:
    """The weight vector stands on the boundary, or as near as it can while in sight."""
    length, head = (20 + 45 * pose.length, HEAD) if pose.length else (0, NO_HEAD)
    tail = max(4 - HALF, min(pose.offset, HALF - 4 - length))
    return f"M{tail:.1f} 0h{length:.1f}{head}"


def ghost(path: str, **attributes: object) -> str:
    """Where a boundary was."""
    return stroke(path, GREY, 1.5, stroke_dasharray="5 4", **attributes)


def swatch(fill: str) -> str:
    """A patch of shade, for the legend."""
    return tag("path", d="M-12-7h24v14h-24z", fill=fill, fill_opacity=0.2)


def borders(polygons: list[list[Point]]) -> str:
    """The path of every edge. A shared one is in it once, or its dashes would fill each other."""
    every = (edge for corners in polygons for edge in edges(corners))
    ends = (sorted(f"{x:.1f} {y:.1f}" for x, y in edge) for edge in every)
    return "".join(dict.fromkeys(f"M{start}L{end}" for start, end in ends))
