"""The words that speak of an amount."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from tallyport.documents.amounts import Amount
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.neighbours import LONGEST_LABEL, neighbouring_words, said_in
from tallyport.packs.tours.prices.wording import (
    GROUP_SIZE,
    NAMES_A_FARE,
    SAYS_PRICE,
    UP_TO_TIMES,
    named_role,
)
from tallyport.packs.tours.vocabulary import WORDS

_SUFFIX = re.compile(
    rf"(?:[\s,/*]*(?:(?:{WORDS.regex('per')}\s?)?{WORDS.regex(*WORDS.table('basis'))}"
    r"|\([^()]*\)))*"
)
_BREAK = re.compile(
    rf"[,;|•+(]|\s[/-]\s|(?<=[a-z]{{5}})\.\s|{WORDS.regex('plus')}"
    rf"|\s{WORDS.regex('or')}\s"
)


@dataclass(frozen=True, slots=True)
class Label:
    """All folded."""

    before: str
    after: str
    outer: tuple[str, ...]
    """From other lines, nearest first."""

    @property
    def own(self) -> str:
        return f"{self.before} # {self.after}"

    @property
    def parts(self) -> tuple[str, ...]:
        return self.own, *self.outer

    @property
    def text(self) -> str:
        return " | ".join(self.parts)


def labels_in(flyer: Flyer, line: TextLine) -> dict[Amount, Label]:
    amounts, labels = flyer.amounts[line], {}
    for amount, (before, after) in zip(amounts, _shares(flyer, line), strict=True):
        in_a_sentence = len(before + after) > LONGEST_LABEL and not flyer.is_prominent(line)
        outer = [] if in_a_sentence else neighbouring_words(flyer, amount)
        labels[amount] = Label(before, after, tuple(outer))
    return labels


def dated_line(flyer: Flyer, line: TextLine) -> TextLine | None:
    """The line whose date this line's amounts go with: itself, or one earlier in its row."""
    current: TextLine | None = line
    while current:
        if flyer.calendar.mentions(current):
            return current
        if flyer.letters(current) > 14 or GROUP_SIZE.search(current.folded):
            return None
        left = flyer.layout.left_of(current, reach=25)
        # A badge between a date and its price is often in smaller type than both.
        least = 0.3 if left and WORDS.pattern("sold_out").search(left.folded) else 0.6
        current = left if left and least < left.size / line.size < 2.2 else None
    return None


def _shares(flyer: Flyer, line: TextLine) -> list[tuple[str, str]]:
    """The words before and after each amount. Those between two go to one of them."""
    text, spans = said_in(flyer, line), [amount.span for amount in flyer.amounts[line]]
    first, last = text[: spans[0].start], text[spans[-1].end :]
    labels_follow = _names_something(last) and not (
        NAMES_A_FARE.search(first) or SAYS_PRICE.search(first)
    )
    befores, afters = [first], []
    for one, other in pairwise(spans):
        gap = text[one.end : other.start]
        cut = _cut(gap, labels_follow=labels_follow)
        afters.append(gap[:cut])
        # In "Child 500 / 450" the label is for both.
        continues = not (re.search(r"[a-z\d]", gap[cut:]) or one.struck or labels_follow)
        befores.append(befores[-1] if continues and "+" not in other.text else gap[cut:])
    afters.append(UP_TO_TIMES.sub("", last))
    for at in reversed(range(len(spans) - 1) if labels_follow else []):
        if not re.search(r"[a-z]", afters[at] + befores[at + 1]):
            afters[at] = afters[at + 1]
    return list(zip(befores, afters, strict=True))


def _names_something(text: str) -> bool:
    return bool(NAMES_A_FARE.search(text) or named_role([text]))


def _cut(gap: str, *, labels_follow: bool) -> int:
    suffix = _SUFFIX.match(gap)
    own = suffix.end() if suffix else 0
    if found := _BREAK.search(gap, own):
        return found.start()
    return len(gap) if labels_follow and ":" not in gap else own
