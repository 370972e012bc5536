"""The other lines that speak of an amount: in its row, over its column or around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from tallyport.documents.amounts import Amount
from tallyport.documents.lines import TextLine, blank
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.grid import (
    MOST_CELLS,
    column_headings,
    column_names,
    is_figure,
    is_set_as_heading,
    name_over,
    row_name,
    table_titles,
)
from tallyport.packs.tours.prices.wording import NAMES_A_FARE, TIMES, UP_TO_TIMES, named_role
from tallyport.packs.tours.vocabulary import WORDS, first_kind

LONGEST_LABEL = 45
_LONGEST_CAPTION = 30
_ANY_PRICE = WORDS.pattern("price", "per", "basis.per_person")


def neighbouring_words(flyer: Flyer, amount: Amount) -> list[str]:
    """Folded, and the likeliest label first."""
    line = amount.span.line
    caption, anothers = _captions(flyer, line)
    is_large = flyer.is_prominent(line)
    near = _around(flyer, line, caption) if is_large else _in_its_table(flyer, amount, caption)
    words = [
        name_over(flyer, other, amount) or said_in(flyer, other)
        for other in dict.fromkeys(near)
        if other and other not in anothers and _could_label(flyer, other, line)
    ]
    return words if is_large else [*_carried_over(flyer, amount), *words]


def said_in(flyer: Flyer, line: TextLine) -> str:
    """Without its durations: "for 2 nights" is not "for 2"."""
    spans = [length.span for length in flyer.lengths_on.get(line, [])]
    return blank(line.folded, spans, " ")


def _around(flyer: Flyer, line: TextLine, caption: TextLine | None) -> list[TextLine | None]:
    around = flyer.layout.around(line, x=0.7, y=1.1)
    around = [other for other in around if not _heads_the_next_fare(flyer, other, line)]
    around.sort(key=lambda other: abs(other.box.centre_y - line.box.centre_y))
    name = row_name(flyer, line)
    in_a_column = any(other in flyer.amounts for other in _over_and_under(flyer, line))
    named = name and (TIMES.search(name.folded) or (in_a_column and _is_caption(flyer, name)))
    return [name if named else None, caption, *around]


def _heads_the_next_fare(flyer: Flyer, caption: TextLine, line: TextLine) -> bool:
    """Fares set close in a row each have their room over them."""
    if caption.box.shared_width(line.box) > 0 or not first_kind("occupancy", caption.folded):
        return False
    beside = (other for other in flyer.layout.row(line) if other in flyer.amounts)
    return any(caption.box.shared_width(one.box) > 0.5 * caption.box.width for one in beside)


def _in_its_table(flyer: Flyer, amount: Amount, caption: TextLine | None) -> list[TextLine | None]:
    line, layout = amount.span.line, flyer.layout
    name = row_name(flyer, line)
    near = [name, layout.right_of(line, reach=2) if flyer.letters(line) < 8 else None, caption]
    # A fare that names its room is spoken for by headings only, not by any sentence over it.
    is_named, telling = first_kind("occupancy", line.folded), 0
    for heading in islice(column_headings(flyer, amount), 4):
        if telling < 2 and (not is_named or is_set_as_heading(flyer, heading)):
            near.append(heading)
        says_more = _ANY_PRICE.sub("", heading.folded).strip(" /:")
        telling += bool(says_more) or WORDS.has("adult", heading.folded)
    below = layout.below(line, reach=0.8)
    if below and len(below.text) < 22 and first_kind("basis", below.folded):
        near.append(below)
    return [*near, *table_titles(flyer, line)] if name or is_named else near


def _carried_over(flyer: Flyer, amount: Amount) -> Iterator[str]:
    """The end of a sentence that wraps just before the amount."""
    line = amount.span.line
    above = flyer.layout.above(line, reach=0.7) if amount.span.start == 0 else None
    if above and len(above.text) > LONGEST_LABEL and abs(above.box.left - line.box.left) < line.em:
        clause = re.split(r"[,;•|.#]", flyer.rest[above])[-1]
        yield from [clause] if named_role([clause]) else []


def _over_and_under(flyer: Flyer, line: TextLine) -> tuple[TextLine | None, TextLine | None]:
    return flyer.layout.above(line, reach=1.2), flyer.layout.below(line, reach=1.2)


def _is_caption(flyer: Flyer, line: TextLine | None) -> bool:
    if not line or line in flyer.amounts or len(line.text) > _LONGEST_CAPTION:
        return False
    return bool(NAMES_A_FARE.search(line.folded) or named_role([line.folded]))


def _captions(flyer: Flyer, line: TextLine) -> tuple[TextLine | None, list[TextLine]]:
    """Where sums and captions alternate: this sum's caption, and those of the others.

    The ends of the stack show whether captions stand over their sums or under them.
    """
    if not is_figure(flyer, line):
        return None, []
    up, down = (list(islice(_alternating(flyer, line, side), MOST_CELLS)) for side in (0, 1))
    are_over, are_under = len(up) % 2, len(down) % 2
    if len(up) + len(down) < 3 or are_over == are_under:
        return None, []
    own = up[0] if are_over else down[0]
    return own, [other for other in (*up, *down) if other is not own]


def _alternating(flyer: Flyer, line: TextLine, side: int) -> Iterator[TextLine]:
    while (caption := _over_and_under(flyer, line)[side]) and _is_caption(flyer, caption):
        yield caption
        beyond = _over_and_under(flyer, caption)[side]
        if not beyond or beyond not in flyer.amounts or not is_figure(flyer, beyond):
            return
        yield (line := beyond)


def _could_label(flyer: Flyer, other: TextLine, line: TextLine) -> bool:
    in_a_list = flyer.sections.kind_of(other) in ("inclusions", "exclusions")
    is_share_off = "%" in other.text and WORDS.has("roles.discount", other.folded)
    divides_it = other.box.centre_y > line.box.centre_y and UP_TO_TIMES.search(other.folded)
    return (
        (len(other.text) <= LONGEST_LABEL or len(column_names(other)) > 2)
        and (not in_a_list or flyer.sections.of(other) is flyer.sections.of(line))
        and all(amount.plain for amount in flyer.amounts.get(other, []))
        and not (is_share_off or divides_it)
    )
