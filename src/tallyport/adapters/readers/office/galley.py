"""Sets content out on an endless strip, then cuts the strip into pages.

The geometry is made up, with nominal letter widths. It keeps what rules rely on: order, columns,
type sizes and what stands beside what.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.characters import nominal_width
from tallyport.adapters.readers.lines import WIDE_GAP, fractions_of, line_of, moved
from tallyport.adapters.readers.office.content import Block, Paragraph, Picture, Row, Run, Sheet
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Word

_LEADING = 1.2
_TAB = 36.0
_CELL_PADDING = 5.0
_TALLEST_PICTURE = 700.0
_LONGEST_WORD = 500
"""A longer one, such as a link, is broken across lines."""


@dataclass(slots=True)
class _Token:
    """A word, or the white space between two."""

    text: str
    run: Run

    @property
    def width(self) -> float:
        return sum(map(nominal_width, self.text)) * self.run.size * 0.92


@dataclass(slots=True)
class Galley:
    lines: list[Line] = field(default_factory=list)
    pictures: list[tuple[Box, Picture]] = field(default_factory=list)
    breaks: list[float] = field(default_factory=list)
    characters: int = 0

    def add(self, blocks: Iterable[Block], *, left: float, top: float, width: float) -> float:
        """Set blocks one below the other, and return where the last one ends."""
        for block in blocks:
            if isinstance(block, Paragraph):
                top = self._add_paragraph(block, left, top, width)
            elif isinstance(block, Picture):
                top = self._add_picture(block, left, top, width)
            elif isinstance(block, Row):
                top = self._add_row(block, left, top, width)
            else:
                self.breaks.append(top)
        return top

    def pages(self, *, width: float, height: float, margin: float) -> list[Sheet]:
        boxes = [line.box for line in self.lines] + [box for box, _ in self.pictures]
        boxes.sort(key=lambda box: box.top)
        tops = [0.0]
        breaks = sorted(self.breaks, reverse=True)
        for box in boxes:
            forced = False
            while breaks and breaks[-1] <= box.top:
                forced = breaks.pop() > tops[-1] and box is not boxes[0]
            if box.top > tops[-1] and (forced or box.bottom - tops[-1] > height - 2 * margin):
                tops.append(box.top)
                limits.check_pages(len(tops))
        return [
            self._page(Sheet(width, height), top, bottom, margin)
            for top, bottom in zip(tops, [*tops[1:], float("inf")], strict=True)
        ]

    def _page(self, sheet: Sheet, top: float, bottom: float, margin: float) -> Sheet:
        shift = partial(lowered, by=margin - top)
        sheet.lines = [
            moved(line, shift, scale=1) for line in self.lines if top <= line.box.top < bottom
        ]
        sheet.pictures = [(shift(at), one) for at, one in self.pictures if top <= at.top < bottom]
        sheet.height = max([sheet.height, *(box.bottom for box, _ in sheet.pictures)])
        return sheet

    def _add_picture(self, picture: Picture, left: float, top: float, width: float) -> float:
        if picture.width <= 0 or picture.height <= 0:
            return top
        scale = min(1, width / picture.width, _TALLEST_PICTURE / picture.height)
        box = Box(left, top, left + picture.width * scale, top + picture.height * scale)
        self.pictures.append((box, picture))
        return box.bottom

    def _add_row(self, row: Row, left: float, top: float, width: float) -> float:
        squeeze = width / max([width, *(frame.left + frame.width for frame in row.frames)])
        bottom = top + row.least_height
        for frame in row.frames:
            end = self.add(
                frame.blocks,
                left=left + frame.left * squeeze + _CELL_PADDING,
                top=top + frame.top,
                width=max(1.0, frame.width * squeeze - 2 * _CELL_PADDING),
            )
            bottom = max(bottom, end + _CELL_PADDING / 2)
        return bottom

    def _add_paragraph(self, paragraph: Paragraph, left: float, top: float, width: float) -> float:
        self.characters += sum(len(run.text) for run in paragraph.runs)
        limits.check_text(self.characters, most=limits.MAX_OFFICE_CHARACTERS)
        indent = min(max(paragraph.indent, 0), width / 2)
        left, width = left + indent, width - indent
        usual = max((run.size for run in paragraph.runs), default=11.0)
        for row in _wrapped(_tokens(paragraph.runs), width):
            size = max((token.run.size for _, token in row), default=usual)
            used = row[-1][0] + row[-1][1].width if row else 0
            start = left + max(0, width - used) * paragraph.align
            self.lines += _lines([(start + x, token) for x, token in row], top, size)
            top += size * _LEADING
        return top + paragraph.space_after


def page_lines(sheet: Sheet) -> list[Line]:
    """In fractions of the page."""
    in_fractions = partial(fractions_of, frame=Box(0, 0, sheet.width, sheet.height))
    return [moved(line, in_fractions, scale=1 / sheet.height) for line in sheet.lines]


def lowered(box: Box, by: float) -> Box:
    return Box(box.left, box.top + by, box.right, box.bottom + by)


def _tokens(runs: Iterable[Run]) -> list[_Token]:
    """Editors cut words into several runs at will, so the pieces are put together again."""
    tokens: list[_Token] = []
    for run in runs:
        for text in re.findall(rf"\s|\S{{1,{_LONGEST_WORD}}}", run.text):
            last = tokens[-1] if tokens else None
            if last is None or text.isspace() or last.text.isspace():
                tokens.append(_Token(text, run))
            elif len(last.text) + len(text) > _LONGEST_WORD:
                tokens += [_Token("\n", run), _Token(text, run)]
            elif last.text[-1].isdigit() and text[0].isdigit() and run.raised > last.run.raised:
                tokens += [_Token(" ", run), _Token(text, run)]
            elif last.run.struck != run.struck and text[-1].isalnum() and last.text[-1].isalnum():
                tokens += [_Token(" ", run), _Token(text, run)]  # A new price, typed onto the old.
            else:
                last.text += text
                last.run = replace(last.run, struck=last.run.struck or run.struck)
    return tokens


def _wrapped(tokens: Iterable[_Token], width: float) -> Iterator[list[tuple[float, _Token]]]:
    """Each row's words, with how far from its start they stand."""
    row: list[tuple[float, _Token]] = []
    x = 0.0
    for token in tokens:
        if token.text == "\t":
            least = 0 if len(row) == 1 and len(row[0][1].text) < 3 else WIDE_GAP * token.run.size
            x = ((x + least) // _TAB + 1) * _TAB if least else x + token.run.size / 2
        elif token.text == " ":
            x += token.width
        else:
            if token.text == "\n" or x + token.width > width:
                if row or token.text == "\n":
                    yield row
                row, x = [], 0.0
            if token.text != "\n":
                row.append((x, token))
                x += token.width
    yield row


def _lines(row: list[tuple[float, _Token]], top: float, height: float) -> Iterator[Line]:
    groups: list[list[tuple[Word, Run]]] = []
    for x, token in row:
        box = Box(x, top + height - token.run.size, x + token.width, top + height)
        if not groups or x - groups[-1][-1][0].box.right > WIDE_GAP * token.run.size:
            groups.append([])
        groups[-1].append((Word(token.text, box, struck=token.run.struck), token.run))
    for group in groups:
        words, runs = zip(*group, strict=True)
        bold = sum(len(word.text) * (1 if run.bold else -1) for word, run in group) > 0
        yield line_of(words, size=max(run.size for run in runs), source="text", bold=bold)
