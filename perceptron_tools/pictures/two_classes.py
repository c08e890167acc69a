"""Two classes: a line that glides, with the line of the pocket or the average beside it."""

from __future__ import annotations

from collections.abc import Callable

from perceptron_tools.pictures.plane import Pose, poses
from perceptron_tools.pictures.recording import Run, State
from perceptron_tools.pictures.scene import Scene
from perceptron_tools.pictures.shapes import DASH, HEAD, SHADE, arrow, ghost, line, side, swatch
from perceptron_tools.pictures.svg import BLUE, GREEN, INK, shorten, stroke, tag

MOVE, ARRIVE = 0.35, 0.7  # moments in a beat
Track = list[tuple[float, Pose]]  # where a boundary is at these beats


def draw(scene: Scene) -> str:
    """The layers, from the back. The shade goes with the weights that predict."""
    run, latest = scene.run, [(0.0, scene.run.start)]
    kept = latest.copy()
    for i, update in enumerate(scene.updates, 1):
        latest += [(i, latest[-1][1]), (i, update.before)]  # a jump over any skipped updates
        latest += [(i + MOVE, update.before), (i + ARRIVE, update.after)]
        kept += [(i + ARRIVE, kept[-1][1]), (i + 1, update.kept)]
    last, best = _track(scene, latest, run.model.snapshot()), _track(scene, kept, run.kept())
    before = (dict(last)[i + MOVE] for i, _ in enumerate(scene.updates, 1))
    layers = [
        _glide(scene, best if run.keeps else last, side, fill=BLUE, fill_opacity=SHADE),
        scene.examples(),
        _glide(scene, best, line, stroke=GREEN, stroke_width=5) if run.keeps else "",
        scene.in_turn("", (ghost(line(pose), transform=_turn(pose)) for pose in before), ""),
        _glide(scene, last, line, stroke=INK, stroke_width=2),
        _glide(scene, last, arrow, stroke=INK, stroke_width=2),
    ]
    return "\n".join(layers)


def legend(run: Run) -> list[tuple[str, str]]:
    """What `draw` adds to the legend."""
    entries = [(swatch(BLUE), f"positive side: {shorten(run.names[run.model.classes[1]], 22)}")]
    if run.keeps:
        entries.append((stroke(DASH, GREEN, 5), f"the {run.keeps}'s boundary"))
    entries.append((stroke(DASH, INK, 2), "PLA's boundary" if run.keeps else "boundary"))
    pointer = tag("path", d=f"M-12 0h20{HEAD}", stroke=INK, stroke_width=2)
    return [*entries, (pointer, "its weight vector")]


def _track(scene: Scene, keys: list[tuple[float, State]], end: State) -> Track:
    beats, states = zip(*(keys if scene.updates else []), (scene.time.beats, end))
    return list(dict.fromkeys(zip(beats, poses(scene.plane.scores(*states)))))


def _glide(scene: Scene, track: Track, shape: Callable[[Pose], str], **style: object) -> str:
    """A shape that turns and slides with a boundary."""
    animate, end = scene.time.animate, track[-1][1]
    turn = animate("transform", [(t, f"{pose.angle:.1f}") for t, pose in track], type="rotate")
    slide = animate("d", [(t, shape(pose)) for t, pose in track])
    return tag("path", turn, slide, d=shape(end), transform=_turn(end), **style)


def _turn(pose: Pose) -> str:
    return f"rotate({pose.angle:.1f})"
