"""HTML reduced to its words and links.

html.parser takes quadratic time on unclosed markup and raises on some, so this uses
patterns that read each character a bounded number of times.
"""

from __future__ import annotations

import html
import re

_BLOCKS = (
    "address|article|blockquote|body|br|center|dd|div|dl|dt|footer|form|h[1-6]|head|header|hr"
    "|html|img|input|li|ol|option|p|pre|section|select|table|tbody|td|th|title|tr|ul"
)
_IS_HTML = re.compile(
    r"<!--[^<>]{0,999}-->|</[a-z]\w*>|<(?:html|body|br|div|img|p|wbr)[\s/>]", re.I
)
# A comment, script or style; the group `open` matches if it is never closed.
_UNSEEN = re.compile(
    r"<!---?>|(?:<!--|<(script|style)\b).*?(?:(?(1)</\1\s*>|-->)|(?P<open>\Z))", re.I | re.S
)
_BLOCK = re.compile(rf"</?(?:{_BLOCKS})\b[^<>]*>", re.I)
_TAG = re.compile(r"<[a-z/!?][^<>]*>", re.I)
_LINK = re.compile(r"""\b(?:href|src)\s*=\s*["']?([^\s"'<>]+)""", re.I)
_LONG_NUMBER = re.compile(r"&#0*(\d{1,8})\d*")  # int() refuses thousands of digits


def html_text(markup: str) -> str:
    """The words that a reader sees, then the links. A tag inside a word does not split it.

    >>> html_text('<p>Fr<!-- x --><b>ee</b> &amp; <a href="http://a.example">easy</a>').split()
    ['Free', '&', 'easy', 'http://a.example']
    """
    seen = _UNSEEN.sub(lambda match: "" if match["open"] is None else match[0], markup)
    links = [link for link in _LINK.findall(seen) if not link.startswith("data:")]
    text = " ".join([_TAG.sub("", _BLOCK.sub(" ", seen)), *links])
    return html.unescape(_LONG_NUMBER.sub(r"&#\1", text))


def without_markup(text: str) -> str:
    """For text that claims to be plain: reduce it only if it is clearly HTML.

    >>> without_markup("1 < 2, says <ann@a.example>"), without_markup("w<i>i</i>n")
    ('1 < 2, says <ann@a.example>', 'win')
    """
    return (_IS_HTML.search(text) and html_text(text).strip()) or text
