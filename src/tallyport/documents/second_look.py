"""The same document with some places read again, independently."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.documents.layout import Layout
from tallyport.documents.lines import PageRef, TextLine

Region = tuple[PageRef, Box]


def region_around(line: TextLine, *, x: float, y: float) -> Region:
    return line.page, line.box.padded(x=x * line.em, y=y * line.size)


def look_again(layout: Layout, parts: Sequence[Part], regions: Iterable[Region]) -> Layout:
    """Whatever OCR read wholly inside a region gives way to a fresh reading of that region."""
    by_page: dict[PageRef, list[Box]] = defaultdict(list)
    for page, box in regions:
        by_page[page].append(box)
    lines = set(layout.lines)
    for page, boxes in by_page.items():
        merged = _merge(boxes)
        for region, found in zip(merged, parts[page.part].reread(page.number, merged), strict=True):
            touched = layout.within(page, region)
            stale = {old for old in touched if old.is_ocr and old.box.share_inside(region) > 0.9}
            kept = [old for old in touched if old not in stale]
            lines -= stale
            lines.update(
                TextLine(line, page)
                for line in found
                if line.words and not any(line.box.share_inside(old.box) > 0.6 for old in kept)
            )
    return Layout(sorted(lines, key=lambda line: line.text))


def _merge(boxes: list[Box]) -> list[Box]:
    merged: list[Box] = []
    for box in sorted(boxes):
        while touching := [other for other in merged if box.share_inside(other) > 0]:
            merged = [other for other in merged if other not in touching]
            box = Box.around([box, *touching])
        merged.append(box)
    return [box.rounded() for box in merged]
