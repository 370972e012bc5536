"""Word documents."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import IO, Any

import docx

from tallyport.adapters.readers.characters import plain_text
from tallyport.adapters.readers.office.content import (
    EMU_PER_POINT,
    Block,
    Frame,
    PageBreak,
    Paragraph,
    Row,
    Run,
    Sheet,
)
from tallyport.adapters.readers.office.galley import Galley
from tallyport.adapters.readers.office.markup import (
    Element,
    every,
    first,
    name_of,
    number,
    picture_in,
)
from tallyport.adapters.readers.office.word_styles import Styles, is_on

_TWIPS_PER_POINT = 20
_MARGIN = 36.0
_ALIGNMENTS = {"center": 0.5, "right": 1.0, "end": 1.0}
_SPACING = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, and the second copy that Word keeps of each drawing for older versions.
_NOT_SHOWN = ("del", "moveFrom", "Fallback")


def sheets_of(stream: IO[bytes]) -> list[Sheet]:
    document = docx.Document(stream)
    body, styles = document.element.body, Styles(document)
    width, height = (
        max(4 * _MARGIN, number([body], f".//w:pgSz/@w:{side}", usual) / _TWIPS_PER_POINT)
        for side, usual in (("w", 11906), ("h", 16838))
    )
    room = width - 2 * _MARGIN

    def margins(kind: str) -> Iterator[Block]:
        """Each header or footer once: repeats would pass for a value's second occurrence."""
        shown = "@w:type='default' or (@w:type='first' and ../w:titlePg)"
        for link in dict.fromkeys(every(body, f".//w:{kind}Reference[{shown}]/@r:id")):
            part = document.part.related_parts[link]
            yield from _Story(part, styles).blocks(part.element, room)

    text = _Story(document.part, styles).blocks(body, room)
    galley = Galley()
    galley.add([*margins("header"), *text, *margins("footer")], left=_MARGIN, top=0, width=room)
    return galley.pages(width=width, height=height, margin=_MARGIN)


class _Story:
    """The body, a header or a footer: each has its own links to pictures."""

    def __init__(self, part: Any, styles: Styles) -> None:
        self._part, self._styles = part, styles

    def blocks(self, parent: Element, room: float) -> Iterator[Block]:
        for element in _shown(parent, "p", "tbl"):
            if name_of(element) == "p":
                yield from self._paragraph(element, room)
            else:
                yield from self._table(element, room)

    def _table(self, table: Element, room: float) -> Iterator[Row]:
        grid = [number([c], "@w:w") / _TWIPS_PER_POINT for c in every(table, "w:tblGrid/w:gridCol")]
        for row in _shown(table, "tr"):
            if every(row, "w:trPr/w:del"):
                continue
            cells = list(_shown(row, "tc"))
            spans = (int(number([cell], "w:tcPr/w:gridSpan/@w:val", 1)) for cell in cells)
            columns = list(accumulate(spans, initial=int(number([row], "*/w:gridBefore/@w:val"))))
            edges = [sum(grid[:column]) for column in columns]
            if len(grid) < columns[-1] or not all(grid):
                edges = [room * column / max(1, columns[-1]) for column in columns]
            yield Row(
                [
                    Frame(list(self.blocks(cell, right - left)), left, right - left)
                    for cell, left, right in zip(cells, edges, edges[1:], strict=False)
                ]
            )

    def _paragraph(self, element: Element, room: float) -> Iterator[Block]:
        style = self._styles.of_paragraph(element)
        shape = Paragraph(
            [],
            align=_ALIGNMENTS.get(first(style, "w:pPr/w:jc/@w:val"), 0.0),
            indent=number(style, "w:pPr/w:ind/@w:left") / _TWIPS_PER_POINT,
            space_after=number(style, "w:pPr/w:spacing/@w:after") / _TWIPS_PER_POINT,
        )
        if is_on(style, "w:pPr/w:pageBreakBefore"):
            yield PageBreak()
        runs: list[Run] = []
        frames: list[Frame] = []
        for piece in self._pieces(element, style, room):
            if isinstance(piece, Run):
                runs.append(piece)
            elif isinstance(piece, Frame):
                frames.append(piece)
            else:
                yield from [replace(shape, runs=runs), piece] if runs else [piece]
                runs = []
        if runs and (marker := self._styles.next_marker(style)):
            runs.insert(0, Run(f"{marker} ", runs[0].size, runs[0].bold))
        yield replace(shape, runs=runs)
        if frames:
            # Floating frames keep their places among themselves, but never cover the text.
            highest = min(frame.top for frame in frames)
            yield Row([replace(frame, top=frame.top - highest) for frame in frames])
        if every(element, "w:pPr/w:sectPr[not(w:type/@w:val='continuous')]"):
            yield PageBreak()

    def _pieces(
        self, paragraph: Element, style: list[Element], room: float
    ) -> Iterator[Run | Frame | Block]:
        for run in _shown(paragraph, "r"):
            look = self._styles.of_run(run, style)
            if is_on(look, "w:rPr/w:vanish"):
                continue
            for element in _shown(run, "t", "sym", "drawing", "pict", *_SPACING):
                if name_of(element) in ("drawing", "pict"):
                    yield from self._drawing(element, room)
                elif first([element], "@w:type") == "page":
                    yield PageBreak()
                else:
                    yield _run(element, look)

    def _drawing(self, drawing: Element, room: float) -> Iterator[Frame | Block]:
        if every(drawing, "*/wp:docPr[@hidden='1']"):
            return
        width, height = _extent(drawing, room)
        blocks: list[Block] = []
        for element in _shown(drawing, "txbxContent", "blipFill", "imagedata"):
            if name_of(element) == "txbxContent":
                blocks += self.blocks(element, width)
            elif picture := picture_in(element.getparent(), self._part, width, height):
                blocks.append(picture)
        if not every(drawing, "wp:anchor"):
            yield from blocks
        elif blocks:
            left, top = (
                number([drawing], f"*/wp:position{axis}/wp:posOffset/text()") / EMU_PER_POINT
                for axis in "HV"
            )
            left += (room - width) * _ALIGNMENTS.get(first([drawing], "*/*/wp:align/text()"), 0)
            yield Frame(blocks, max(0.0, left), width, top)


def _shown(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of those names, through links, content controls and insertions."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _NOT_SHOWN and not name.endswith("Pr"):
            yield from _shown(child, *names)


def _run(element: Element, look: list[Element]) -> Run:
    name = name_of(element)
    if name == "sym":
        text = plain_text(chr(int(first([element], "@w:char") or "20", 16)))
    else:
        font = first(look, "w:rPr/w:rFonts/@w:ascii") or ""
        text = _SPACING.get(name) or plain_text(element.text or "", str(font))
    return Run(
        text.upper() if is_on(look, "w:rPr/w:caps") else text,
        size=max(1.0, number(look, "w:rPr/w:sz/@w:val", 22) / 2),
        bold=is_on(look, "w:rPr/w:b"),
        struck=is_on(look, "w:rPr/w:strike") or is_on(look, "w:rPr/w:dstrike"),
        raised=first(look, "w:rPr/w:vertAlign/@w:val") == "superscript",
    )


def _extent(drawing: Element, room: float) -> tuple[float, float]:
    css = dict(re.findall(r"(width|height):(\d+)[.\d]*pt", first([drawing], "*/@style") or ""))
    width, height = (
        number([drawing], f"*/wp:extent/@c{axis}") / EMU_PER_POINT or float(css.get(side, room))
        for axis, side in (("x", "width"), ("y", "height"))
    )
    return width, height
