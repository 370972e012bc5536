"""Words and lines, rebuilt from where a text layer puts its characters."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from tallyport.adapters.readers.characters import BULLET
from tallyport.adapters.readers.lines import WIDE_GAP
from tallyport.adapters.readers.pdf.layer import Character
from tallyport.core.text import composed

# All in type heights.
_ASCENT, _DESCENT = 0.86, 0.14
_SPACE = 0.16
_JUSTIFIED_GAP = 2.5
_SAME_PLACE = 0.12


@dataclass(slots=True)
class Sort:
    """A character, measured along and below its own baseline's direction."""

    character: Character
    text: str
    start: float
    end: float
    baseline: float
    size: float
    bold: bool


@dataclass(frozen=True, slots=True)
class SetLine:
    words: list[list[Sort]]
    heading: complex

    @property
    def sorts(self) -> list[Sort]:
        return [sort for word in self.words for sort in word]

    @property
    def size(self) -> float:
        return median(sort.size for sort in self.sorts)

    def corners(self, sorts: Sequence[Sort]) -> list[complex]:
        top = min(sort.baseline - _ASCENT * sort.size for sort in sorts)
        bottom = max(sort.baseline + _DESCENT * sort.size for sort in sorts)
        ends = sorts[0].start, max(sort.end for sort in sorts)
        return [complex(x, y) * self.heading for x in ends for y in (top, bottom)]


def spelt(word: Sequence[Sort]) -> str:
    return composed("".join(sort.text for sort in word))


def set_lines(characters: Iterable[Character]) -> list[SetLine]:
    by_degree: dict[int, list[Character]] = defaultdict(list)
    for character in characters:
        by_degree[round(math.degrees(cmath.phase(character.run.heading))) % 360].append(character)
    lines = []
    for group in by_degree.values():
        heading = group[0].run.heading
        for row in _joined(_fragments(_sorts(group, heading))):
            lines += [SetLine(words, heading) for words in _split(row)]
    return lines


def _sorts(characters: Sequence[Character], heading: complex) -> list[Sort]:
    """Each character once: bold and shadows are faked by drawing it again, slightly apart."""
    sorts: list[Sort] = []
    drawn: dict[tuple[str, int], list[Sort]] = defaultdict(list)
    for character in characters:
        at, size, text = character.origin / heading, character.run.size, character.text
        last = sorts[-1].character if sorts else None
        if last and last.run is character.run and last.origin == character.origin:
            sorts[-1].text += text  # The letters of a ligature share one place.
            continue
        row, near = round(at.imag / size), _SAME_PLACE * size
        twins = (
            twin
            for step in (-1, 0, 1)
            for twin in drawn[text, row + step]
            if abs(complex(twin.start, twin.baseline) - at) < near
        )
        if twin := next(twins, None):
            twin.bold = True
        elif text:
            end = at.real + character.advance
            sorts.append(Sort(character, text, at.real, end, at.imag, size, character.run.bold))
            drawn[text, row].append(sorts[-1])
    return sorts


def _follows(before: Sort, after: Sort, reach: float) -> bool:
    small, large = sorted((before.size, after.size))
    # A superscript is raised within the height of its larger neighbour.
    level = abs(after.baseline - before.baseline) < (0.3 if small > 0.85 * large else 0.55) * large
    onward = after.start > max(before.start - 0.01 * small, before.end - 0.5 * large)
    return level and onward and after.start - before.end < reach * small


def _fragments(sorts: Sequence[Sort]) -> list[list[Sort]]:
    """Stretches that were drawn one after another along one baseline."""
    fragments: list[list[Sort]] = []
    for sort in sorts:
        if fragments and _follows(fragments[-1][-1], sort, _JUSTIFIED_GAP):
            fragments[-1].append(sort)
        elif sort.text != " ":
            fragments.append([sort])
    return fragments


def _joined(fragments: list[list[Sort]]) -> list[list[Sort]]:
    """Fragments that continue one another, in whatever order they were drawn."""
    rows: list[list[Sort]] = []
    for fragment in sorted(fragments, key=lambda fragment: fragment[0].start):
        first = fragment[0]
        for row in rows:
            alike = 0.5 < row[-1].size / first.size < 2
            if alike and _follows(row[-1], first, 0.6):
                row += fragment
                break
        else:
            rows.append(fragment)
    return rows


def _split(row: Sequence[Sort]) -> Iterator[list[list[Sort]]]:
    """A row's lines, each as its words."""
    marks = [sort for sort in row if sort.text != " "]
    spaces = [0] * len(marks)  # How many were typed after each mark.
    index = -1
    for sort in row:
        if sort.text == " ":
            spaces[index] += 1
        else:
            index += 1
    gaps = [(b.start - a.end) / max(a.size, b.size) for a, b in pairwise(marks)]
    tracking, typed_apart = _letter_spacing(marks, gaps, spaces)
    typed = [gap for gap, count in zip(gaps, spaces, strict=False) if count == 1]
    stretched = median(typed) * 1.3 if len(typed) > 1 else 0.0
    words = [[marks[0]]]
    for (before, sort), gap, count in zip(pairwise(marks), gaps, spaces, strict=False):
        after_bullet = len(words) == 1 and spelt(words[0]) in (BULLET, "✓", "-")
        justified = count == 1 and gap < stretched
        hinted = sort.character.after_gap and gap - tracking > (_SPACE / 2 if tracking else -1)
        spaced = (count and not typed_apart) or hinted or before.text in (BULLET, "✓")
        if gap - tracking > WIDE_GAP and not justified and not after_bullet:
            yield words
            words = [[]]
        elif gap - tracking > _SPACE or spaced or _is_note(before, sort):
            words.append([])
        words[-1].append(sort)
    yield words


def _letter_spacing(marks: list[Sort], gaps: list[float], spaces: list[int]) -> tuple[float, bool]:
    """The usual gap within a word, and whether it was made by typing spaces."""
    if len(gaps) < 3 or not 0.05 < (usual := median(gaps)) < WIDE_GAP:
        return 0.0, False
    typed_apart = sum(map(bool, spaces)) > 0.8 * len(gaps)
    letters = sum(mark.text.isalpha() for mark in marks)
    # Digits set far apart are more likely a row of a table than a heading.
    if (typed_apart or usual > 0.4) and letters < len(marks) / 2:
        return 0.0, False
    return usual, typed_apart


def _is_note(before: Sort, after: Sort) -> bool:
    """Raised digits after a number are cents or a footnote, and must not multiply it."""
    raised = before.baseline - after.baseline > 0.15 * before.size and after.size < before.size
    return raised and before.text.isdigit() and after.text.isdigit()
