"""Why a text is not TOML, in words for someone who has not written any before."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator

_MOST = 20
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_WAYS_OUT = [
    (r"[“”‘’]", 'Use straight quotation marks ("), not the curly ones of a word processor.'),
    (r"^\s*[\w.-]+\s*:", "Write = between a key and its value, not a colon."),
    (r"=\s*(?i:true|false|yes|no)\s*(#|$)", "Write true or false, in lower case."),
    (r'^[^"]*("[^"]*"[^"]*)*"[^"]*$', "A quotation mark is not closed."),
    (r"^\s*\[[^\]]*$|^\s*\[\[[^\]]*\]\s*$", "A bracket is not closed."),
    (r"^\s*\[+[^\]]*([^\x00-\x7f]|\w \w)", "Write the name with plain letters, digits and _."),
    (r'"\s+"', "Put a comma between the items of a list."),
    (r'=\s*"[^"]*"\s*,', 'Put several values in brackets: ["one", "two"].'),
    (r"[=\[,]\s*[^\W\d][^=]*$", 'Put text between quotation marks: "like this".'),
    (r"[\u00a0\u2000-\u200b\u3000]", "It has a special space, as from a web page. Retype it."),
    (r"\\", "Write a backslash twice, or put the text between single quotation marks."),
]


def syntax_mistakes(text: str) -> Iterator[tuple[int, str]]:
    """After a mistake that lies within one line, the rest is read without that line."""
    lines = text.split("\n")
    for _ in range(_MOST):
        if not (error := _error("\n".join(lines))):
            return
        place = _PLACE.search(error)
        number = int(place[1]) if place and place[1] else len(lines)
        # An open list is noticed only where the next key starts.
        start = next(n for n in range(number, 0, -1) if not _error("\n".join(lines[: n - 1])))
        cause = _PLACE.sub("", error)
        way_out = _way_out(cause, lines[number - 1], is_own=start == number)
        is_open = start < number and not way_out
        way_out = way_out or (
            "What opens on this line is not closed, or lacks a comma."
            if is_open
            else 'A line is key = "value", a [section] or a # comment.'
        )
        yield start if is_open else number, f"not valid TOML ({cause}). {way_out}"
        if start < number or lines[number - 1].lstrip().startswith("["):
            return
        if lines[number - 1].count("[") > lines[number - 1].count("]"):
            return
        lines[number - 1] = ""


def _way_out(cause: str, line: str, *, is_own: bool) -> str:
    if cause.startswith(("Cannot", "Duplicate")):
        return "It is given twice: remove or rename one."
    ways = _WAYS_OUT if is_own else [_WAYS_OUT[0], _WAYS_OUT[3], _WAYS_OUT[6]]
    return next((way for sign, way in ways if re.search(sign, line[:1000])), "")


def _error(text: str) -> str:
    try:
        tomllib.loads(text + "\n")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return str(error)
    except ValueError:
        return "a number is too long"
    return ""
