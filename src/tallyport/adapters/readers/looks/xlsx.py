"""The formats of an Excel workbook. The library that reads its values gives none."""

from __future__ import annotations

import re
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

from xlrd.formatting import excel_default_palette_b8

from tallyport.adapters.readers.looks.shapes import Look, SheetLooks, Sizes, Type
from tallyport.adapters.readers.xlsx_parts import WORKBOOK, each, related, sheet_parts

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d+)")
_ON = ("1", "true")
_PALETTE = [bytes(colour).hex() for colour in excel_default_palette_b8]
# Cells number the theme's colours with each dark one after its light one.
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink")


def xlsx_looks(path: Path, sizes: Sizes) -> dict[str, SheetLooks]:
    with zipfile.ZipFile(path) as package:
        workbook = _Workbook(package)
        return {
            name: workbook.sheet(part, *sizes[name])
            for name, part in workbook.sheets.items()
            if name in sizes
        }


class _Workbook:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        self._each = partial(each, package)
        parts = dict(related(package, WORKBOOK).values())
        self.sheets = sheet_parts(package)
        self._theme = [
            "".join(scheme.xpath(f"*[local-name()='{name}']/*/@*[string-length()=6][.!='window']"))
            for scheme in self._each(parts.get("theme"), "clrScheme")
            for name in _THEME_ORDER
        ] or ["ffffff", "000000"]
        self._styles = [
            look
            for sheet in self._each(parts.get("styles"), "styleSheet")
            for look in self._looks(sheet)
        ]
        self._shared = [self._runs(text) for text in self._each(parts.get("sharedStrings"), "si")]

    def sheet(self, part: str, height: int, width: int) -> SheetLooks:
        found, row = SheetLooks(), -1
        for element in self._each(part, "col", "row", "cfRule"):
            if element.tag.endswith("cfRule"):
                is_banding = "ROW(" in "".join(element.itertext()).upper()
                found.has_rules |= element.get("type") == "expression" and not is_banding
            elif element.tag.endswith("col"):
                columns = range(int(element.get("min")) - 1, min(int(element.get("max")), width))
                found.hidden_columns.update(columns if _is_hidden(element, "width") else ())
            elif (row := int(element.get("r", row + 2)) - 1) < height:
                found.hidden_rows.update([row] * _is_hidden(element, "ht"))
                column = -1
                for cell in element.iterchildren("{*}c"):
                    column = _place(cell.get("r"))[1] if cell.get("r") else column + 1
                    if column < width:
                        found.cells[row, column] = self._look(cell)
        for kind, notes in related(self._package, part).values():
            for note in self._each(notes, "comment") if kind == "comments" else ():
                found.comments[_place(note.get("ref"))] = "".join(note.itertext())
        return found

    def _look(self, cell: Any) -> Look:
        look = self._styles[int(cell.get("s", 0))] if self._styles else Look()
        runs = self._runs(cell.find("{*}is")) if cell.get("t") == "inlineStr" else []
        if cell.get("t") == "s" and (index := cell.findtext("{*}v")):
            runs = self._shared[int(index)]
        own = tuple((text, type or look.type) for text, type in runs)
        return look._replace(runs=own) if own else look

    def _runs(self, text: Any) -> list[tuple[str, Type | None]]:
        """A run with no type of its own has the cell's."""
        return [
            (run.findtext("{*}t") or "", None if font is None else self._type(font))
            for run in (() if text is None else text.iterchildren("{*}r"))
            for font in [run.find("{*}rPr")]
        ]

    def _looks(self, styles: Any) -> list[Look]:
        types = [self._type(font) for font in styles.iterfind("{*}fonts//{*}font")] or [Type()]
        fills = [self._fill(fill) for fill in styles.iterfind("{*}fills//{*}fill")] or [""]
        formats = {
            one.get("numFmtId"): one.get("formatCode", "")
            for one in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        return [
            Look(
                fills[int(style.get("fillId", 0))],
                types[int(style.get("fontId", 0))],
                number_format=formats.get(style.get("numFmtId"), ""),
            )
            for style in styles.iterfind("{*}cellXfs//{*}xf")
        ]

    def _type(self, font: Any) -> Type:
        strike = font.find("{*}strike")
        is_struck = strike is not None and strike.get("val", "1") in _ON
        return Type(is_struck, self._colour(font.find("{*}color")))

    def _fill(self, fill: Any) -> str:
        pattern = fill.find("{*}patternFill")
        if pattern is None:
            return self._colour(fill.find(".//{*}color"))
        is_filled = pattern.get("patternType", "none") != "none"
        return self._colour(pattern.find("{*}fgColor")) or "808080" if is_filled else ""

    def _colour(self, colour: Any) -> str:
        if colour is None:
            return ""
        table, index = (self._theme, "theme") if colour.get("theme") else (_PALETTE, "indexed")
        number = int(colour.get(index, len(table)))
        base = colour.get("rgb", table[number] if number < len(table) else "")[-6:]
        tint = float(colour.get("tint", 0))
        return bytes(
            round(part + tint * (255 - part if tint > 0 else part)) for part in bytes.fromhex(base)
        ).hex()


def _is_hidden(element: Any, size: str) -> bool:
    return element.get("hidden") in _ON or float(element.get(size, 1)) == 0


def _place(address: str) -> tuple[int, int]:
    if not (match := _ADDRESS.match(address)):
        raise ValueError(address)
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1
