"""How a Word paragraph or run looks, once its styles and list numbering are applied."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE

from tallyport.adapters.readers.characters import BULLET
from tallyport.adapters.readers.office.markup import Element, every, first, number


class Styles:
    def __init__(self, document: Any) -> None:
        root = document.styles.element
        self._by_id = {first([style], "@w:styleId"): style for style in every(root, "w:style")}
        self._normal = first([root], "w:style[@w:type='paragraph'][@w:default='1']/@w:styleId")
        self._defaults = every(root, "w:docDefaults/*")
        self._numbering = [
            link.target_part.element
            for link in document.part.rels.values()
            if link.reltype == RELATIONSHIP_TYPE.NUMBERING
        ]
        self._counts: dict[int, dict[int, int]] = defaultdict(dict)

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        """Where its settings may come from, nearest first."""
        named = first([paragraph], "w:pPr/w:pStyle/@w:val") or self._normal
        return [paragraph, *self._lineage(named), *self._defaults]

    def of_run(self, run: Element, paragraph: list[Element]) -> list[Element]:
        return [run, *self._lineage(first([run], "w:rPr/w:rStyle/@w:val")), *paragraph[1:]]

    def next_marker(self, paragraph: list[Element]) -> str:
        """The bullet or number that Word would print before it, such as "Day 3:"."""
        listed = int(number(paragraph, "w:pPr/w:numPr/w:numId/@w:val"))
        if not listed:
            return ""
        depth = int(number(paragraph, "w:pPr/w:numPr/w:ilvl/@w:val"))
        scheme = int(number(self._numbering, f"w:num[@w:numId={listed}]/w:abstractNumId/@w:val"))
        path = f"w:abstractNum[@w:abstractNumId={scheme}]/w:lvl[@w:ilvl={depth}]"
        level = [found for root in self._numbering for found in every(root, path)]
        form = first(level, "w:numFmt/@w:val") or "bullet"
        if form in ("bullet", "none"):
            return BULLET if form == "bullet" else ""
        counts = {at: count for at, count in self._counts[listed].items() if at <= depth}
        counts[depth] = counts.get(depth, int(number(level, "w:start/@w:val", 1)) - 1) + 1
        self._counts[listed] = counts

        def counted(match: re.Match[str]) -> str:
            count = counts.get(int(match[1]) - 1, 1)
            return chr(ord("a") + (count - 1) % 26) if "Letter" in form else str(count)

        return re.sub(r"%(\d)", counted, first(level, "w:lvlText/@w:val") or "")

    def _lineage(self, name: str | None) -> list[Element]:
        lineage: list[Element] = []
        while (style := self._by_id.get(name)) is not None and style not in lineage:
            lineage.append(style)
            name = first([style], "w:basedOn/@w:val")
        return lineage


def is_on(sources: list[Element], path: str) -> bool:
    switch = first(sources, path)
    return switch is not None and first([switch], "@w:val") not in ("0", "false", "off")
