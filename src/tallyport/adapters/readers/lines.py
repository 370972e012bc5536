"""What every reader does with lines, wherever their words came from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tallyport.adapters.readers import limits
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Source, Word

WIDE_GAP = 1.1
"""In type heights. Words further apart than this are in different columns or cells."""
WHOLE_PAGE = Box(0.0, 0.0, 1.0, 1.0)


def line_of(words: Sequence[Word], *, size: float, source: Source, bold: bool = False) -> Line:
    limits.check_text(sum(len(word.text) for word in words), most=limits.MAX_LINE_CHARACTERS)
    return Line(tuple(words), Box.around(word.box for word in words), size, source, bold)


def in_reading_order(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Row by row from the top, and each row from the left."""
    rows: list[list[Line]] = []
    downward = sorted(lines, key=lambda line: line.box.centre_y)
    limits.check_lines(len(downward))
    for line in downward:
        first = rows[-1][0] if rows else None
        if first and line.box.centre_y - first.box.centre_y < min(line.size, first.size) / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    return tuple(line for row in rows for line in sorted(row, key=lambda line: line.box.left))


def placed(box: Box, frame: Box) -> Box:
    """A box given in fractions of a frame, in the units that the frame is given in."""
    return Box(
        frame.left + box.left * frame.width,
        frame.top + box.top * frame.height,
        frame.left + box.right * frame.width,
        frame.top + box.bottom * frame.height,
    )


def fractions_of(box: Box, frame: Box) -> Box:
    return Box(
        (box.left - frame.left) / frame.width,
        (box.top - frame.top) / frame.height,
        (box.right - frame.left) / frame.width,
        (box.bottom - frame.top) / frame.height,
    )


def clipped(box: Box) -> Box:
    return Box(*(min(1.0, max(0.0, edge)) for edge in box))


def relative(box: Box, frame: Box) -> Box:
    """The part of a box within a frame, in fractions of that frame."""
    return clipped(fractions_of(box, frame))


def turned(box: Box, turns: int) -> Box:
    """Where a box lies once its page is given so many quarter turns anticlockwise."""
    for _ in range(turns % 4):
        box = Box(box.top, 1 - box.right, box.bottom, 1 - box.left)
    return box


def moved(line: Line, move: Callable[[Box], Box], *, scale: float) -> Line:
    words = tuple(replace(word, box=move(word.box)) for word in line.words)
    return replace(line, words=words, box=move(line.box), size=line.size * scale)


def placed_lines(lines: Iterable[Line], frame: Box) -> list[Line]:
    """Lines read from a part of a page, as lines of that page."""
    return [moved(line, lambda box: placed(box, frame), scale=frame.height) for line in lines]


def belongs_to(box: Box, region: Box) -> bool:
    """Whether a line is one of a region's: level with it, and largely within it or across it."""
    level = box.shared_height(region) > 0.5 * min(box.height, region.height)
    return level and box.shared_width(region) > 0.5 * min(box.width, region.width)
