"""The examples and the boundary between them, moving update by update or still.

Each update takes one beat: its example is ringed, then the boundary moves, and
leaves a dashed line where it was. Beat 0 is the start, and the end stays a while.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from statistics import fmean

from perceptron import PerceptronError
from perceptron_tools.pictures import captions, shapes, svg
from perceptron_tools.pictures.axes import axes
from perceptron_tools.pictures.plane import HALF, Plane, Point, Pose, area, poses, regions
from perceptron_tools.pictures.recording import Run, State, Update
from perceptron_tools.pictures.svg import BLUE, GREEN, GREY, INK, moved, stroke, tag

MAX_POINTS = 2000  # drawn; all of them are trained on
SECONDS, MOVE, ARRIVE, ENDING = 1.3, 0.35, 0.7, 3  # a beat in seconds, then moments in beats
SIDE = 416  # where the captions and the legend start
SHADE = 0.13


def boundary(run: Run, title: str, names: Sequence[str], moving: bool) -> tuple[str, str]:
    """Train, and give the SVG and its summary."""
    if len(run.model.classes) > shapes.MAX_CLASSES:
        found = f"{len(run.model.classes):,} classes are more than the {shapes.MAX_CLASSES} marks"
        raise PerceptronError(f"{found} that can be told apart; draw the curve")
    updates, outcome = run.updates(), run.outcome()
    scene = Scene(run, Plane(run.X, names, run.model.bias_input), updates if moving else [])
    entries = scene.legend()
    top = max(190, 2 * HALF + 32 - 20 * len(entries))  # it ends level with the square, if it can
    layers = scene.regions() if run.many else scene.lines()
    square = {"width": 2 * HALF, "height": 2 * HALF, "overflow": "hidden"}
    clipped = tag("svg", moved(HALF, HALF, layers, scene.rings()), **square)
    summary = "{}: {}; {}".format(*outcome)
    return svg.card(
        max(2 * HALF + 68, top + 20 * len(entries) + 6),
        summary,
        scene.notes(),
        moved(68, 20, axes(scene.plane.across, scene.plane.up), clipped),
        svg.text(SIDE, 32, svg.shorten(title, 38), fill=GREY),
        moved(SIDE, 58, scene.captions(outcome)),
        svg.legend(SIDE, top, entries),
    ), summary


class Scene:
    """The layers of the picture. With no updates to show, it is a still of the end."""

    def __init__(self, run: Run, plane: Plane, updates: list[Update]) -> None:
        self.run, self.plane, self.updates = run, plane, updates
        self.end = len(updates) + 1
        self.time = svg.Timeline(self.end + ENDING, SECONDS)
        self.drawn = [_spread(run, label) for label in run.model.classes]

    def _in_turn(self, start: str, each: Iterable[str], end: str) -> str:
        """One thing at the start, one for each update, and one at the end."""
        if not self.updates:
            return end
        beats = (self.time.during(i, i + 1, part) for i, part in enumerate([start, *each]) if part)
        return "\n".join([*beats, self.time.during(self.end, self.time.beats, end)])

    def captions(self, outcome: tuple[str, str, str]) -> str:
        each = (captions.at_update(self.run, update) for update in self.updates)
        return self._in_turn(captions.at_start(self.run), each, captions.at_end(self.run, outcome))

    def _examples(self) -> str:
        size = 1.0 if len(self.run.y) <= 400 else 0.6
        return "".join(
            shapes.marks(i, (self.plane.point(self.run.X[row]) for row in rows), size)
            for i, rows in enumerate(self.drawn)
        )

    def rings(self) -> str:
        """The example that causes each update."""
        rings = []
        for step in (update.step for update in self.updates):
            mark = shapes.marks(self.run.model.classes.index(step.label))
            rings.append(moved(*self.plane.point(self.run.X[step.row]), shapes.RING, mark))
        return self._in_turn("", rings, "")

    def regions(self) -> str:
        """Many classes: the regions change in the middle of each beat."""
        each = (
            self.time.during(i, i + 0.5, self._regions(update.before))
            + self.time.during(i + 0.5, i + 1, self._regions(update.after, update.before))
            for i, update in enumerate(self.updates, 1)
        )
        start, end = self._regions(self.run.start), self._regions(self.run.kept())
        return self._in_turn(start, each, end) + self._examples()

    def _regions(self, state: State, before: State | None = None) -> str:
        parts = [shapes.ghost(shapes.borders(self._corners(before)))] if before else []
        for i, corners in enumerate(polygons := self._corners(state)):
            outline = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
            if corners:
                parts.append(
                    tag("polygon", points=outline, fill=shapes.colour(i), fill_opacity=SHADE)
                )
            name = svg.shorten(self.run.names[self.run.model.classes[i]], 12)
            if area(corners) > 1000 * len(name):  # where it fits, colour is not the only clue
                x, y = map(fmean, zip(*corners))
                parts.append(svg.text(x, y, name, fill=GREY, text_anchor="middle"))
        return "".join([*parts, stroke(shapes.borders(polygons), INK, 1.5)])

    def _corners(self, state: State) -> list[list[Point]]:
        weights, bias = state
        return regions(self.plane.scores(*((weights[c], bias[c]) for c in self.run.model.classes)))

    def lines(self) -> str:
        """Two classes: the line glides. The shade goes with the weights that predict."""
        run, latest = self.run, [(0.0, self.run.start)]
        kept = latest.copy()
        for i, update in enumerate(self.updates, 1):
            latest += [(i, latest[-1][1]), (i, update.before)]  # a jump over skipped updates
            latest += [(i + MOVE, update.before), (i + ARRIVE, update.after)]
            kept += [(i + ARRIVE, kept[-1][1]), (i + 1, update.kept)]
        last, best = self._track(latest, run.model.snapshot()), self._track(kept, run.kept())
        ghosts = (
            shapes.ghost(shapes.line(p), transform=f"rotate({p.angle:.1f})")
            for _, p in last[2:-1:4]
        )
        return "\n".join(
            [
                self._glide(
                    best if run.keeps else last, shapes.side, fill=BLUE, fill_opacity=SHADE
                ),
                self._examples(),
                self._glide(best, shapes.line, stroke=GREEN, stroke_width=5) if run.keeps else "",
                self._in_turn("", ghosts, ""),
                self._glide(last, shapes.line, stroke=INK, stroke_width=2),
                self._glide(last, shapes.arrow, stroke=INK, stroke_width=2),
            ]
        )

    def _track(self, keys: list[tuple[float, State]], end: State) -> list[tuple[float, Pose]]:
        beats, states = zip(*(keys if self.updates else []), (self.time.beats, end))
        return list(zip(beats, poses(self.plane.scores(*states))))

    def _glide(
        self, track: list[tuple[float, Pose]], shape: Callable[[Pose], str], **style: object
    ) -> str:
        """A shape that turns and slides with a boundary."""
        keys, end = list(dict.fromkeys(track)), track[-1][1]
        angles = [(t, f"{p.angle:.1f}") for t, p in keys]
        turn = self.time.animate("transform", angles, type="rotate")
        slide = self.time.animate("d", [(t, shape(p)) for t, p in keys])
        return tag("path", turn, slide, d=shape(end), transform=f"rotate({end.angle:.1f})", **style)

    def legend(self) -> list[tuple[str, str]]:
        run, dash = self.run, "M-12 0h24"
        labels = [svg.shorten(name, 22) for name in run.names.values()]
        entries = [(shapes.marks(i), f"label {label}") for i, label in enumerate(labels)]
        if run.many:
            whose = ", at the end by the average" if run.keeps else ""
            entries.append((shapes.swatch(GREY), f"a label's region{whose}"))
        else:
            entries.append((shapes.swatch(BLUE), f"positive side: {labels[1]}"))
            if run.keeps:
                entries.append((stroke(dash, GREEN, 5), f"the {run.keeps}'s boundary"))
            entries.append((stroke(dash, INK, 2), "PLA's boundary" if run.keeps else "boundary"))
            arrow = tag("path", d=f"M-12 0h20{shapes.HEAD}", stroke=INK, stroke_width=2)
            entries.append((arrow, "its weight vector"))
        if self.updates:
            entries.append((shapes.ghost(dash), "boundary before the update"))
            entries.append(
                (tag("g", shapes.RING, transform="scale(.75)"), "the example being corrected")
            )
        return entries

    def notes(self) -> list[str]:
        notes, drawn = [], sum(map(len, self.drawn))
        if 0 < len(self.updates) < self.run.model.updates:
            notes.append(f"Of {self.run.model.updates:,} updates, {len(self.updates)} are shown.")
        if drawn < len(self.run.y):
            notes.append(f"Of {len(self.run.y):,} examples, {drawn:,} are drawn.")
        if self.plane.stretched and not self.run.many:
            notes.append("The axes differ in scale; the arrow is kept square to the boundary.")
        return notes


def _spread(run: Run, label: object) -> list[int]:
    """The rows of a class that are drawn: all, or evenly spaced ones."""
    rows = [i for i, other in enumerate(run.y) if other == label]
    return rows[:: ceil(len(run.y) / MAX_POINTS)]
