"""Lines that know their page, and stretches of text within them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from tallyport.core.evidence import Evidence
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Word
from tallyport.core.text import fold


@dataclass(frozen=True, slots=True)
class PageRef:
    """A page of a document that may be made of several files."""

    index: int
    part: int
    file: str
    number: int
    aspect: float


class TextLine:
    """Compared by identity: two lines with the same words are still two places."""

    __slots__ = ("box", "folded", "line", "page", "size", "starts", "text")

    def __init__(self, line: Line, page: PageRef) -> None:
        self.line = line
        self.page = page
        self.box = line.box
        self.size = line.size
        self.text = line.text
        self.folded = fold(self.text)
        self.starts = [0, *accumulate(len(word.text) + 1 for word in line.words)][:-1]

    def __repr__(self) -> str:
        return f"TextLine({self.text!r})"

    @property
    def em(self) -> float:
        """The type size as a fraction of the page's width, for horizontal distances."""
        return self.size / self.page.aspect

    @property
    def is_ocr(self) -> bool:
        return self.line.source == "ocr"

    @property
    def order(self) -> tuple[int, float, float]:
        return self.page.index, self.box.top, self.box.left

    def span(self, start: int = 0, end: int | None = None) -> Span:
        return Span(self, start, len(self.text) if end is None else end)

    def evidence(self) -> Evidence:
        return self.span().evidence()

    def with_words(self, words: Sequence[Word], *, size: float | None = None) -> TextLine:
        box = Box.around(word.box for word in words)
        line = replace(self.line, words=tuple(words), box=box, size=size or self.size)
        return TextLine(line, self.page)


@dataclass(frozen=True, slots=True)
class Span:
    line: TextLine
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def words(self) -> list[Word]:
        return [word for _, word in self._placed_words()]

    @property
    def box(self) -> Box:
        """Within a word, characters are taken to be of equal width."""
        boxes = []
        for start, word in self._placed_words():
            step = word.box.width / len(word.text)
            left = word.box.left + step * max(0, self.start - start)
            right = word.box.left + step * min(len(word.text), self.end - start)
            boxes.append(word.box._replace(left=left, right=right))
        return Box.around(boxes) if boxes else self.line.box

    @property
    def struck(self) -> bool:
        words = self.words
        return 2 * sum(len(w.text) for w in words if w.struck) > sum(len(w.text) for w in words)

    @property
    def confidence(self) -> float:
        return min((word.confidence for word in self.words), default=1.0)

    def evidence(self) -> Evidence:
        page = self.line.page
        return Evidence(self.text, page.file, page.number, self.box.rounded())

    def _placed_words(self) -> list[tuple[int, Word]]:
        return [
            (start, word)
            for start, word in zip(self.line.starts, self.line.line.words, strict=True)
            if start < self.end and start + len(word.text) > self.start
        ]


def blank(text: str, spans: Sequence[Span], filler: str = "#") -> str:
    """The text with those stretches covered, so that no other finder claims them."""
    for span in spans:
        text = text[: span.start] + filler * (span.end - span.start) + text[span.end :]
    return text
