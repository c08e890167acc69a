"""The learning curve: errors above and updates below, because they are different counts."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from perceptron_tools.pictures.axes import Axis, axes
from perceptron_tools.pictures.recording import Run
from perceptron_tools.pictures.svg import BLUE, GREEN, GREY, INK, card, legend, moved, stroke, text

WIDE, HIGH = 600, 130  # each panel, in pixels
Series = tuple[str, str, Sequence[tuple[int, int]]]  # meaning, colour, and (epoch, count) pairs


def curve(run: Run, title: str) -> tuple[str, str]:
    """Train, and give the SVG and its summary."""
    epochs = run.epochs()
    whose = "the latest weights" if run.keeps else "the weights"
    wrong = [(e.number, run.errors(e.after)) for e in epochs]
    errors: list[Series] = [(f"examples wrong under {whose}", INK, wrong)]
    if run.keeps:
        wrong = [(e.number, run.errors(e.kept)) for e in epochs]
        errors.append((f"examples wrong under the {run.keeps}", GREEN, wrong))
    made = [(e.number, e.updates) for e in epochs[1:]]
    last, summary = run.model.epochs, "{}: {}; {}".format(*run.outcome())
    skipped = f"Of {last:,} epochs, {len(made)} are shown."
    across = Axis("", Fraction(0), Fraction(max(last, 1)), WIDE, whole=True)
    updates: list[Series] = [("updates made during the epoch", BLUE, made)]
    return card(
        462,
        summary,
        [skipped] if len(made) < last else [],
        text(20, 30, title, font_size=18, font_weight="bold"),
        text(20, 50, summary, fill=GREY),
        moved(70, 90, _panel(across, "errors", errors)),
        moved(70, 282, _panel(across._replace(name="epoch"), "updates", updates)),
    ), summary


def _panel(across: Axis, name: str, series: list[Series]) -> str:
    most = max((n for _, _, pairs in series for _, n in pairs), default=0)
    up = Axis(name, Fraction(0), max(most, 1) * Fraction(11, 10), HIGH, whole=True)
    parts = [axes(across, up)]
    for i, (meaning, colour, pairs) in enumerate(series):
        points = [f"{across.place(e):.1f} {HIGH - up.place(n):.1f}" for e, n in pairs]
        width = 1.5 * (i + 1)  # the second line differs by more than its colour
        parts.append(legend(300 * i, -14, [(stroke("M-12 0h24", colour, width), meaning)]))
        if points:
            parts.append(stroke("M" + "L".join(points), colour, width, stroke_linejoin="round"))
        if len(points) <= 60:
            dots = "".join(f"M{point}h0" for point in points)
            parts.append(stroke(dots, colour, width + 4, stroke_linecap="round"))
    return "".join(parts)
