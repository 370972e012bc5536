"""Display type loses and changes letters, so each word of a title read by OCR needs proof."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from string import ascii_lowercase

from rapidfuzz.distance import Levenshtein

from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.core.ports import Gazetteer, Place
from tallyport.core.text import fold, squash, words_of
from tallyport.documents.second_look import region_around
from tallyport.packs.tours.place_names import place_names
from tallyport.packs.tours.titles.lexicon import is_a_word
from tallyport.packs.tours.tour import Tour

_WORD = re.compile(r"[^\W_]+")
_CODE = re.compile(r"\d+[a-z]{0,2}|[a-z]{1,2}\d*|\dx\d")
_LOOK_ALIKES = ("o0dq", "il1", "uv", "cg", "s5", "b8", "ef")
_RUN_INTO_ONE = (("vv", "w"), ("rn", "m"))
_SHORTEST_MENDED = 4
_LONGEST_WORD = 30
_A_TOWN, _A_LARGE_CITY = 20_000, 1_000_000


def prove_spelling(tour: Tour, parts: Sequence[Part], gazetteer: Gazetteer) -> None:
    """Mend the title where the rest of the flyer shows how, and doubt it where nothing does."""
    draft = tour.draft
    if "title" not in draft.values or not any(line.is_ocr for line in tour.title_lines):
        return
    speller = _Speller(tour, parts, gazetteer)

    def spell(match: re.Match[str]) -> str:
        printed = match[0]
        right = speller.right_spelling(fold(printed))
        if right is None:
            message = f'"{printed}" may be misread. Check the title.'
            draft.doubt("unclear_title", "title", message, draft.evidence["title"][0])
        if right in (None, fold(printed)):
            return printed
        draft.prove("title", f'"{printed}" is mended from the rest of the flyer')
        return cased_like(printed, right)

    draft.values["title"] = _WORD.sub(spell, draft.values["title"])


def cased_like(printed: str, word: str) -> str:
    is_capitals = sum(map(str.isupper, printed)) > len(printed) / 2
    return word.upper() if is_capitals else word.title()


class _Speller:
    def __init__(self, tour: Tour, parts: Sequence[Part], gazetteer: Gazetteer) -> None:
        self._tour, self._parts, self._gazetteer = tour, parts, gazetteer
        self._in_places = {
            word
            for line in tour.title_lines
            for named in place_names(line, gazetteer)
            if named.known or " " in named.span.text
            for word in words_of(named.span.text)
        }

    def right_spelling(self, word: str) -> str | None:
        if _CODE.fullmatch(word) or self._is_known(word) or self._is_run_together(word):
            return word
        if not word.isascii() or len(word) > _LONGEST_WORD:
            return word if word in self._second_look else None
        # A lost initial is lost in every crop, so reading it again would prove nothing.
        slips = sorted(set(_before_a_slip(word))) if len(word) >= _SHORTEST_MENDED else []
        slips += filter(self._is_famous, sorted(set(_with_one_more(word)) - set(slips)))
        if borne_out := [one for one in slips if self._is_borne_out(one, word)]:
            likeliest = [one for one in borne_out if one in self._elsewhere] or borne_out
            likeliest = [one for one in likeliest if not self._is_an_alias(one)] or likeliest
            return likeliest[0] if len(likeliest) == 1 else None
        if word in self._elsewhere:
            return word
        if mended := self._near(word, (one for one in self._elsewhere if self._is_a_stop(one))):
            return mended
        if any(self._is_likelier(one, word) for one in slips):
            return self._near(word, filter(self._is_known, self._second_look))
        if word in squash(" ".join(self._second_look)):
            return word
        agreed = (one for one in self._second_look if one in self._elsewhere or self._is_known(one))
        twice = (one for one, count in self._elsewhere.items() if count > 1)
        return self._near(word, agreed) or self._near(word, twice)

    @cached_property
    def _elsewhere(self) -> Counter[str]:
        flyer = self._tour.flyer
        texts = (line.text for line in flyer.lines if line not in self._tour.title_lines)
        return Counter(words_of(" ".join((*texts, *flyer.file_names))))

    @cached_property
    def _second_look(self) -> list[str]:
        lines = self._tour.title_lines
        page = lines[0].page
        box = Box.around(region_around(line, x=1, y=0.4)[1] for line in lines if line.page == page)
        (found,) = self._parts[page.part].reread(page.number, [box.rounded()])
        return words_of(" ".join(line.text for line in found))

    def _places(self, word: str) -> list[Place]:
        return [
            place
            for place in self._gazetteer.lookup(word)
            if place.kind != "airport" and (place.kind != "city" or place.population >= _A_TOWN)
        ]

    def _is_known(self, word: str) -> bool:
        return is_a_word(word) or word in self._in_places or self._is_a_stop(word)

    def _is_a_stop(self, word: str) -> bool:
        """Whether it names a place in the countries that the tour visits."""
        countries = self._tour.draft.values.get("countries", [])
        return any(place.country in countries for place in self._places(word))

    def _is_famous(self, word: str) -> bool:
        return any(
            not place.alias
            and (
                place.kind in ("country", "area", "destination") or place.population > _A_LARGE_CITY
            )
            for place in self._places(word)
        )

    def _is_likelier(self, other: str, word: str) -> bool:
        """With another ending, a word may only be in another language or form."""
        if other.startswith(word):
            return self._is_famous(other) and not self._is_an_alias(other)
        return self._is_famous(other) or is_a_word(other)

    def _is_an_alias(self, word: str) -> bool:
        return all(squash(place.name) != word for place in self._places(word))

    def _is_borne_out(self, mended: str, word: str) -> bool:
        if mended in self._elsewhere and self._is_known(mended) and mended != f"{word}s":
            return word not in self._elsewhere or self._is_famous(mended)
        is_only_its_figures = is_a_word(mended) and not word.isalpha() and mended.isalpha()
        # An area has no one country to check, and its ending differs between languages.
        is_an_area = mended[-1] == word[-1] and any(p.kind == "area" for p in self._places(mended))
        fits = is_an_area or self._is_a_stop(mended)
        return is_only_its_figures or (fits and self._is_famous(mended))

    def _is_run_together(self, word: str) -> bool:
        """OCR drops the spaces of tightly set type."""
        ends = {0}
        for end in range(2, min(len(word), _LONGEST_WORD) + 1):
            pieces = (word[start:end] for start in ends if end - start > 1)
            if any(self._is_a_piece(piece, is_inner=piece in word[1:-1]) for piece in pieces):
                ends.add(end)
        return len(word) in ends

    def _is_a_piece(self, piece: str, *, is_inner: bool) -> bool:
        if len(piece) < _SHORTEST_MENDED:
            return is_inner and is_a_word(piece)
        return is_a_word(piece) or self._is_famous(piece)

    def _near(self, word: str, others: Iterable[str]) -> str | None:
        """The one word of which this may be a misreading. OCR seldom adds a letter."""
        most = 1 if len(word) < 8 else 2
        near = {
            other
            for other in others
            if len(other) >= len(word) >= _SHORTEST_MENDED
            if Levenshtein.distance(word, other, score_cutoff=most) <= most
        }
        return near.pop() if len(near) == 1 else None


def _before_a_slip(word: str) -> Iterator[str]:
    """What it was, if a letter at either end was lost or one was taken for its look-alike."""
    for letter in ascii_lowercase:
        yield from (letter + word, word + letter)
    yield from with_a_look_alike(word)


def with_a_look_alike(word: str) -> Iterator[str]:
    yield from (word.replace(*pair) for pair in _RUN_INTO_ONE if pair[0] in word)
    for group in _LOOK_ALIKES:
        for at, letter in enumerate(word):
            for other in filter(str.isalpha, group.replace(letter, "") if letter in group else ""):
                yield from (word[:at] + other + word[at + 1 :], word.replace(letter, other))


def _with_one_more(word: str) -> Iterator[str]:
    """A letter from the middle may be hidden by the picture. Short words have too many such kin."""
    for at in range(1, len(word)) if len(word) > 5 else ():
        yield from (word[:at] + letter + word[at:] for letter in ascii_lowercase)
