"""Fitting words into a space on a picture, in the characters that the font has."""

from __future__ import annotations

import io
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

_FONTS = files("tallyport.app.features.indicators.report") / "fonts"
_NO_SUCH_CHARACTER = "\U000f0000"


@dataclass(frozen=True, slots=True)
class Block:
    lines: list[str]
    size: int
    is_bold: bool
    is_cut: bool = False

    @property
    def leading(self) -> int:
        return round(self.size * (1.14 if self.is_bold else 1.3))

    @property
    def height(self) -> int:
        return self.leading * len(self.lines)


@cache
def _font_file(is_bold: bool) -> bytes:
    return (_FONTS / f"inter-{'semibold' if is_bold else 'regular'}.ttf").read_bytes()


def font(size: int, is_bold: bool) -> ImageFont.FreeTypeFont:
    """A new one each time: a face must not be shared between threads."""
    return ImageFont.truetype(io.BytesIO(_font_file(is_bold)), size)


@lru_cache(maxsize=2000)
def can_draw(character: str) -> bool:
    face = font(20, False)
    return bytes(face.getmask(character)) != bytes(face.getmask(_NO_SUCH_CHARACTER))


def drawable(text: str) -> str:
    """A letter that the font lacks loses its accent, or else is left out."""
    plain = (one if can_draw(one) else unicodedata.normalize("NFKD", one)[0] for one in text)
    return " ".join(
        filter(None, "".join(one if can_draw(one) else " " for one in plain).split(" "))
    )


def fitted(text: str, *, width: int, sizes: tuple[int, int], lines: int, is_bold: bool) -> Block:
    """At the largest of these sizes that fits. At the smallest, what is too much is cut off."""
    text = drawable(text[:400])
    for size in range(sizes[0], sizes[1] - 1, -2):
        face = font(size, is_bold)
        wrapped = _wrapped(text, face, width)
        if len(wrapped) <= lines and all(face.getlength(line) <= width for line in wrapped):
            return Block(wrapped, size, is_bold)
    kept = [_cut(line, face, width) for line in wrapped[: lines - 1]]
    last = " ".join(wrapped[lines - 1 :])
    return Block([*kept, *filter(None, [_cut(last, face, width)])], size, is_bold, is_cut=True)


def _wrapped(text: str, face: ImageFont.FreeTypeFont, width: int) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _cut(line: str, face: ImageFont.FreeTypeFont, width: int) -> str:
    """Between words where it can be, so that no number loses digits."""
    if face.getlength(line) <= width:
        return line
    while line and face.getlength(f"{line}…") > width:
        line = line.rpartition(" ")[0] or line[:-1]
    return f"{line}…"
