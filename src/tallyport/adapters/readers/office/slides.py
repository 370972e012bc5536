"""PowerPoint presentations: a page for each slide, with shapes where they stand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import IO, Any

import pptx

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.characters import BULLET, plain_text
from tallyport.adapters.readers.lines import fractions_of, moved, placed
from tallyport.adapters.readers.office.content import (
    EMU_PER_POINT,
    Block,
    Frame,
    Paragraph,
    Row,
    Run,
    Sheet,
)
from tallyport.adapters.readers.office.galley import Galley, lowered
from tallyport.adapters.readers.office.markup import (
    Element,
    every,
    first,
    name_of,
    number,
    picture_in,
)
from tallyport.core.geometry import Box

_SHAPES = "p:sp | p:pic | p:grpSp | p:graphicFrame | mc:AlternateContent/mc:Fallback/*"
_ALIGNMENTS = {"ctr": 0.5, "r": 1.0, "b": 1.0}
_TITLES = ("title", "ctrTitle")
_INSET = 7.2


def sheets_of(stream: IO[bytes]) -> list[Sheet]:
    deck = pptx.Presentation(stream)
    limits.check_pages(len(deck.slides))
    width, height = deck.slide_width or 9144000, deck.slide_height or 6858000
    sheets = [Sheet(width / EMU_PER_POINT, height / EMU_PER_POINT) for _ in deck.slides]
    for slide, sheet in zip(deck.slides, sheets, strict=True):
        # A hidden slide stays, empty, so that page numbers are slide numbers.
        if slide.element.get("show") not in ("0", "false"):
            _Slide(slide, sheet).fill()
    return sheets


class _Slide:
    def __init__(self, slide: Any, sheet: Sheet) -> None:
        self._sheet = sheet
        self._layers = [slide, slide.slide_layout, slide.slide_layout.slide_master]

    def fill(self) -> None:
        whole = Box(0, 0, self._sheet.width, self._sheet.height)
        for layer in self._layers:
            if backgrounds := every(layer.element, "p:cSld/p:bg"):
                self._add_picture(backgrounds[0], layer.part, whole)
                break
        for layer in self._layers:
            shapes = every(first([layer.element], "p:cSld/p:spTree"), _SHAPES)
            if layer is not self._layers[0]:  # A template's placeholders only hold prompts.
                shapes = [shape for shape in shapes if not every(shape, "*/p:nvPr/p:ph")]
            self._add_shapes(shapes, layer.part, lambda box: box)
            if layer.element.get("showMasterSp") == "0":
                break

    def _add_shapes(
        self, shapes: Iterable[Element], part: Any, to_slide: Callable[[Box], Box]
    ) -> None:
        for shape in shapes:
            if every(shape, "*/p:cNvPr[@hidden='1']"):
                continue
            lineage = self._lineage(shape)
            place = [first(lineage, "p:xfrm | p:spPr/a:xfrm | p:grpSpPr/a:xfrm")]
            if place[0] is None:
                continue
            box = to_slide(_box(place, "a:off", "a:ext"))
            if name_of(shape) == "grpSp":
                inner = _box(place, "a:chOff", "a:chExt")
                self._add_shapes(every(shape, _SHAPES), part, partial(_mapped, inner, box))
                continue
            self._add_picture(shape, part, box)
            if tables := every(shape, ".//a:tbl"):
                self._add_text(_rows(tables[0]), box, anchor=0)
            elif bodies := every(shape, "p:txBody"):
                self._add_body(bodies[0], lineage, box)

    def _add_picture(self, element: Element, part: Any, box: Box) -> None:
        if box.area > 0 and (picture := picture_in(element, part, box.width, box.height)):
            self._sheet.pictures.append((box, picture))

    def _add_body(self, body: Element, lineage: list[Element], box: Box) -> None:
        styles = [style for shape in lineage for style in every(shape, "p:txBody/a:lstStyle")]
        if role := _role(lineage[0]):
            name = {"title": "titleStyle", "body": "bodyStyle"}.get(role, "otherStyle")
            styles += every(self._layers[-1].element, f"p:txStyles/p:{name}")
        anchor = _ALIGNMENTS.get(first(lineage, "p:txBody/a:bodyPr/@anchor"), 0.0)
        paragraphs = list(_paragraphs(body, styles))
        left, right = box.left + _INSET, box.right - _INSET
        if first(lineage, "p:txBody/a:bodyPr/@wrap") == "none" and paragraphs:
            spare, align = self._sheet.width, paragraphs[0].align
            left, right = left - spare * align, right + spare * (1 - align)
        self._add_text(paragraphs, Box(left, box.top, right, box.bottom), anchor=anchor)

    def _add_text(self, blocks: Iterable[Block], box: Box, *, anchor: float) -> None:
        galley = Galley()
        bottom = galley.add(blocks, left=box.left, top=box.top, width=max(1.0, box.width))
        used = box._replace(bottom=bottom)
        fitted = lowered(used, by=max(0.0, box.bottom - bottom) * anchor)
        if box.top < self._sheet.height < bottom:
            # Nominal widths may wrap more than the real font does; that must not lose text.
            fitted = box._replace(bottom=self._sheet.height)
        shift = partial(_mapped, used, fitted)
        self._sheet.lines += [moved(line, shift, scale=1) for line in galley.lines]

    def _lineage(self, shape: Element) -> list[Element]:
        """The shape, and the placeholders of its layout and master that it takes after."""
        if not _role(shape):
            return [shape]
        layout, master = (every(one.element, ".//p:sp[*/p:nvPr/p:ph]") for one in self._layers[1:])
        index = "*/p:nvPr/p:ph/@idx"
        return [
            shape,
            *(other for other in layout if number([other], index) == number([shape], index)),
            *(other for other in master if _role(other) == _role(shape)),
        ]


def _role(shape: Element) -> str | None:
    if (placeholder := first([shape], "*/p:nvPr/p:ph")) is None:
        return None
    kind = str(placeholder.get("type"))
    return "title" if kind in _TITLES else kind if kind in ("dt", "ftr", "sldNum") else "body"


def _box(place: list[Element], offset: str, extent: str) -> Box:
    paths = f"{offset}/@x", f"{offset}/@y", f"{extent}/@cx", f"{extent}/@cy"
    left, top, width, height = (number(place, path) / EMU_PER_POINT for path in paths)
    return Box(left, top, left + width, top + height)


def _mapped(source: Box, target: Box, box: Box) -> Box:
    return placed(fractions_of(box, source), target) if source.area else box


def _rows(table: Element) -> Iterator[Row]:
    widths = (float(width) / EMU_PER_POINT for width in every(table, "a:tblGrid/a:gridCol/@w"))
    edges = list(accumulate(widths, initial=0.0))
    for row in every(table, "a:tr"):
        frames = []
        for column, cell in enumerate(every(row, "a:tc")[: len(edges) - 1]):
            right = edges[min(column + int(number([cell], "@gridSpan", 1)), len(edges) - 1)]
            for body in every(cell, "self::*[not(@hMerge or @vMerge)]/a:txBody"):
                blocks: list[Block] = [*_paragraphs(body, [])]
                frames.append(Frame(blocks, edges[column], right - edges[column]))
        yield Row(frames, number([row], "@h") / EMU_PER_POINT)


def _paragraphs(body: Element, styles: list[Element]) -> Iterator[Paragraph]:
    shrink = number([body], "a:bodyPr/a:normAutofit/@fontScale", 100_000) / 100_000
    count = 0
    for paragraph in every(body, "a:p"):
        level = f"a:lvl{int(number([paragraph], 'a:pPr/@lvl')) + 1}pPr"
        shape = every(paragraph, "a:pPr") + [one for style in styles for one in every(style, level)]
        usual = [look for one in shape for look in every(one, "a:defRPr")]
        runs = [_run(run, usual, shrink) for run in every(paragraph, "a:r | a:fld | a:br")]
        mark = first(shape, "a:buNone | a:buChar | a:buBlip | a:buAutoNum")
        marker = "buNone" if mark is None else name_of(mark)
        count = count + 1 if marker == "buAutoNum" else 0
        if runs and marker != "buNone":
            runs.insert(0, Run(f"{count}. " if count else f"{BULLET} ", runs[0].size))
        indent = (number(shape, "@marL") + number(shape, "@indent")) / EMU_PER_POINT
        yield Paragraph(runs, _ALIGNMENTS.get(first(shape, "@algn"), 0.0), indent)


def _run(run: Element, usual: list[Element], shrink: float) -> Run:
    look = every(run, "a:rPr") + usual
    text = "\t".join(map(plain_text, "".join(every(run, "a:t/text()")).split("\t")))
    return Run(
        "\n" if name_of(run) == "br" else text.upper() if first(look, "@cap") == "all" else text,
        size=max(1.0, number(look, "@sz", 1800) / 100 * shrink),
        bold=first(look, "@b") in ("1", "true"),
        struck=first(look, "@strike") in ("sngStrike", "dblStrike"),
        raised=number(look, "@baseline") > 0,
    )
