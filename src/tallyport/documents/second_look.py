"""The same document with some places read again, independently."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.documents.layout import Layout
from tallyport.documents.lines import PageRef, TextLine

Region = tuple[PageRef, Box]


def region_around(line: TextLine, *, x: float, y: float) -> Region:
    return line.page, line.box.padded(x=x * line.em, y=y * line.size)


def look_again(
    layout: Layout, parts: Sequence[Part], regions: Iterable[Region], *, to_confirm: set[TextLine]
) -> Layout:
    """Fresh lines replace the old ones that they cover.

    A line in `to_confirm` is gone unless it is found again; any other stays as it was.
    """
    by_page: dict[PageRef, list[Box]] = defaultdict(list)
    for page, box in regions:
        by_page[page].append(box)
    gone = set(to_confirm)
    # A long line may be found in two regions.
    fresh: dict[object, TextLine] = {}
    for page, boxes in by_page.items():
        for line in chain.from_iterable(parts[page.part].reread(page.number, _merge(boxes))):
            covered = [old for old in layout.within(page, line.box) if _overlap(old, line.box)]
            if all(old.is_ocr for old in covered):
                gone.update(covered)
                fresh[line.text, tuple(covered) or line.box] = TextLine(line, page)
    return Layout([*(line for line in layout.lines if line not in gone), *fresh.values()])


def _overlap(line: TextLine, box: Box) -> bool:
    return max(line.box.share_inside(box), box.share_inside(line.box)) > 0.5


def _merge(boxes: list[Box]) -> list[Box]:
    merged: list[Box] = []
    for box in sorted(boxes):
        while touching := [other for other in merged if box.share_inside(other) > 0]:
            merged = [other for other in merged if other not in touching]
            box = Box.around([box, *touching])
        merged.append(box)
    return [box.rounded() for box in merged]
