"""The lines that spell a title which a model suggests. They need the proof that any others do."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.text import squash
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.titles.headline import Headline, in_reading_order
from tallyport.packs.tours.wordings import Wording


def suggested_headline(
    titles: Sequence[str], page: Sequence[Wording], *, heading: TextLine | None
) -> Headline | None:
    """Of one page's wordings. None unless just one title fits, and holds the tour's `heading`."""
    fitting = [
        lines
        for title in dict.fromkeys(map(squash, titles))
        if (lines := _spelling(title, page)) and _stand_together(lines)
        if heading is None or any(_is_at(one, heading) for one in lines)
    ]
    if len(fitting) != 1:
        return None
    return Headline(max(fitting[0], key=lambda one: one.weight), in_reading_order(fitting[0]), [])


def _is_at(option: Wording, heading: TextLine) -> bool:
    """By position, since a second look gives new lines."""
    return option.line.page == heading.page and heading.box.share_inside(option.line.box) > 0.5


def _spelling(letters: str, page: Sequence[Wording]) -> list[Wording]:
    """Whole lines only, the largest where words are printed twice."""
    free = {one: key for one in page if (key := squash(one.text))}
    lines = []
    while letters:
        openers = [one for one, key in free.items() if letters.startswith(key)]
        if not openers:
            return []
        lines.append(max(openers, key=lambda one: one.line.size))
        letters = letters.removeprefix(free.pop(lines[-1]))
    return lines


def _stand_together(lines: Sequence[Wording]) -> bool:
    lead = max((one.line for one in lines), key=lambda line: line.size)
    return len(lines) == 1 or all(
        any(
            other.line.box.share_inside(one.line.box.padded(x=lead.em, y=lead.size)) > 0
            for other in lines
            if other is not one
        )
        for one in lines
    )
