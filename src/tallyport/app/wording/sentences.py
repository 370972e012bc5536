"""Problems and refusals, which are stored in English, in the reader's language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache

from babel.dates import format_date
from babel.numbers import get_decimal_symbol, get_group_symbol
from django.utils.translation import get_language, gettext, override, to_locale

from tallyport.app.wording.labels import english_label, label
from tallyport.app.wording.sentence_templates import ENGLISH, HOLE, Template, Text, templates

# These three keep the work in proportion to the length of the text, whatever it holds.
_MOST_STOPS_A_LINE = 60
_MOST_STOPS_A_SENTENCE = 12
_MOST_NESTING = 4
_LONGEST_CACHED = 1_000

_LINE_END = re.compile(r"\n")
_STOP = re.compile(r"(?<=[.?]) ")
_SEMICOLON = re.compile(r"; ")
_BETWEEN_ITEMS = re.compile(r", | or | and ")
_LISTED_CODE = re.compile(r" +\w+: |[a-z0-9]+_\w+: (?=[A-Z])")
_CODES = re.compile(r"[a-z][a-z0-9_]*(?:, [a-z][a-z0-9_]*)*")
_NAME = re.compile(r"[^\W\d]\w*")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")

_NUMBERS = ("count", "days", "factor", "limit", "page", "row", "share", "size")
_LABELS = ("field", "group", "state")
_PHRASES = ("cause", "reading", "sample", "shown", "what")
_SHAPES = {
    **dict.fromkeys(_NUMBERS, re.compile(r"-?\d[\d.,e+-]{0,30}%?")),
    **dict.fromkeys(_LABELS, re.compile(r"\w[\w -]{0,60}")),
    "date": _DATE,
    "filename": re.compile(r'[^"]{1,300}\.\w{2,5}'),
    "format": re.compile(r"[A-Z0-9]{2,8}"),
    "ref": re.compile(r"[a-z]_\d+"),
    "where": re.compile(r"[\w ,.]{1,100}"),
}
"""What a hole of each name must hold. Any other takes any text."""


def translate_sentence(sentence: str | None) -> str:
    """One or more sentences or lines. A line that is not wholly understood stays English."""
    if not sentence:
        return ""
    text = str(sentence)
    translate = _translate_cached if len(text) <= _LONGEST_CACHED else _translate
    return translate(text, to_locale(get_language() or ENGLISH))


def _translate(message: str, language: str) -> str:
    text, writer = Text.of(message), _Writer(language)
    return "\n".join(writer.line(text.cut(*span)) for span in text.spans(_LINE_END))


_translate_cached = lru_cache(maxsize=4096)(_translate)


@dataclass(frozen=True, slots=True)
class _Writer:
    language: str
    depth: int = 0

    def line(self, text: Text) -> str:
        if code := _LISTED_CODE.match(text.masked):
            text = text.cut(code.end())
        if not text.shown:
            return ""
        if (known := self._known_line(text)) is not None:
            return known
        if (translated := gettext(text.shown)) != text.shown:
            return translated
        with override(ENGLISH):
            english = _Writer(ENGLISH)
            parts = [text.cut(*span) for span in text.spans(_STOP)]
            return _joined([_or(english._sentence(part), part.shown) for part in parts])

    def _known_line(self, text: Text) -> str | None:
        for template, holes in self._matches("places", text):
            if (rest := self._sentences(holes["rest"], opens=False)) is not None:
                return self._fill(template, holes | {"rest": Text(rest, rest)})
        if (whole := self._sentences(text, opens=True)) is not None:
            return whole
        reasons = [self._sentence(text.cut(*span)) for span in text.spans(_SEMICOLON)]
        return "; ".join(filter(None, reasons)) if all(reasons) else self._codes(text.shown)

    def _codes(self, text: str) -> str | None:
        """A history gives a phase, or the codes of the problems that held a file."""
        if not _CODES.fullmatch(text):
            return None
        codes = text.split(", ")
        are_ours = all("_" in code or label(code) != english_label(code) for code in codes)
        return ", ".join(map(label, codes)) if are_ours else None

    def _sentences(self, text: Text, *, opens: bool) -> str | None:
        """A name such as "Res. Aurora" has a stop too, so a sentence may run over several."""
        spans = text.spans(_STOP)
        if len(spans) > _MOST_STOPS_A_LINE:
            return None

        @cache
        def starting_at(first: int) -> list[str] | None:
            if first == len(spans):
                return []
            for last in range(first, min(len(spans), first + _MOST_STOPS_A_SENTENCE)):
                part = text.cut(spans[first][0], spans[last][1])
                sentence = self._sentence(part, opens=opens or first > 0)
                if sentence is not None and (rest := starting_at(last + 1)) is not None:
                    return [sentence, *rest]
            return None

        found = starting_at(0)
        return None if found is None else _joined(found)

    def _sentence(self, text: Text, *, opens: bool = True) -> str | None:
        for template, holes in self._matches("sentences", text):
            starts_with_a_word = template.literals[0][:1].isalpha()
            capital = text.shown[0].isupper() if starts_with_a_word else opens
            written = self._fill(template, holes)
            first_hole = HOLE.match(self._wording(template))
            if first_hole and _kind(first_hole[1]) not in (*_LABELS, "where"):
                return written
            return (written[:1].upper() if capital else written[:1].lower()) + written[1:]
        return None

    def _matches(self, section: str, text: Text) -> Iterator[tuple[Template, dict[str, Text]]]:
        for template in templates()[section]:
            if template.longest in text.masked and self.language in template.wordings:
                holes = template.match(text)
                if holes is not None and all(_fits(*hole) for hole in holes.items()):
                    yield template, holes

    def _wording(self, template: Template) -> str:
        return template.wordings[self.language]

    def _fill(self, template: Template, holes: dict[str, Text]) -> str:
        def fill(found: re.Match[str]) -> str:
            kind, text = _kind(found[1]), holes[found[1]]
            if kind in _LABELS and found.string.endswith("“", 0, found.start()):
                return label(text.shown.lower())
            return self._hole(kind, text)

        return HOLE.sub(fill, self._wording(template))

    def _hole(self, kind: str, text: Text) -> str:
        if kind in _NUMBERS:
            marks = get_decimal_symbol(self.language) + get_group_symbol(self.language)
            return text.shown.translate(str.maketrans(".,", marks))
        if kind in _LABELS:
            return _within_a_sentence(text.shown)
        if kind in ("where", "operand"):
            return _NAME.sub(lambda name: _within_a_sentence(name[0]), text.shown)
        if kind in ("fields", "items", "meanings"):
            return self._list("field" if kind == "fields" else "what", text)
        return self._phrase(text) if kind in (*_PHRASES, "date") else text.shown

    def _list(self, kind: str, text: Text) -> str:
        written, done = [], 0
        for start, end in text.spans(_BETWEEN_ITEMS):
            between = text.cut(done, start)
            written += [self._phrase(between), self._hole(kind, text.cut(start, end))]
            done = end
        return "".join(written)

    def _phrase(self, text: Text) -> str:
        if self.language != ENGLISH and _DATE.fullmatch(text.shown):
            with suppress(ValueError):
                return format_date(date.fromisoformat(text.shown), "short", locale=self.language)
        if self.depth < _MOST_NESTING:
            inner = replace(self, depth=self.depth + 1)
            for template, holes in self._matches("phrases", text):
                return inner._fill(template, holes)
            # The cause of a failure can be a whole message.
            if not self.depth and text.masked.endswith("."):
                return _or(inner._sentences(text, opens=False), text.shown).removesuffix(".")
        return text.shown


def _kind(hole: str) -> str:
    return hole.rstrip("0123456789")


def _fits(hole: str, text: Text) -> bool:
    shape = _SHAPES.get(_kind(hole))
    return shape is None or shape.fullmatch(text.shown) is not None


def _within_a_sentence(code: str) -> str:
    words = label(code.lower())
    return words if words[:2].isupper() else words[:1].lower() + words[1:]


def _joined(sentences: list[str]) -> str:
    return " ".join(filter(None, sentences))


def _or(written: str | None, otherwise: str) -> str:
    """Unlike `or`, this keeps a sentence that was dropped on purpose empty."""
    return otherwise if written is None else written
