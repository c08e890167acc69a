"""The words beside the boundary: a counter, and what is happening."""

from __future__ import annotations

from decimal import Context, Decimal
from fractions import Fraction

from perceptron import Number
from perceptron_tools.pictures.recording import Run, State, Update
from perceptron_tools.pictures.svg import GREY, shorten, text


def at_start(run: Run) -> str:
    """Before the first update."""
    return _caption("Start", "no updates yet", *_state(run, run.start))


def at_update(run: Run, update: Update) -> str:
    """During an update: the example, what is wrong with it, and what changes."""
    step, label = update.step, shorten(run.names[update.step.label], 12)
    if run.many:
        rival = shorten(run.names[step.rival], 12)
        lead = step.score[step.label] - step.score[step.rival]
        problem = f"label {label}, lead {_number(lead)}: {_fault(lead)}"
        change = [f"add the example to {label}", f"subtract it from {rival}"]
    else:
        lead = step.score if step.label == run.model.classes[1] else -step.score
        problem = f"label {label}, score {_number(step.score)}: {_fault(lead)}"
        change = _weights(update.before, update.after)
    if run.keeps:
        latest, kept = run.errors(update.after), run.errors(update.kept)
        change.append(f"errors: latest {latest:,}, {run.keeps} {kept:,}")
    counter = f"Update {update.number:,} of {run.model.updates:,}"
    return _caption(counter, f"epoch {step.epoch:,}, example {step.row + 1:,}", problem, *change)


def at_end(run: Run, outcome: tuple[str, str, str]) -> str:
    """After the last update."""
    lines = _state(run, run.kept())
    if run.keeps:
        lines.append(f"errors of the latest weights: {run.errors(run.model.snapshot()):,}")
    return _caption(*outcome, *lines)


def _caption(counter: str, *lines: str) -> str:
    rest = (
        text(0, 24 + 19 * i, line, fill=GREY, font_size=min(13, 560 // len(line)))
        for i, line in enumerate(lines)
    )
    return text(0, 0, counter, font_size=19, font_weight="bold") + "".join(rest)


def _fault(lead: Number) -> str:
    return "wrong side" if lead < 0 else "a tie" if lead == 0 else "too close"


def _state(run: Run, state: State) -> list[str]:
    if run.many:
        return []
    return _weights(state) + ([] if any(state[0]) else ["zero weights have no boundary"])


def _weights(*states: State) -> list[str]:
    weights = " → ".join(f"({_number(u)}, {_number(v)})" for (u, v), _ in states)
    return [f"weights {weights}", "bias " + " → ".join(_number(bias) for _, bias in states)]


def _number(value: Number) -> str:
    """
    >>> _number(Fraction(-2, 3)), _number(1234.5), _number(1e-9), _number(-0.0)
    ('−0.667', '1234', '1e−9', '0')
    """
    exact = Fraction(value)
    digits = Context(prec=4 if 1000 <= abs(exact) < 10_000 else 3)
    rounded = digits.divide(Decimal(exact.numerator), exact.denominator).normalize()
    return format(rounded, "f" if -4 < rounded.adjusted() < 4 else "e").replace("-", "−")
