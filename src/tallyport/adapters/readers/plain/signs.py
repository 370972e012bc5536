"""Emoji, which in a message are bullets or decoration."""

from __future__ import annotations

import re
from dataclasses import replace

from tallyport.adapters.readers.characters import BULLET, plain_text
from tallyport.adapters.readers.office.content import Run

_CROSSES = str.maketrans(dict.fromkeys("🚫⛔❎🛑🔴", "✗") | {"\u034f": ""})
_KEYCAP = re.compile("(\\d)\ufe0f?\u20e3")
_PICTURES = re.compile("(?![✓✗★])[\U0001f000-\U0001faff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff]+")


def tidied(runs: list[Run]) -> list[Run]:
    """A picture that opens the line becomes a bullet, and any other a space."""
    runs = [replace(run, text=_plain(run.text)) for run in runs]
    is_bulleted = _PICTURES.match("".join(run.text for run in runs).lstrip())
    kept: list[Run] = []
    for run in runs:
        text = re.sub(" +", " ", _PICTURES.sub(" ", run.text))
        if text := text.lstrip() if not kept or kept[-1].text.endswith(" ") else text:
            kept.append(replace(run, text=text))
    if is_bulleted and kept:
        kept.insert(0, replace(kept[0], text=f"{BULLET} ", struck=False))
    return kept


def _plain(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return "\t".join(map(plain_text, _KEYCAP.sub(r"\1. ", text).translate(_CROSSES).split("\t")))
