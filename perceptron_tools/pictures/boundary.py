"""The layout of an animation or a still: the square, with captions and a legend beside it."""

from __future__ import annotations

from collections.abc import Sequence

from perceptron import PerceptronError
from perceptron_tools.pictures import captions, many_classes, two_classes
from perceptron_tools.pictures.axes import axes
from perceptron_tools.pictures.plane import HALF, Plane
from perceptron_tools.pictures.recording import Run
from perceptron_tools.pictures.scene import Scene
from perceptron_tools.pictures.shapes import DASH, MAX_CLASSES, RING, ghost, marks
from perceptron_tools.pictures.svg import GREY, card, legend, moved, shorten, tag, text

SIDE = 416  # where the captions and the legend start


def boundary(run: Run, title: str, names: Sequence[str], moving: bool) -> tuple[str, str]:
    """Train, and give the SVG and its summary."""
    if len(run.names) > MAX_CLASSES:
        found = f"{len(run.names):,} classes are more than the {MAX_CLASSES} marks"
        raise PerceptronError(f"{found} that can be told apart; draw the curve")
    updates, plane = run.updates(), Plane(run.X, names, run.model.bias_input)
    scene, outcome = Scene(run, plane, updates if moving else []), run.outcome()
    layers = moved(
        HALF, HALF, (many_classes if run.many else two_classes).draw(scene), scene.rings()
    )
    # A nested <svg> would clip too, but has its own clock. Every picture's clip is the same,
    # so several on one page can share its id.
    clip = tag("clipPath", tag("rect", width=2 * HALF, height=2 * HALF), id="perceptron-square")
    square = clip + tag("g", layers, clip_path="url(#perceptron-square)")
    each = (captions.at_update(run, update) for update in scene.updates)
    entries, summary = _entries(scene), "{}: {}; {}".format(*outcome)
    top = max(190, 2 * HALF + 32 - 20 * len(entries))  # it ends level with the square, if it can
    return card(
        max(2 * HALF + 68, top + 20 * len(entries) + 6),
        summary,
        scene.notes(),
        moved(68, 20, axes(plane.across, plane.up), square),
        text(SIDE, 32, shorten(title, 38), fill=GREY),
        moved(SIDE, 58, scene.in_turn(captions.at_start(run), each, captions.at_end(run, outcome))),
        legend(SIDE, top, entries),
    ), summary


def _entries(scene: Scene) -> list[tuple[str, str]]:
    run = scene.run
    entries = [(marks(i), f"label {shorten(n, 22)}") for i, n in enumerate(run.names.values())]
    entries += (many_classes if run.many else two_classes).legend(run)
    if scene.updates:
        entries.append((ghost(DASH), "boundary before the update"))
        entries.append((tag("g", RING, transform="scale(.75)"), "the example being corrected"))
    return entries
