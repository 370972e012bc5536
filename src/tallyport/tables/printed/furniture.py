"""What stands at the head and foot of every page, and is no part of a table."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from tallyport.core.text import fold, squash
from tallyport.tables.printed.pieces import Strip
from tallyport.tables.vocabulary import Vocabulary

_MOST_STRIPS = 6
_APART = 1.9
"""In type heights, between furniture and the table."""
_SAME_HEIGHT = 0.025
_FOOT = 0.9
_BARE_MARK = re.compile(r"(\d{1,3}) ?(?:/|[a-z]{2}) ?(\d{1,3})")


def mark_furniture(pages: Sequence[list[Strip]], vocabulary: Vocabulary) -> None:
    numbered = re.compile(rf"{vocabulary.opening('page_words')}\W*\d+|^\W*\d{{1,3}}\W*$")
    continued = re.compile(rf"^\W*{vocabulary.pattern('page_marks')}\D*$")
    heights: dict[str, list[Strip]] = defaultdict(list)
    for strips in pages:
        for strip in {*strips[:_MOST_STRIPS], *strips[-_MOST_STRIPS:]}:
            heights[_wording(strip)].append(strip)

    def recurs(strip: Strip) -> bool:
        if any(numbered.match(fold(p.text)) for p in strip.pieces if not p.is_figure):
            return True
        if len(strip.pieces) < 3 and (bare := _BARE_MARK.fullmatch(strip.pieces[-1].text)):
            return strip.page <= int(bare[1]) <= int(bare[2]) and strip.y > _FOOT
        if len(strip.pieces) == 1 and re.search(numbered, fold(strip.text)):
            return True
        # Two records may be alike, and a sum is carried forward twice.
        if len(strip.pieces) > 3 or (len(strip.pieces) > 2 and strip.pieces[-1].is_amount):
            return False
        if vocabulary.totals.search(fold(strip.text)):
            return False
        return bool(continued.match(fold(strip.text))) or any(
            other.page != strip.page and abs(other.y - strip.y) < _SAME_HEIGHT
            for other in heights[_wording(strip)][:20]
        )

    for number, strips in enumerate(pages):
        # The head of the first page is the table's title.
        for inward in (strips[::-1], strips)[: 2 if number else 1]:
            count = 0
            for at, strip in enumerate(inward[:_MOST_STRIPS]):
                if not recurs(strip):
                    break
                following = inward[at + 1 : at + 2]
                if not following or abs(following[0].y - strip.y) > _APART * strip.size:
                    count = at + 1
            for strip in inward[:count]:
                strip.is_furniture = True


def _wording(strip: Strip) -> str:
    """Without its page's number."""
    own = (piece.text for piece in strip.pieces if piece.text != str(strip.page))
    return squash(re.sub(rf"(?<= ){strip.page}(?= |$)", "", "|".join(own)))


def missing_pages(pages: Sequence[list[Strip]], vocabulary: Vocabulary) -> tuple[Strip, str] | None:
    """By marks such as "Page 2 of 5": the first mark, and the numbers that no page bears."""
    words = vocabulary.opening("page_words")
    mark = re.compile(rf"{words}\W*(\d{{1,3}}) ?(?:/|[a-z]{{2,4}}) ?(\d{{1,3}})\b")
    found = [
        (strip, int(match[1]), int(match[2]))
        for strips in pages
        for strip in strips
        for bare in [strip.is_furniture and _BARE_MARK.fullmatch(strip.pieces[-1].text)]
        if (match := mark.search(fold(strip.text)) or bare)
    ]
    if not found:
        return None
    absent = sorted(set(range(1, found[0][2] + 1)) - {number for _, number, _ in found})
    # A cover may bear no number.
    unmarked = sum(map(bool, pages)) - len({strip.page for strip, _, _ in found})
    return (found[0][0], ", ".join(map(str, absent[:20]))) if len(absent) > unmarked else None
