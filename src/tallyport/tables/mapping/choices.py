"""From the words in a column to a field's choices."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tallyport.core.schema import FieldSpec
from tallyport.core.text import words_of
from tallyport.tables.finding.legends import Legend
from tallyport.tables.vocabulary import Vocabulary


class Meaning(NamedTuple):
    choice: str
    sure: bool


class Choices:
    def __init__(self, name: str, spec: FieldSpec, vocabulary: Vocabulary, legend: Legend) -> None:
        self._vocabulary, self._legend = vocabulary, legend
        words: Mapping[str, list[str]]
        if spec.type == "boolean":
            words = {"true": vocabulary.listed("yes"), "false": vocabulary.listed("no")}
        else:
            words = {
                choice: [
                    choice,
                    *spec.words.get(choice, []),
                    *vocabulary.listed("choices", name, choice),
                ]
                for choice in spec.choices
            }
        self._phrases = {
            self._words(phrase): Meaning(choice, not phrase.startswith("?"))
            for choice, phrases in words.items()
            for phrase in phrases
        }
        self._negations = set(filter(str.isalpha, vocabulary.listed("no")))
        self._negations.update(vocabulary.listed("negations"))
        self._known: dict[str, Meaning | None] = {}

    def meaning(self, text: str) -> Meaning | None:
        if text not in self._known:
            explained = {self._by_words(m) for m in self._legend.get(text.casefold(), [])}
            meanings = [meaning for meaning in explained if meaning]
            if len({meaning.choice for meaning in meanings}) == 1:
                self._known[text] = max(meanings)
            else:
                self._known[text] = self._by_words(text)
        return self._known[text]

    def by_initial(self, text: str) -> set[str]:
        """The choices that a short code could be the initials of."""
        code = "".join(words_of(text))
        return {
            meaning.choice
            for phrase, meaning in self._phrases.items()
            if code and (phrase[0].startswith(code) or code == "".join(w[0] for w in phrase))
        }

    def _words(self, text: str) -> tuple[str, ...]:
        words = words_of(text)
        return tuple([word for word in words if not self._vocabulary.is_filler(word)] or words)

    def _by_words(self, text: str) -> Meaning | None:
        words = self._words(text)
        if words in self._phrases:
            return self._phrases[words]
        words = tuple(word for word in words if not word.isdigit())
        starts = {word[:3] for word in words}
        found = [
            (phrase, meaning, rest)
            for phrase, meaning in self._phrases.items()
            if phrase and phrase[0][:3] in starts and (rest := _without(words, phrase)) is not None
        ]
        if not found:
            return None
        rank = max((meaning.sure, len(phrase)) for phrase, meaning, _ in found)
        best = [(m, rest) for phrase, m, rest in found if (m.sure, len(phrase)) == rank]
        meaning, rest = best[0]
        again = {word for phrase, other, _ in found if other == meaning for word in phrase}
        plain = all(w in again or self._vocabulary.knows(w) for w in rest)
        plain = plain and self._negations.isdisjoint(rest)
        alone = len({other.choice for other, _ in best}) == 1
        return Meaning(meaning.choice, meaning.sure and plain and alone)


def _without(words: tuple[str, ...], phrase: tuple[str, ...]) -> tuple[str, ...] | None:
    """The other words, if the phrase is among them, whole, shortened or in another gender."""
    for start in range(len(words) - len(phrase) + 1):
        if all(map(_is_form_of, words[start:], phrase)):
            return words[:start] + words[start + len(phrase) :]
    return None


def _is_form_of(word: str, known: str) -> bool:
    if word == known or (len(word) >= 3 and known.startswith(word)):
        return True
    return len(known) > 4 and word.rstrip("aeos") == known.rstrip("aeos")
