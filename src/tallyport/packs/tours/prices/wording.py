"""What the words beside an amount say of it. All text is folded."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.vocabulary import WORDS, first_kind

GROUP_SIZE = re.compile(
    rf"(?:{WORDS.regex('minimum')}\D{{0,6}}(\d\d?)\+?|(?<![\d-])(\d\d?)\+)"
    rf"\s?{WORDS.regex('group_size')}"
)
"""The least number who must go."""
HEAD_COUNT = re.compile(
    rf"(?<![\d.,])(\d\d?)(?:\s?(?:-|{LANGUAGE.regex('date_range')})\s?\d\d?)?\s?\+?\s?"
    rf"{WORDS.regex('group_size')}"
)
_MANY = r"(?<![\d.,])([2-9]|[1-4]\d)"
_OF = f"(?:{'|'.join(WORDS.phrases('times_of'))})"
TIMES = re.compile(
    rf"{_MANY}\s?x(?![a-z\d]|\s?1)(?:\s?{_OF})?\W*$"
    rf"|^[\s#]*(?:x|{WORDS.regex('for')}(?=.*{WORDS.regex('months')}))\s?{_MANY}\s?"
    rf"(?:{WORDS.regex('months')}|\W*$)"
    rf"|(?<![\d.,])1\s?\+\s?{_MANY}(?:\s?{_OF})?\W*$"
)
"""The number of instalments, as in "10x", "x 12 months" or "1+9"."""
UP_TO_TIMES = re.compile(rf"{WORDS.regex('up_to')}\s?\d\d?\s?(?:x|[a-z]{{3}})(?!.*\b{_OF}\W*$).*")
"""After a sum, "in up to 10 instalments" shows that it is the whole."""
SAYS_PRICE = WORDS.pattern("from_price", "price")
SAYS_SEVERAL = WORDS.pattern("basis.for_two", "basis.per_group")
_OF_FARES = ("roles", "occupancy", "usual", "dearer")
NAMES_A_FARE = WORDS.pattern("adult", *(key for name in _OF_FARES for key in WORDS.table(name)))

_CHARGE, _AND = WORDS.regex("roles.fee"), rf"(?:\W|{LANGUAGE.regex('date_list')})+"
_CHARGES = rf"{_CHARGE}(?:(?:\W+[a-z]+)??{_AND}{_CHARGE}){{0,3}}"
_REMARK = re.compile(
    rf"{WORDS.regex('no_role')}|{WORDS.regex('counted')}\s?\d\s?x"
    rf"|{WORDS.regex('with_charges')}[\s.]*(?:[a-z\d%]+\s){{0,2}}?{_CHARGES}"
    rf"|{_CHARGES}[\s-]*{WORDS.regex('charges_included')}"
)
_AGES = re.compile(
    rf"(?<![\d.,])(?:\d\d?\s?(?:-|{LANGUAGE.regex('date_range')})\s?)(?:\d|1[0-7])\s?"
    rf"{WORDS.regex('years_of_age')}"
    rf"|{WORDS.regex('under')}\s?(?:\d|1[0-7])(?:\.9+)?\s?(?:{WORDS.regex('years_of_age')}|:)"
)
_YOUNG = {
    word.rstrip("*"): role
    for role in ("infant", "child")
    for word in WORDS.phrases(f"roles.{role}")
    if word.endswith("*") and len(word) > 5
}
_LOOK_ALIKES = str.maketrans("l1|!0", "iiiio")


def without_remarks(text: str) -> str:
    """ "Taxes included" does not make an amount a tax."""
    return _REMARK.sub(" ", text)


def named_role(texts: Iterable[str]) -> str | None:
    """The role in the first text that names one. A word for adults rules out later children."""
    for_adults = False
    for text in map(without_remarks, texts):
        role = "instalment" if TIMES.search(text) else first_kind("roles", text) or _young(text)
        if role and not (for_adults and role in ("child", "infant")):
            return role
        for_adults = for_adults or WORDS.has("adult", text)
    return None


def role_before(text: str) -> str | None:
    """In "excluding taxes $499" the sum is the tax, but not in "price excluding taxes $999"."""
    is_of_a_fare = SAYS_PRICE.search(text) or first_kind("occupancy", text)
    is_a_charge = WORDS.has("roles.fee", WORDS.pattern("no_role").sub(" ", text))
    return named_role([text]) or ("fee" if is_a_charge and not is_of_a_fare else None)


def _young(text: str) -> str | None:
    """A range of ages, or a word for a child with a look-alike letter."""
    if _AGES.search(text):
        return "child"
    for word in re.findall(r"[a-z\d|!]{5,}", text):
        for stem, role in _YOUNG.items():
            start = word[: len(stem)].translate(_LOOK_ALIKES)
            if start == stem.translate(_LOOK_ALIKES):
                return role
    return None
