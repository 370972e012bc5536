"""How a message or a web page takes something off sale, beside the words that flyers use."""

from __future__ import annotations

from collections.abc import Iterator

from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.core.reading import Line, Reading
from tallyport.core.text import fold, squash
from tallyport.packs.tours.colours import ColouredCell, set_apart
from tallyport.packs.tours.vocabulary import WORDS, may_be_off_sale

_CROSS = "✗"
_LONGEST_NOTICE, _LONGEST_NAME = 6, 14
"""In words."""
_STRUCK_MATTERS = (
    *("title", "days", "nights", "travel_period", "airline", "hotels", "inclusions"),
    *("itinerary", "fees", "deposit", "single_supplement", "child_fare"),
)


def doubt_message(draft: Draft, reading: Reading) -> None:
    _doubt_notices(draft, reading)
    _doubt_struck_values(draft, reading)
    _doubt_coloured_dates(draft, reading)
    title = draft.values.get("title", "")
    lines = [line for at in draft.evidence.get("title", []) for line in _beside(at, reading)]
    is_prose = any(line.text.endswith((".", ",")) for line in lines)
    is_prose |= len(title.split()) > _LONGEST_NAME
    if is_prose and not draft.raised("unclear_title"):
        message = f'"{title}" may not be the name of the tour. Confirm it.'
        draft.doubt("unclear_title", "title", message, draft.evidence["title"][0])


def _doubt_notices(draft: Draft, reading: Reading) -> None:
    """In the subject, in a note over the offer, on a line of its own, or beside a date."""
    places = draft.evidence.get("departures", [])
    if not (opening := draft.place_of("title")):
        return
    dated = [line for at in places for line in _beside(at, reading)]
    said = [(line.text, at) for at in places for line in _beside(at, reading)]
    suspects = [(text, at) for text, at in said if _CROSS in text or _is_a_notice(text)]
    subject = opening.file or ""
    suspects += [(subject, opening)] * _is_a_notice(subject, widely=True)
    for page in reading.pages:
        for line in (line for line in page.lines if line not in dated):
            is_over = (
                page.number == opening.page == 1 and opening.box and line.box.top <= opening.box.top
            )
            is_short = len(line.words) <= _LONGEST_NOTICE and line.text[0].isalnum()
            if (is_over or is_short) and _is_a_notice(line.text, widely=bool(is_over)):
                suspects.append(
                    (line.text, Evidence(line.text, opening.file, page.number, line.box))
                )
    for text, at in suspects[:1]:
        message = f'it is not clear whether "{text}" is on sale or sold out. Check it.'
        draft.doubt("unplaced_sold_out", "departures", message, at)


def _is_a_notice(text: str, *, widely: bool = False) -> bool:
    """Beside a date, the plain words for sold out have been read already."""
    folded = fold(text)
    plain = WORDS.pattern("sold_out").findall(folded) if widely else []
    return may_be_off_sale(folded) or any(not WORDS.has("also_harmless", w) for w in plain)


def _doubt_struck_values(draft: Draft, reading: Reading) -> None:
    for name in _STRUCK_MATTERS:
        for at in draft.evidence.get(name, []):
            words = (word for line in _beside(at, reading) for word in line.words if word.struck)
            if at.box and any(word.box.share_inside(at.box) > 0.5 for word in words):
                draft.doubt("struck_out", name, f'"{at.text}" is struck out. Check it.', at)
                return


def _beside(at: Evidence, reading: Reading) -> Iterator[Line]:
    for line in reading.pages[at.page - 1].lines if at.page and at.box else ():
        if at.box and line.box.shared_height(at.box) > 0:
            yield line


def _doubt_coloured_dates(draft: Draft, reading: Reading) -> None:
    """A web page may mark what is gone by colour alone, as a spreadsheet does."""
    dates = {squash(at.text): at for at in draft.evidence.get("departures", []) if at.page}
    if not (cells := reading.cells) or not dates:
        return
    grid = cells.grids[0]
    marks = {(mark.row, mark.column): mark for mark in grid.marks}
    rows = [
        (row, at)
        for row in range(len(grid.codes))
        for text in [" ".join(cells.row(grid, row + 1))]
        if not WORDS.has("sold_out", fold(text))
        for at in [at for written, at in dates.items() if written in squash(text)][:1]
    ]
    for column in range(len(grid.codes[0]) if rows else 0):
        own = [
            ColouredCell(marks.get((row, column)), bool(grid.codes[row][column]), (row,))
            for row, _ in rows
        ]
        is_a_list = len(rows) < len(dates)
        for index in set_apart(own, lists_dates=is_a_list)[:1]:
            at = rows[index][1]
            message = f'"{at.text}" is set apart by its colour. Check that it is on sale.'
            draft.doubt("unexplained_colour", "departures", message, at)
            return
