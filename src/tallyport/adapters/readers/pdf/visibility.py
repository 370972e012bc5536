"""Which characters a person would see.

A page is drawn with its text and without. A character that makes no difference is covered, clipped
away, transparent or the colour of its background, and one test settles them all.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from tallyport.adapters.readers.lines import WHOLE_PAGE, clipped, relative
from tallyport.adapters.readers.pdf.layer import Character, Run
from tallyport.adapters.readers.pdf.page import PdfPage
from tallyport.adapters.readers.pixels import Pixels, cut, difference
from tallyport.core.geometry import Box

_NOTICEABLE = 20
_GRID = 100


def visible(page: PdfPage, characters: Sequence[Character], change: Pixels) -> list[Character]:
    """Given how much the whole text layer changes each pixel."""
    marks = [one for one in characters if one.text != " "]
    seen = {
        one
        for one in marks
        if one.ink.share_inside(WHOLE_PAGE) > 0.5 and _shows(cut(change, clipped(one.ink)))
    }
    # Where a new price was typed over a covered one, the change may be all the new one's.
    contested = _contested([one for one in marks if one in seen])
    for run, own in contested.items():
        area = clipped(Box.around(one.ink for one in own)).padded(x=0.002, y=0.002)
        with page.without([run.handle]):
            bare = page.view(area, 1)
        alone = difference(page.view(area, 1), bare)
        seen -= {one for one in own if not _shows(cut(alone, relative(one.ink, area)))}
    return [one for one in characters if one in seen or one.text == " "]


def _shows(change: Pixels) -> bool:
    return bool(change.max() > _NOTICEABLE)


def _contested(marks: Sequence[Character]) -> dict[Run, list[Character]]:
    """The runs in which some character shares its place with a different one."""
    cells: dict[tuple[int, int], list[Character]] = defaultdict(list)
    runs: set[Run] = set()
    for one in marks:
        rivals: set[Character] = set()
        ink = clipped(one.ink)
        for x in range(int(ink.left * _GRID), int(ink.right * _GRID) + 1):
            for y in range(int(ink.top * _GRID), int(ink.bottom * _GRID) + 1):
                rivals.update(other for other in cells[x, y] if other.run is not one.run)
                cells[x, y].append(one)
        for other in rivals:
            shared = max(one.ink.share_inside(other.ink), other.ink.share_inside(one.ink))
            if shared > 0.15 and not (other.text == one.text and shared > 0.6):
                runs |= {one.run, other.run}
    own: dict[Run, list[Character]] = defaultdict(list)
    for one in marks:
        if one.run in runs:
            own[one.run].append(one)
    return own
