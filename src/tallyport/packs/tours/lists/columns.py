"""Columns, chips and captions that name services, and the heading that each belongs to."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from tallyport.documents.lines import PageRef, TextLine
from tallyport.documents.sections import Section
from tallyport.documents.stacks import Stack, stacks_of
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.lists.openers import EXCLUSIONS, INCLUSIONS
from tallyport.packs.tours.vocabulary import CONTACT, WORDS

# In type sizes. Icons may stand between a heading and its captions.
_REACH_BELOW, _REACH_BESIDE = 6, 8
_LONGEST_UNHEADED_ITEM = 70
_LEAST_UNHEADED = 3


class Columns:
    """Words decide what the setting alone cannot: a column beside a list may be anything."""

    def __init__(
        self, flyer: Flyer, openers: Sequence[Section], fares: Collection[TextLine]
    ) -> None:
        self._layout = flyer.layout
        self._headings = {section.heading.line for section in openers}
        self.programme_pages = {day.heading.line.page for day in flyer.sections.named(DAY)}
        taken = {*self._headings, *fares, *(line for one in openers for line in one.lines)}
        free = stacks_of(
            line
            for line in flyer.lines
            if line not in taken
            and _is_free(flyer, line)
            and flyer.letters(line) > 2
            and not CONTACT.search(line.folded)
        )
        self._free: dict[PageRef, list[Stack]] = {page: [] for page in flyer.layout.pages}
        for stack in free:
            self._free[stack.first.page].append(stack)

    def more_of(self, section: Section, own: Sequence[TextLine]) -> list[Stack]:
        """What belongs to a heading besides its `own` lines. Each stack is given out once."""
        known = stacks_of(own)
        if not known and (section.heading.end < len(section.heading.line.text) - 2):
            return []
        seed = None if known else next(self._by_the_heading(section), None)
        found = self._grown(known or ([seed] if seed else []), section)
        found = [stack for stack in found if stack not in known]
        for stack in found:
            self._free[stack.first.page].remove(stack)
        return found

    def unheaded(self) -> list[Stack]:
        """The largest group that names little else than services which a price usually covers."""
        best: list[Stack] = []
        seen: set[Stack] = set()
        for seed in chain.from_iterable(self._free.values()):
            in_programme = seed.first.page in self.programme_pages
            if seed in seen or in_programme or not _fits(seed, INCLUSIONS):
                continue
            seen.update(group := self._grown([seed], None))
            lines = [line for stack in group for line in stack.lines]
            named = _naming(lines, "services")
            if (
                named >= max(_LEAST_UNHEADED, len(lines) / 2, 4 * _naming(lines, "extras") + 1)
                and all(len(line.text) <= _LONGEST_UNHEADED_ITEM for line in lines)
                and len(lines) > sum(len(stack.lines) for stack in best)
            ):
                best = group
        return best

    def _by_the_heading(self, section: Section) -> Iterator[Stack]:
        heading = section.heading.line
        free = self._free[heading.page]
        beside = [
            stack
            for stack in free
            if stack.box.shared_height(heading.box) > 0.5 * heading.size
            and 0 < stack.box.left - heading.box.right < _REACH_BESIDE * heading.em
            and _fits(stack, section.kind)
        ]
        below = [
            stack
            for stack in free
            if 0 < stack.box.top - heading.box.centre_y < _REACH_BELOW * heading.size
            and _fits(stack, section.kind)
            and not self._has_another_heading(stack, section)
        ]
        under = [stack for stack in below if stack.box.shared_width(heading.box) > 0]
        for stacks in (under, beside, below):
            yield from sorted(stacks, key=lambda stack: (stack.box.top, stack.box.left))

    def _grown(self, start: Sequence[Stack], section: Section | None) -> list[Stack]:
        group, near = list(start), set[Stack]()
        for member in group:
            near.update(level := self._level_with(member))
            group += [
                stack
                for stack in level
                if stack not in group
                and _fits(stack, section.kind if section else INCLUSIONS)
                and not self._has_another_heading(stack, section)
            ]
        # One chip in a row of services is one too, whatever it is called.
        between = [
            stack
            for page in dict.fromkeys(member.first.page for member in group)
            for stack in self._free[page]
            if stack in near
            and stack not in group
            and len(stack.lines) <= 2
            and {other.box.left < stack.box.left for other in group if stack.is_level_with(other)}
            == {True, False}
        ]
        return sorted([*group, *between], key=lambda stack: stack.box.left)

    def _level_with(self, member: Stack) -> list[Stack]:
        _, top, _, bottom = member.box
        return [
            stack
            for stack in self._free[member.first.page]
            if stack.box.top < bottom and stack.box.bottom > top and stack.is_level_with(member)
        ]

    def _has_another_heading(self, stack: Stack, section: Section | None) -> bool:
        """Any words level with the heading count: they may be its opposite, misread."""
        if section is None:
            return self._layout.above(stack.first, reach=_REACH_BELOW) in self._headings
        heading = section.heading.line
        between = self._layout.between(heading.page, heading.box.bottom, stack.box.top)
        rivals = [line for line in between if line in self._headings]
        if stack.box.top > heading.box.centre_y:
            rivals += self._layout.row(heading)
        elif section.lines:
            rivals.append(stack.first)
        return any(line.box.shared_width(stack.box) > 0 for line in rivals)


def _is_free(flyer: Flyer, line: TextLine) -> bool:
    """An item such as "Accommodation" may have been taken for a heading, with nothing under it."""
    section = flyer.sections.of(line)
    return section is None or (section.tentative and not section.lines)


def _fits(stack: Stack, kind: str) -> bool:
    services, extras = _naming(stack.lines, "services"), _naming(stack.lines, "extras")
    if kind == EXCLUSIONS:
        return extras > 0 and services + extras >= 0.3 * len(stack.lines)
    return services > extras and services >= 0.3 * len(stack.lines)


def _naming(lines: Sequence[TextLine], key: str) -> int:
    return sum(WORDS.has(key, line.folded) for line in lines)
