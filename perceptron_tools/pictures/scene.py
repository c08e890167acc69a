"""What pictures of two classes and of many share: the examples, and the order of events.

Each update takes one beat: its example is ringed, then the boundary moves, and
leaves a dashed line where it was. Beat 0 is the start, and the end stays a while.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil

from perceptron import Label
from perceptron_tools.pictures.plane import Plane
from perceptron_tools.pictures.recording import Run, Update
from perceptron_tools.pictures.shapes import RING, marks
from perceptron_tools.pictures.svg import Timeline, moved

MAX_POINTS = 2000  # drawn; all of them are trained on
BEAT = 1.3  # seconds
ENDING = 3  # beats


class Scene:
    """A run on a plane. With no updates to show, it is a still of the end."""

    def __init__(self, run: Run, plane: Plane, updates: list[Update]) -> None:
        self.run, self.plane, self.updates = run, plane, updates
        self.time = Timeline(1 + len(updates) + ENDING, BEAT)
        self.drawn = [_spread(run, label) for label in run.model.classes]

    def in_turn(self, start: str, each: Iterable[str], end: str) -> str:
        """One thing at the start, one for each update, and one at the end."""
        if not self.updates:
            return end
        time = self.time
        beats = (time.during(i, i + 1, part) for i, part in enumerate([start, *each]) if part)
        return "\n".join([*beats, time.during(time.beats - ENDING, time.beats, end)])

    def examples(self) -> str:
        """A mark for each example, smaller in a crowd."""
        size = 1.0 if len(self.run.y) <= 400 else 0.6
        return "".join(
            marks(i, (self.plane.point(self.run.X[row]) for row in rows), size)
            for i, rows in enumerate(self.drawn)
        )

    def rings(self) -> str:
        """The example that causes each update."""
        rings = []
        for step in (update.step for update in self.updates):
            mark = marks(self.run.model.classes.index(step.label))
            rings.append(moved(*self.plane.point(self.run.X[step.row]), RING, mark))
        return self.in_turn("", rings, "")

    def notes(self) -> list[str]:
        """What the picture leaves out or bends."""
        notes, drawn = [], sum(map(len, self.drawn))
        if 0 < len(self.updates) < self.run.model.updates:
            notes.append(f"Of {self.run.model.updates:,} updates, {len(self.updates)} are shown.")
        if drawn < len(self.run.y):
            notes.append(f"Of {len(self.run.y):,} examples, {drawn:,} are drawn.")
        if self.plane.stretched and not self.run.many:
            notes.append("The axes differ in scale; the arrow is kept square to the boundary.")
        return notes


def _spread(run: Run, label: Label) -> list[int]:
    """The rows of a class that are drawn: all, or evenly spaced ones."""
    rows = [i for i, other in enumerate(run.y) if other == label]
    return rows[:: ceil(len(run.y) / MAX_POINTS)]
