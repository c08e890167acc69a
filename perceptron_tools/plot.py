"""Pictures of training, as SVG that plays in a browser, a README or a notebook.

>>> from perceptron import Perceptron
>>> picture = plot(Perceptron(), [(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0, 0, 1])
>>> picture
<Picture: Converged: 18 updates in 9 epochs; 0 errors in 4 examples>
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any

from perceptron import ConvergenceWarning, Label, PerceptronError, Pocket, Row
from perceptron_tools.pictures.boundary import boundary
from perceptron_tools.pictures.curve import curve
from perceptron_tools.pictures.recording import Model, Run
from perceptron_tools.pictures.svg import SIGNATURE, shorten

KINDS = ("animation", "still", "curve")


class Picture:
    """The text of an SVG, and a line that says how training ended. A notebook shows it inline."""

    def __init__(self, svg: str, summary: str) -> None:
        self.svg, self.summary = svg + "\n", summary

    def save(self, path: str | PathLike[str]) -> None:
        """Write it to a file. An earlier picture is replaced, but no other file is."""
        check_replaceable(path)
        Path(path).write_bytes(self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self.summary}>"


def check_replaceable(path: str | PathLike[str]) -> None:
    """Raise FileExistsError if the path holds anything that `plot` did not draw."""
    if Path(path).is_file():
        with open(path, "rb") as file:
            if file.read(len(SIGNATURE)) not in (b"", SIGNATURE.encode()):
                problem = "exists, and is not a picture of ours; remove it or choose another name"
                raise FileExistsError(f"{path} {problem}")


def plot(
    model: Model,
    X: Iterable[Row],
    y: Iterable[Label],
    kind: str | None = None,
    *,
    columns: Sequence[Any] | None = None,
    names: Sequence[str] | None = None,
    title: str | None = None,
    label_name: Callable[[Label], str] = str,
    progress: Callable[[str], None] = lambda text: None,
) -> Picture:
    """Train a copy of the model afresh, and draw what happens.

    kind        "animation" or "still", which need two columns, or "curve". The default
                is the animation for dense rows of two columns, and else the curve
    columns     two indices, or two features of sparse rows: train on these alone
    names       of the two axes
    title       a heading, in place of the learner's name
    label_name  gives what to call a label
    progress    is told how far training has come, about once an epoch
    """
    rows = [_plain(row) for row in X]
    if columns is not None:
        rows = _two_columns(rows, columns)
    run = Run(deepcopy(model), rows, list(_plain(y)), label_name, progress)
    flat = not isinstance(rows[0], Mapping) and len(rows[0]) == 2
    kind = kind or ("animation" if flat else "curve")
    if kind not in KINDS:
        raise PerceptronError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}")
    if kind != "curve" and not flat:
        raise PerceptronError(f"the {kind} needs two columns; choose them, or draw the curve")
    if names is None:
        names = ["x1", "x2"] if columns is None else [f"column {c}" for c in columns]
    if len(names) != 2:
        raise PerceptronError(f"give two names, one for each axis, not {len(names)}")
    title = _learner(run) if title is None else title
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the picture says so itself
        if kind == "curve":
            return Picture(*curve(run, shorten(title, 64)))
        return Picture(*boundary(run, title, names, moving=kind == "animation"))


def _plain(values: Any) -> Any:
    """Python's own values, even from a NumPy array."""
    return values.tolist() if hasattr(values, "tolist") else values


def _two_columns(rows: list[Any], columns: Sequence[Any]) -> list[Any]:
    if len(columns) != 2:
        raise PerceptronError(f"choose two columns, not {len(columns)}")
    sparse = all(isinstance(row, Mapping) for row in rows)
    known = set().union(*rows) if sparse else range(min(map(len, rows)))
    for c in columns:
        if c not in known:
            raise PerceptronError(f"there is no column {c!r}; dense rows count theirs from 0")
    return [[row.get(c, 0) if sparse else row[c] for c in columns] for row in rows]


def _learner(run: Run) -> str:
    if isinstance(run.model, Pocket):
        return "The pocket algorithm"
    return f"The {'averaged ' * run.model.average}{'multiclass ' * run.many}perceptron"
