"""A line as the pieces that dates are made of."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rapidfuzz import fuzz, process

from tallyport.core.text import fold
from tallyport.documents.vocabulary import LANGUAGE, any_of

# One letter for each kind, so that the grammar of dates is a regex over a string of them.
MONTH, DAY, YEAR, NUMERIC, RANGE, LIST, OTHER = "MDYNRSX"


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    start: int
    end: int
    numbers: tuple[int, ...] = ()

    @property
    def number(self) -> int:
        return self.numbers[0]

    @property
    def reads_one_way(self) -> bool:
        """Whether it is a date in figures of which only one number can be the month."""
        return self.kind == NUMERIC and min(self.numbers[:2]) <= 12 < max(self.numbers[:2]) <= 31


_TO = LANGUAGE.regex("date_range")
_TOKEN = re.compile(
    r"(?<![\d/.])(?P<numeric>\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/(?:20)?\d\d)?"
    r"|\d\d?([.-])\d\d?\2(?:20\d\d)|(?<!\d-)\d\d([.-])[01]\d\3[2-4]\d(?![.-]\d))(?![\d/])"
    r"|(?P<clock>\d\d?[:.]\d\d(?!\d)|\d\d?\s?[ap]\.?m\b)"
    r"|(?P<year>20[1-4]\d(?!\d)|'\d\d(?!\d|-\d\d?(?![\d ])))"
    rf"|(?P<day>\d\d?(?!\d|[a-z]\s?\d{{3}})|(?<=[a-z -])\d\d(?=20[1-4]\d(?!\d)))"
    rf"(?:°|(?!{_TO}\s?\d){LANGUAGE.regex('ordinals')})?"
    rf"|(?P<range>[-~]+|(?<=\d)=(?=\d)|{_TO})"
    # OCR reads the bar between two dates as I or l.
    rf"|(?P<list>[,;/|&•·]|(?<!\S)[il](?!\S)|{LANGUAGE.regex('date_list')})"
    rf"|(?P<skip>[\s.:()\[\]]+|{LANGUAGE.regex('date_filler', 'weekdays')})"
    r"|(?P<word>[a-z]+)|\d+|."
)
_RUN_TOGETHER = re.compile(r"(?<=\d)[a-z]{4,14}(?=\.?\s?\d)")


@cache
def month_names(spoken: frozenset[str] = frozenset()) -> dict[str, int]:
    names = {}
    for code, language in LANGUAGE.languages.items():
        for key in ("months", "own_months") if code in spoken else ("months",):
            for number, forms in enumerate(language.get(key, []), start=1):
                names.update(dict.fromkeys(fold(forms).split(), number))
    return names


ANY_MONTH = any_of(month_names())
"""A regex for the names that are a month whatever the text's language."""


def languages_of(country: str | None) -> set[str]:
    languages = LANGUAGE.languages.items()
    return {code for code, words in languages if country in words.get("day_first_in", [])}


def tokenize(text: str, spoken: frozenset[str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(_mend(text)):
        if not match["skip"]:
            kind, numbers = _classify(match, spoken)
            yield Token(kind, *match.span(), numbers)


def _mend(text: str) -> str:
    """OCR mixes up letters and digits, as in "0CT 31", "NOV O5" and "12 a1 18"."""
    text = re.sub(r"(?<=\d a)[1i](?= \d)", "l", text)
    text = re.sub(r"(?<!\d)0(?=[a-z]{2})|(?<=[a-z])0(?=[a-z])", "o", text)
    text = re.sub(r"(?<![a-z])o(?=\d(?!\d))|(?<=\b[123])o(?=\s?-|,|$)", "0", text)
    return _RUN_TOGETHER.sub(_set_apart, text)


def _set_apart(match: re.Match[str]) -> str:
    """As in "29TONOV 02", or "09INOV 19" where the I was a bar."""
    word, names = match[0], month_names()
    for at in range(1, len(word) - 2) if word not in names else ():
        if word[at:] in names and (word[:at] in "il" or re.fullmatch(_TO, word[:at])):
            return ("|" if word[:at] in "il" else "-").ljust(at) + word[at:]
    return word


def _classify(match: re.Match[str], spoken: frozenset[str]) -> tuple[str, tuple[int, ...]]:
    if match["numeric"]:
        return NUMERIC, tuple(map(int, re.findall(r"\d+", match["numeric"])))
    if match["year"]:
        return YEAR, (2000 + int(match["year"][-2:]),)
    if match["day"]:
        return DAY, (int(match["day"]),)
    if match["word"] and (month := _month(match["word"], spoken)):
        return MONTH, (month,)
    return RANGE if match["range"] else LIST if match["list"] else OTHER, ()


def _month(word: str, spoken: frozenset[str]) -> int | None:
    names = month_names(spoken)
    if word in names or len(word) < 7 or word[:3] not in names:
        return names.get(word)
    misspelt = process.extractOne(word, list(names), scorer=fuzz.ratio, score_cutoff=87)
    return names[misspelt[0]] if misspelt else None
