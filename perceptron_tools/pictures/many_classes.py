"""Many classes: a region for each, which changes in the middle of a beat."""

from __future__ import annotations

from statistics import fmean

from perceptron_tools.pictures.plane import Point, area, regions
from perceptron_tools.pictures.recording import Run, State
from perceptron_tools.pictures.scene import Scene
from perceptron_tools.pictures.shapes import SHADE, borders, colour, ghost, swatch
from perceptron_tools.pictures.svg import GREY, INK, shorten, stroke, tag, text


def draw(scene: Scene) -> str:
    """The layers, from the back."""
    run, each = scene.run, []
    for i, update in enumerate(scene.updates, 1):
        before, after = _polygons(scene, update.before), _polygons(scene, update.after)
        each.append(
            scene.time.during(i, i + 0.5, _map(run, before))
            + scene.time.during(i + 0.5, i + 1, ghost(borders(before)), _map(run, after))
        )
    start, end = (_map(run, _polygons(scene, state)) for state in (run.start, run.kept()))
    return scene.in_turn(start, each, end) + scene.examples()


def legend(run: Run) -> list[tuple[str, str]]:
    """What `draw` adds to the legend."""
    return [(swatch(GREY), "a label's region" + (" (at the end, averaged)" if run.keeps else ""))]


def _polygons(scene: Scene, state: State) -> list[list[Point]]:
    weights, bias = state
    return regions(scene.plane.scores(*((weights[c], bias[c]) for c in scene.run.model.classes)))


def _map(run: Run, polygons: list[list[Point]]) -> str:
    parts = []
    for i, (corners, name) in enumerate(zip(polygons, run.names.values())):
        outline, name = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners), shorten(name, 12)
        if corners:
            parts.append(tag("polygon", points=outline, fill=colour(i), fill_opacity=SHADE))
        if area(corners) > 1000 * len(name):  # where it fits, colour is not the only clue
            x, y = map(fmean, zip(*corners))
            parts.append(text(x, y, name, fill=GREY, text_anchor="middle"))
    return "".join([*parts, stroke(borders(polygons), INK, 1.5)])
