"""Where a model may be saved. A slip such as `-m inbox.mbox` must not cost the user that file."""

from __future__ import annotations

import os

from perceptron_tools.console import InputError


def check_target(path: str, kind: str) -> None:
    """Refuse, before any training, a path that cannot or must not take a model of this kind."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError(f"{path}: there is no such folder; make it first")
    if os.path.exists(path) and not (os.path.isfile(path) and _is_empty_or(kind, path)):
        raise InputError(f"{path} exists and is not a {kind}; choose another name for -m")


def _is_empty_or(kind: str, path: str) -> bool:
    with open(path, "rb") as file:
        start = file.read(100)
    return not start or (start.startswith(b"{") and f'"{kind}"'.encode() in start)
