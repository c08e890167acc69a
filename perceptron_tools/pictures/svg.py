"""Writing SVG, with no style sheets or scripts, so that pictures can share a page."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import accumulate
from unicodedata import east_asian_width

from perceptron_tools.console import printable

WIDTH = 700
SIGNATURE = '<svg data-drawn-by="perceptron"'
INK, GREY, FAINT, PAPER = "#1f2328", "#59636e", "#d1d9e0", "#ffffff"
# From Okabe and Ito's palette, whose colours stay apart for colour-blind readers.
RED, BLUE, GREEN = "#d55e00", "#0072b2", "#009e73"
COLOURS = (RED, BLUE, GREEN, "#cc79a7", "#e69f00", "#56b4e9")


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. Its children are markup: users' words must come through `text`.

    >>> tag("circle", r=2 / 3, stroke_width=2)
    '<circle r="0.67" stroke-width="2"/>'
    """
    pairs = (f' {key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items())
    return f"<{name}{''.join(pairs)}" + (f">{''.join(children)}</{name}>" if children else "/>")


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))


def _words(words: object) -> str:
    return printable(str(words)).translate({0xFFFE: "?", 0xFFFF: "?"})  # XML forbids those two


def shorten(words: object, room: int) -> str:
    """Words cut in the middle, where labels differ least, to the room of so many letters.

    >>> shorten("measurement number 12", 11)
    'measu…er 12'
    """
    line = _words(words)
    sizes = [2 if east_asian_width(c) in "WF" else 1.4 if c.isupper() else 1 for c in line]
    if sum(sizes) <= room:
        return line
    head, tail = (sum(n < room / 2 for n in accumulate(end)) for end in (sizes, sizes[::-1]))
    return f"{line[:head]}…{line[len(line) - tail :]}"


def text(x: float, y: float, words: str, **attributes: object) -> str:
    """One line of text, which stays text whatever it holds."""
    return tag("text", escape(_words(words), quote=False), x=x, y=y, **attributes) if words else ""


def stroke(path: str, colour: str, width: float, *children: str, **attributes: object) -> str:
    """A path drawn as a line."""
    style = {"fill": "none", "stroke": colour, "stroke_width": width}
    return tag("path", *children, d=path, **style, **attributes)


def moved(x: float, y: float, *children: str) -> str:
    """The children, with their origin at (x, y)."""
    return tag("g", *children, transform=f"translate({_value(x)} {_value(y)})")


def legend(x: int, y: int, entries: Sequence[tuple[str, str]]) -> str:
    """A row 20 high for each symbol and its meaning."""
    return "".join(
        moved(x + 12, y + 20 * i, symbol, text(22, 4, meaning))
        for i, (symbol, meaning) in enumerate(entries)
    )


def card(height: int, summary: str, notes: Sequence[str], *children: str) -> str:
    """A whole picture, with notes at its foot. It brings its own paper, to suit any page."""
    foot = [text(20, height + 4 + 16 * i, n, fill=GREY, font_size=11) for i, n in enumerate(notes)]
    height += 18 * len(notes)
    paper = tag(
        "rect", x=0.5, y=0.5, width=WIDTH - 1, height=height - 1, rx=10, fill=PAPER, stroke=FAINT
    )
    return tag(
        "svg",
        "\n".join([tag("title", escape(_words(summary))), paper, *children, *foot]),
        data_drawn_by="perceptron",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height}",
        width=WIDTH,
        height=height,
        role="img",
        direction="ltr",
        font_family="Helvetica, Arial, sans-serif",
        font_size=13,
        fill=INK,
    )


class Timeline:
    """A loop of so many beats. Where animation does not run, its end is what shows."""

    def __init__(self, beats: float, seconds_a_beat: float) -> None:
        self.beats, self.seconds = beats, beats * seconds_a_beat

    def during(self, start: float, stop: float, *children: str) -> str:
        """The children, shown only from one beat to another."""
        last = "inline" if stop == self.beats else "none"
        keys = {0: "none", start: "inline", stop: last}
        switch = self.animate("display", list(keys.items()), calcMode="discrete")
        return tag("g", switch, *children, display=last)

    def animate(self, attribute: str, keys: Sequence[tuple[float, str]], **more: str) -> str:
        """Take an attribute of the parent through these (beat, value) pairs. One is no motion."""
        if len(keys) < 2:
            return ""
        return tag(
            "animateTransform" if attribute == "transform" else "animate",
            attributeName=attribute,
            values=";".join(value for _, value in keys),
            keyTimes=";".join(f"{beat / self.beats:.4g}" for beat, _ in keys),
            dur=f"{self.seconds:g}s",
            repeatCount="indefinite",
            **more,
        )
