"""A file as positioned text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from tallyport.core.geometry import Box

if TYPE_CHECKING:
    from tallyport.core.cells import Cells

Source = Literal["text", "ocr"]
PLAIN_FORMATS = ("text", "webpage", "workbook")
"""What text, HTML and spreadsheets are called when they are read as documents."""
SET_AS_TEXT = ("docx", "pptx", *PLAIN_FORMATS)
"""The formats whose pages are laid out here, and have no picture of their own."""


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    box: Box
    confidence: float = 1.0
    """That of its least certain character. A sign of doubt at most, never a proof."""
    struck: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """Words that run on together. A wide gap or a table cell's edge starts another line."""

    words: tuple[Word, ...]
    box: Box
    size: float
    """Height of the type, as a fraction of the page's; less than the box when it is slanted."""
    source: Source
    bold: bool = False

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    aspect: float
    """Width over height of the upright page."""
    lines: tuple[Line, ...]
    unread: tuple[Box, ...] = ()
    """Places that look like text but gave none."""


@dataclass(frozen=True, slots=True)
class Reading:
    format: str
    pages: tuple[Page, ...]
    cells: Cells | None = None
    """Of a spreadsheet, which has no pages, or of the tables in a text or a web page."""

    @property
    def is_page_image(self) -> bool:
        """Whether this is one picture, and so may be one page of a longer document."""
        return len(self.pages) == 1 and self.format not in ("pdf", *SET_AS_TEXT)
