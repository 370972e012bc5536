"""HTML as the paragraphs and rows that a browser would show."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice
from typing import Any

from cssselect2 import ElementWrapper
from lxml import etree

from tallyport.adapters.readers.office.content import Block, Paragraph, Run
from tallyport.adapters.readers.plain.grids import Spans, holds_data, rows_of
from tallyport.adapters.readers.plain.passages import Cell, Passage, Table
from tallyport.adapters.readers.plain.signs import tidied
from tallyport.adapters.readers.plain.styles import BODY_SIZE, Look, Styles, is_removed, look_of
from tallyport.core.problems import RefusedError

_SPACED = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "table", "hr", "blockquote"}
_BLOCKS = _SPACED | {"div", "li", "pre", "dt", "dd", "tr", "td", "th", "caption", "center", "form"}
_BLOCKS |= {"section", "article", "header", "footer", "main", "aside", "address", "figure"}
_BLOCKS |= {"figcaption", "details", "summary", "fieldset", "body"}
_QUOTING = re.compile(r"gmail_quote|yahoo_quoted|protonmail_quote")
_GAP = Paragraph([Run("", BODY_SIZE)])


def flow_of(html: str) -> Flow:
    # The HTML parser fetches nothing and expands no entities of the file's own.
    parser = etree.HTMLParser(huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", html) + "<br>", parser)
    try:
        return Flow(etree.Element("html") if root is None else root)
    except RecursionError:
        message = "The web page is nested too deep to be read. Send it as a PDF."
        raise RefusedError("too_deep", message) from None


class Flow:
    def __init__(self, root: Any) -> None:
        self.blocks: list[Block] = []
        self.passages: list[Passage] = []
        self.tables: list[Table] = []
        self.title: str = root.findtext(".//title") or ""
        self._styles = Styles(root)
        self._runs: list[Run] = []
        self._colours: list[tuple[str, str, str]] = []
        self._marker = ""
        self._is_spaced, self._is_quoted = True, False
        self._table: Table | None = None
        self._visit(ElementWrapper.from_html_root(root), self._styles.outermost)
        self._end_line()

    def _look(self, element: Any, outer: Look) -> tuple[Look, dict[str, str]] | None:
        own = self._styles.declared(element)
        if is_removed(element.etree_element, own):
            return None
        return look_of(element.etree_element, own, outer), own

    def _visit(self, element: Any, outer: Look) -> None:
        if not (shown := self._look(element, outer)):
            return
        (look, own), node = shown, element.etree_element
        if node.tag == "br":
            self._break_line()
            return
        is_block = node.tag in _BLOCKS or own.get("display") == "block"
        # Word writes each line of a mail as a paragraph with no margin.
        is_spaced = node.tag in _SPACED and "Mso" not in node.get("class", "")
        was_quoted = self._is_quoted
        if is_block:
            self._end_line()
            self._is_spaced |= is_spaced
        self._is_quoted |= _is_quotation(node)
        self._marker = "• " if node.tag == "li" else self._marker
        if node.tag == "table":
            self._add_table(element, look)
        else:
            self._visit_within(element, look)
        if is_block:
            # Word writes an empty line as a paragraph with one hard space.
            is_blank = not self._end_line() and node.tag in ("p", "div") and _is_blank(node)
            self._is_spaced |= is_blank
            self._is_spaced |= is_spaced and node.tag[0] != "h"
        self._is_quoted = was_quoted

    def _visit_within(self, element: Any, look: Look) -> None:
        self._write(element.etree_element.text, look)
        for child in element.iter_children():
            self._visit(child, look)
            self._write(child.etree_element.tail, look)

    def _write(self, text: str | None, look: Look) -> None:
        if not text or not look.is_legible:
            return
        for number, line in enumerate(text.split("\n") if look.keeps_lines else [text]):
            if number:
                self._break_line()
            line = re.sub(r" {3,}", "\t", line) if look.keeps_lines else re.sub(r"\s+", " ", line)
            self._runs.append(Run(line, look.size, look.bold, look.struck, look.raised))
            if not look.struck and any(map(str.isalnum, line)):
                self._colours.append((line, look.fill, look.ink))

    def _break_line(self) -> None:
        if not self._end_line():
            self._is_spaced = True

    def _end_line(self) -> bool:
        """Whether there was anything on it."""
        runs, colours, self._runs, self._colours = self._runs, self._colours, [], []
        if not (runs := tidied(runs)):
            return False
        if self._marker and runs[0].text[0] not in "•✓✗":
            runs.insert(0, replace(runs[0], text=self._marker, struck=False))
        if self._is_spaced and self.blocks:
            self.blocks.append(_GAP)
        paragraph = Paragraph(runs, space_after=2)
        self.blocks.append(paragraph)
        self.passages.append(
            Passage(paragraph, self._is_spaced, self._is_quoted, self._table, colours)
        )
        self._marker, self._is_spaced = "", False
        return True

    def _add_table(self, element: Any, look: Look) -> None:
        table, outer, blocks = Table(), self._table, self.blocks
        self._table, self.blocks = table, []
        self._add_rows(element, look, table, Spans())
        table.is_data = holds_data(table)
        if outer and any(cell.passages for cell in table.cells):
            outer.has_tables = True
        self.tables.append(table)
        blocks += [_GAP] * bool(blocks) + rows_of(table)
        self._table, self.blocks = outer, blocks

    def _add_rows(self, element: Any, outer: Look, table: Table, spans: Spans) -> None:
        for child in element.iter_children():
            node = child.etree_element
            if not (shown := self._look(child, outer)):
                continue
            if node.tag in ("tr", "thead", "tbody", "tfoot", "form"):
                self._add_rows(child, shown[0], table, spans)
            else:
                first, self.blocks, self._is_spaced = len(self.passages), [], True
                self._visit(child, outer)
                self._end_line()
                if node.tag in ("td", "th") or self.blocks:
                    place = spans.take(table.height, node.get("rowspan"), node.get("colspan"))
                    table.cells.append(Cell(*place, self.blocks, self.passages[first:]))
            # Whatever else strays between the rows, such as a caption, is a row of its own.
            if node.tag == "tr" or (element.etree_element.tag != "tr" and spans.is_open):
                table.height += 1
                spans.end_row()


def _is_blank(node: Any) -> bool:
    texts = [text.strip(" \r\n") for text in islice(node.itertext(), 5)]
    return "".join(texts) == "\u00a0"


def _is_quotation(node: Any) -> bool:
    return node.get("type") == "cite" or bool(_QUOTING.search(node.get("class", "")))
