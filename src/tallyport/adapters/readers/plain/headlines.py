"""Headings in text of one size, which a writer marks by bold type, capitals or white space."""

from __future__ import annotations

import re
from collections import Counter

from tallyport.adapters.readers.characters import BULLET
from tallyport.adapters.readers.plain.passages import Passage
from tallyport.core.text import fold
from tallyport.documents.vocabulary import LANGUAGE

_LONGEST_HEADING = 70
_STRESSED, _SET_OFF = 1.6, 1.3
_GREETING = re.compile(rf"\W*{LANGUAGE.regex('mail.greetings')}")


def raise_headlines(passages: list[Passage]) -> None:
    """Rules know a title by its type size, so such lines are set larger."""
    shown = [passage for passage in passages if passage.text and not passage.is_tabular]
    sizes = Counter[float]()
    for passage in shown:
        sizes[passage.size] += len(passage.text)
    if not shown:
        return
    # Of two common sizes the smaller is a signature's.
    body = max(size for size, count in sizes.items() if 4 * count >= max(sizes.values()))
    if max(sizes) > 1.2 * body:
        return
    after_greeting = False
    for passage in shown:
        if (passage.opens or after_greeting) and passage.size >= body and _is_heading(passage):
            runs = passage.paragraph.runs
            if runs[0].text == f"{BULLET} ":
                del runs[0]
            passage.resize(body * (_STRESSED if _is_stressed(passage) else _SET_OFF))
        after_greeting = bool(_GREETING.match(fold(passage.text)))


def _is_heading(passage: Passage) -> bool:
    text = passage.text.removeprefix(BULLET).strip()
    letters = sum(map(str.isalpha, text))
    if len(text) > _LONGEST_HEADING or letters < 3 or _GREETING.match(fold(text)):
        return False
    if text[0] in "✓✗" or text.endswith((",", ":", ";")):
        return False
    if _is_stressed(passage):
        return True
    is_phrase = not (re.search(r"[.!?]$|:|\t", text) or text[0].islower())
    return is_phrase and len(text.split()) <= 9 and 2 * letters > len(text)


def _is_stressed(passage: Passage) -> bool:
    worded = [run for run in passage.paragraph.runs if any(map(str.isalpha, run.text))]
    return (worded[0].bold and ":" not in worded[0].text) or passage.text.isupper()
