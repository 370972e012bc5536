"""Taking the wholesaler out of a tour's text: its name, contacts, terms and prices."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale

from tallyport.core.text import fold, squash, words_of
from tallyport.documents.currencies import CURRENCY
from tallyport.documents.numbers import NUMBER, parse_number
from tallyport.documents.vocabulary import Vocabulary
from tallyport.packs.tours.vocabulary import WORDS

Span = tuple[int, int]

_PRIVATE = Vocabulary("tallyport.packs.tours.offers")
_ENDINGS = "com|net|org|info|biz|travel|tours|asia|co|io|ph|sg|my|br|mx|pe|uk|au|nz|jp|kr|hk|vn"
_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:[\w.+-]+ ?(?:@|\[at\]|\(at\)) ?[\w-]+(?:\.[a-z][\w-]+)+"
    r"|[\w.+-]*@[a-z][\w.]+|(?:https?:|www\b)\S*(?: ?\S+\.\S+)?"
    rf"|[\w.-]+\.(?:{_ENDINGS}|pdf|jpe?g|png|docx?|xlsx?)\b\S*|[\w.-]+\.[a-z]{{2,}}/\S+)"
)
_DIGITS = re.compile(r"(?<![\d.,:])[+(]{0,2}\d(?:[ ().-]{0,3}\d){6,}")
_NO_TELEPHONE = re.compile(
    r"[1-9]\d{0,2}(?:[. ]\d{3})+(?: ?- ?[1-9]\d{0,2}(?:[. ]\d{3})+)?"  # Sums.
    r"|\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]20\d\d|(?:19|20)\d\d ?- ?20\d\d"  # Dates.
    r"|(?:\d{1,4} )?[0-2]\d\.?[0-5][05] ?- ?[0-2]\d\.?[0-5][05]"  # Hours, after a flight's number.
    r"|\d\d?(?: ?- ?\d\d?)? 20\d\d"
)
_LABELLED_TELEPHONE = re.compile(
    rf"{_PRIVATE.regex('telephone')}(?: no| number)?\W{{0,4}}\d(?:[ ().-]{{0,3}}\d){{5,}}"
)
_SUM = re.compile(
    rf"(?:(?P<before>{CURRENCY})[.:]? ?)?(?<![\d.,])(?P<number>{NUMBER})(?P<thousands>k\b)?"
    rf"(?: ?(?P<after>{CURRENCY}))?"
)
_MEASURE = re.compile(rf" ?(?:{'|'.join(_PRIVATE.phrases('measures'))})\b")
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{4}[.!?])\s+(?=[^a-z\d(+])|\s*[\n•|]\s*")
_LOOSE_END = re.compile(rf"{_PRIVATE.regex('lead_in')}\W*$")
_EDGES = " -–—:;,|/@"
_LIKE_A_PRICE = Decimal("0.5"), Decimal(3)
"""Times the lowest price: such a sum is taken for the price of another room or age."""


class Censor:
    def __init__(
        self, *, names: Iterable[str], places: Iterable[str], prices: Collection[Decimal]
    ) -> None:
        """`places` are the tour's own, which a firm may be named after."""
        kept = set(map(squash, places))
        spellings = sorted({one for name in names for one in _spellings(name)} - kept)
        self._name = _any_spacing(tuple(spellings))
        self._prices = prices

    def text(self, text: str | None) -> str | None:
        """Without each sentence that has something private; None if that leaves nothing."""
        if not text or not self.is_private(text):
            return text
        rest = " ".join(one for one in _SENTENCE_END.split(text) if not self.is_private(one))
        return rest if rest.strip() and not self.is_private(rest) else None

    def title(self, text: str) -> str:
        """A title cannot be left out, so only its private words are."""
        for _ in range(10):
            span = next(self._private_parts(text), None)
            if span is None:
                return text
            before, after = text[: span[0]], text[span[1] :]
            if loose := _LOOSE_END.search(fold(before)):
                before = before[: loose.start()]
            # Terms and contacts run on to the end: "Commission 10%", "Viber Ana".
            if _PRIVATE.pattern("trade", "contact").fullmatch(fold(text[slice(*span)])):
                after = "" if before.strip(_EDGES) else after
            text = re.sub(r"\(\W*\)|\($|(?<!\w)['’][sS]\b", "", f"{before} {after}".strip())
            text = " ".join(text.split()).strip(_EDGES)
        return ""

    def fee_label(self, label: str) -> str | None:
        """None for a charge between the firms. Any other is shown, if need be by a bare word."""
        folded = fold(label)
        if _PRIVATE.has("trade", folded):
            return None
        if not self.is_private(label):
            return label
        kind = WORDS.pattern("roles.fee").search(folded)
        return label[slice(*kind.span())].capitalize() if kind else ""

    def is_private(self, text: str) -> bool:
        return next(self._private_parts(text), None) is not None

    def _private_parts(self, text: str) -> Iterator[Span]:
        folded = fold(text)
        for pattern in (_ADDRESS, self._name, _PRIVATE.pattern("trade", "contact", "firm")):
            if pattern and (match := pattern.search(folded)):
                yield match.span()
        if not any(map(str.isdigit, folded)):
            return
        yield from (match.span() for match in _LABELLED_TELEPHONE.finditer(folded))
        yield from (m.span() for m in _DIGITS.finditer(folded) if _is_telephone(m[0]))
        yield from (m.span() for m in _SUM.finditer(folded) if self._is_price(m))

    def _is_price(self, match: re.Match[str]) -> bool:
        value, _ = parse_number(match["number"], times=1000 if match["thousands"] else 1)
        if not (match["before"] or match["after"]):
            is_year = match["number"].isdigit() and 1990 <= value <= 2099
            if value < 100 or is_year or _MEASURE.match(match.string, match.end()):
                return False
            if value < 5000 or match["number"].isdigit():
                return value in self._prices
        if value in self._prices:
            return True
        lowest = min(self._prices, default=0)
        is_extra = WORDS.has("roles.fee", match.string) or _PRIVATE.has("extra", match.string)
        return not is_extra and _LIKE_A_PRICE[0] * lowest <= value <= _LIKE_A_PRICE[1] * lowest


def _is_telephone(digits: str) -> bool:
    return not _NO_TELEPHONE.fullmatch(digits.lstrip("("))


@lru_cache(maxsize=1000)
def _spellings(name: str) -> tuple[str, ...]:
    """The whole name, and the part of it that is the firm's own."""
    words, generic = words_of(name), set(_PRIVATE.phrases("generic"))
    own = "".join(word for word in words if word not in generic)
    found = {"".join(words), own} - _everyday_words()
    return tuple(one for one in found if own and len(one) > 2 and not one.isdigit())


@cache
def _everyday_words() -> frozenset[str]:
    names = [name for code in _PRIVATE.languages for name in Locale(code).territories.values()]
    whole, words = map(squash, names), words_of(" ".join(names))
    return frozenset([*whole, *words, *_PRIVATE.phrases("everyday")])


@lru_cache(maxsize=1000)
def _any_spacing(names: tuple[str, ...]) -> re.Pattern[str] | None:
    """OCR drops and invents spaces. The generic words after a name go with it."""
    if not names:
        return None
    options = "|".join(r"\W{0,3}".join(name) for name in sorted(names, key=len, reverse=True))
    generic = "|".join(sorted(_PRIVATE.phrases("generic"), key=len, reverse=True))
    return re.compile(rf"(?<![^\W_])(?:{options})(?:[ &.,]{{0,3}}(?:{generic}))*(?![^\W_])")
