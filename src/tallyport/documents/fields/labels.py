"""The words that name a field, and the words that stand by a value on the page."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tallyport.core.schema import FieldSpec
from tallyport.core.text import squash, words_of
from tallyport.documents.currencies import CURRENCY
from tallyport.documents.fields.locating import NUMERIC
from tallyport.documents.fields.printed import CLOCK, Found
from tallyport.documents.fields.vocabulary import WORDS
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.documents.vocabulary import LANGUAGE, any_of

NO_WORDS = re.compile(
    rf"\d[\d.,]*\s?%|{CURRENCY}|{CLOCK.pattern}|{LANGUAGE.regex('weekdays')}|(?<![a-z])[sx](?=\d|$)"
)
_WITH_TAX = re.compile(rf"{WORDS.regex('with_tax')}\W*{WORDS.regex('taxes')}")
_DANGLING = re.compile(rf"{LANGUAGE.regex('connectors')}\s*$")
_NEXT_LABEL = re.compile(r"\s[^\W\d][\w.#]*(?: [^\W\d][\w.#]*)?\s?:")
_MOST_WORDS_BESIDE = 2


class Names:
    """A field's name, its labels, and their synonyms."""

    def __init__(self, name: str, spec: FieldSpec, *, also: tuple[str, ...] = ()) -> None:
        own = {" ".join(words_of(text)) for text in (name, *spec.labels, *also)} - {""}
        self.own = own
        self.kinds = {
            kind
            for kind in WORDS.keys("synonyms")
            if own.intersection(WORDS.phrases(f"synonyms.{kind}"))
        }
        keys = [f"synonyms.{kind}" for kind in self.kinds] + ["final_totals"] * self.is_total
        phrases = own.union(WORDS.phrases(*keys) if keys else [])
        fillers = WORDS.phrases("number_fillers" if spec.type in NUMERIC else "text_fillers")
        for phrase in own:
            phrases.add(" ".join(word for word in phrase.split() if word not in fillers) or phrase)
        self.pattern = re.compile(any_of(phrases) if phrases else r"(?!)")
        self._forms = {
            squash(form)
            for phrase in phrases
            for filler in ("", *fillers)
            for form in (phrase + filler, filler + phrase)
        }

    @property
    def is_total(self) -> bool:
        return "total" in self.kinds

    def are(self, folded: str) -> bool:
        """Whether the text is such a label and nothing more. A sentence that holds one is not."""
        words = NO_WORDS.sub(" ", folded)
        return not self._forms.isdisjoint(map(squash, (folded, words, _WITH_TAX.sub("", words))))

    def are_in(self, folded: str) -> bool:
        return self.pattern.search(folded) is not None or self.are(folded)


@dataclass(frozen=True, slots=True)
class Lead:
    """The words before a value in its row."""

    words: str
    is_direct: bool
    """No other value stands between, and no sentence runs into them."""


def lead_of(found: Found, layout: Layout) -> Lead:
    line = found.span.line
    left = [other for other in layout.row(line) if other.box.centre_x < line.box.left]
    direct = True
    for one, text in [
        (line, line.folded[: found.span.start]),
        *((o, o.folded) for o in left[::-1]),
    ]:
        *earlier, last = re.split(r"[^\s:]*\d[^\s:]*", NO_WORDS.sub(" ", text))
        while earlier and not words_of(last):
            direct, last = False, earlier.pop()
        if words_of(last):
            before = " ".join(earlier)
            is_prose = len(words_of(before)) > _MOST_WORDS_BESIDE and ":" not in before
            return Lead(last.strip(), direct and not (is_prose or _runs_into(one, layout)))
    return Lead("", direct)


def label_of(found: Found, names: Names, layout: Layout) -> str | None:
    """The field's label, if the value stands after or under it and in no sentence."""
    lead, line = lead_of(found, layout), found.span.line
    if not ends_there(found):
        return None
    if lead.words and names.are(lead.words):
        return lead.words.strip(" :.#-") if lead.is_direct else None
    above = layout.above(line, reach=1.5)
    if not (above and starts_its_line(found) and names.are(above.folded)):
        return None
    # A label with a value beside it is taken; one over several values heads a column.
    beside, below = layout.row(above), layout.below(found.spans[-1].line, reach=1.5)
    is_taken = any(o.box.left > above.box.left and re.search(r"\d", o.text) for o in beside)
    is_column = below and not words_but_values(below.folded) and re.search(r"\d", line.text)
    if is_taken or is_column or (lead.words and not beside) or _runs_into(above, layout):
        return None
    return above.folded.strip(" :.#-")


def stated(names: Names, lines: list[TextLine], layout: Layout) -> list[Found]:
    """The text that follows each of the field's labels."""
    found = []
    for line in lines:
        label, colon, _ = line.folded.partition(":")
        if not colon and (start := names.pattern.match(line.folded)):
            label = start[0] if re.search(r"\d", line.text) else label
        if not names.are(label):
            continue
        rest = re.compile(r"[^\W_]").search(line.folded, len(label))
        if rest:
            end = _NEXT_LABEL.search(line.folded, rest.start())
            span = line.span(rest.start(), end.start() if end else None)
        elif other := layout.right_of(line, reach=60) or (colon and layout.below(line, reach=1.5)):
            span = other.span()
        else:
            continue
        found.append(Found(span.text.lstrip(": "), (span,)))
    return found


def words_but_values(folded: str) -> list[str]:
    return [word for word in words_of(NO_WORDS.sub(" ", folded)) if word.isalpha()]


def starts_its_line(found: Found) -> bool:
    return not words_of(NO_WORDS.sub(" ", found.span.line.folded[: found.span.start]))


def ends_there(found: Found) -> bool:
    """Only another label may follow text; a unit or a tax code may follow a number too."""
    last = found.spans[-1]
    rest = _NEXT_LABEL.split(last.line.folded[last.end :])[0]
    if isinstance(found.value, str | bool):
        return not words_of(rest)
    return len(words_but_values(rest)) <= _MOST_WORDS_BESIDE


def _runs_into(line: TextLine, layout: Layout) -> bool:
    above = layout.above(line, reach=2)
    return bool(above and len(above.line.words) > 3 and _DANGLING.search(above.folded))
