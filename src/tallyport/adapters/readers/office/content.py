"""What Word and PowerPoint files hold, in the terms they share. Lengths are in points."""

from __future__ import annotations

from dataclasses import dataclass, field

from tallyport.adapters.readers.lines import WHOLE_PAGE
from tallyport.core.geometry import Box
from tallyport.core.reading import Line

EMU_PER_POINT = 12700


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one style. It may hold tabs and line ends."""

    text: str
    size: float
    bold: bool = False
    struck: bool = False
    raised: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: list[Run]
    align: float = 0.0
    """The share of a line's spare width that goes before it: 0.5 centres it."""
    indent: float = 0.0
    space_after: float = 0.0


@dataclass(frozen=True, slots=True)
class Picture:
    content: bytes
    width: float
    height: float
    shown: Box = WHOLE_PAGE
    """The part that is left after cropping."""


@dataclass(frozen=True, slots=True)
class Frame:
    """A table cell, text box or floating picture."""

    blocks: list[Block]
    left: float
    width: float
    top: float = 0.0


@dataclass(frozen=True, slots=True)
class Row:
    """Frames side by side."""

    frames: list[Frame]
    least_height: float = 0.0


class PageBreak:
    pass


Block = Paragraph | Picture | Row | PageBreak


@dataclass(slots=True)
class Sheet:
    """A page with its content in place."""

    width: float
    height: float
    lines: list[Line] = field(default_factory=list)
    pictures: list[tuple[Box, Picture]] = field(default_factory=list)
