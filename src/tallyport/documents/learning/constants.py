"""Values that a design always prints, such as its issuer's name, which OCR spells in many ways."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from tallyport.core.text import squash
from tallyport.documents.fields.printed import Found
from tallyport.documents.fields.single import signs_in
from tallyport.documents.learning.design import Constant
from tallyport.documents.learning.likeness import key
from tallyport.documents.learning.sheet import Sheet
from tallyport.documents.lines import Span, TextLine

_TAUGHT_FROM = 70
"""How like the approved value its print must be, of 100."""
_MOST_LINES = 400
_CLEAR = 0.98


def learn_constant(sheet: Sheet, value: str) -> Constant | None:
    found = _nearest(sheet, value)
    return Constant(value=value, printed=found.text, beside=_beside(found)) if found else None


def learn_sign(sheet: Sheet, code: str) -> Constant | None:
    signs = {one.value for one in signs_in(sheet.layout.lines)}
    return Constant(value=code, printed=signs.pop()) if len(signs) == 1 else None


def find_sign(sheet: Sheet, constants: Sequence[Constant]) -> Found | None:
    signs = signs_in(sheet.layout.lines)
    codes = [{one.value for one in constants if one.printed == sign.value} for sign in signs]
    meant = set.intersection(*codes) if codes else set()
    return replace(signs[0], value=meant.pop()) if len(meant) == 1 else None


def find_constant(sheet: Sheet, constants: Sequence[Constant]) -> Found | None:
    """With the learnt value, at the words that stand for it."""
    options: dict[str, tuple[int, Found]] = {}
    for constant in constants:
        for words in (constant.value, constant.printed):
            found = _nearest(sheet, words)
            if found and _is_it(found, words, constant):
                slips = Levenshtein.distance(key(found.text), key(words))
                if slips < options.get(constant.value, (slips + 1,))[0]:
                    options[constant.value] = slips, replace(found, value=constant.value)
    ranked = sorted(options.values(), key=lambda option: option[0])
    if ranked:
        return ranked[0][1] if len(ranked) == 1 or ranked[0][0] < ranked[1][0] else None
    return find_constant(sheet.closer, constants) if sheet.is_first and sheet.closer else None


def _is_it(found: Found, words: str, constant: Constant) -> bool:
    """A sister company's name differs by a few letters too, but is read clearly."""
    is_ocr = any(span.line.is_ocr for span in found.spans)
    if _beside(found) > constant.beside + 3 * is_ocr:
        return False
    if squash(found.text) == squash(words) or (is_ocr and key(found.text) == key(words)):
        return True
    is_clear = min(span.confidence for span in found.spans) >= _CLEAR
    is_cut = key(found.text) in key(words)
    slips = Levenshtein.distance(key(found.text), key(words))
    return is_ocr and (is_cut or not is_clear) and slips <= len(key(words)) // 5


def _nearest(sheet: Sheet, words: str) -> Found | None:
    """The stretch of the document that is most like the words, over any breaks of lines."""
    lines = [line for row in sheet.rows for line in row][:_MOST_LINES]
    letters = [(line, m.start()) for line in lines for m in re.finditer(r"[^\W_]", line.folded)]
    text, wanted = "".join(line.folded[at] for line, at in letters), squash(words)
    if not 2 < len(wanted) <= len(text):
        return None
    if not (match := fuzz.partial_ratio_alignment(wanted, text, score_cutoff=_TAUGHT_FROM)):
        return None
    places: dict[TextLine, list[int]] = {}
    for line, at in letters[match.dest_start : match.dest_end]:
        places.setdefault(line, []).append(at)
    # Where letters were lost, the stretch takes a few from the next line.
    spans = [
        line.span(ats[0], ats[-1] + 1)
        for line, ats in places.items()
        if len(ats) > 3 or len(ats) == len(squash(line.text)) or len(places) == 1
    ]
    return Found(words, tuple(spans)) if spans else None


def _beside(found: Found) -> int:
    def outside(span: Span) -> str:
        rest = span.line.folded[: span.start] + " " + span.line.folded[span.end :]
        return re.sub(r"\S*\d\S*", "", rest)

    return sum(character.isalpha() for span in found.spans for character in outside(span))
