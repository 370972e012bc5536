"""Columns of like lines, found by their setting alone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tallyport.core.geometry import Box
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine

_LIKE_SIZE = 1.35
_WIDEST_GAP = 2.4
_UNEVEN = 1.5


@dataclass(eq=False)
class Stack:
    """Lines of one size, evenly spaced, that share a left edge or a centre."""

    lines: list[TextLine]
    widest_step: float = 0

    @property
    def first(self) -> TextLine:
        return self.lines[0]

    @cached_property
    def box(self) -> Box:
        return Box.around(line.box for line in self.lines)

    @property
    def is_centred(self) -> bool:
        lefts = [line.box.left for line in self.lines]
        middles = [line.box.centre_x for line in self.lines]
        return max(middles) - min(middles) <= max(lefts) - min(lefts)

    def is_level_with(self, other: Stack) -> bool:
        """Whether they could be two columns of one list."""
        shared = self.box.shared_height(other.box)
        return (
            self.first.page == other.first.page
            and are_alike(self.first, other.first)
            and shared > 0.6 * min(self.box.height, other.box.height)
        )


def stacks_of(lines: Iterable[TextLine]) -> list[Stack]:
    layout = Layout(lines)
    found: list[Stack] = []
    ending_in: dict[TextLine, Stack] = {}
    for line in layout.lines:
        above = layout.above(line, reach=_WIDEST_GAP)
        if above in ending_in and _continues(ending_in[above], line):
            stack = ending_in.pop(above)
            stack.widest_step = max(stack.widest_step, line.box.centre_y - above.box.centre_y)
            stack.lines.append(line)
        else:
            found.append(stack := Stack([line]))
        ending_in[line] = stack
    return found


def are_alike(one: TextLine, other: TextLine) -> bool:
    return max(one.size, other.size) < _LIKE_SIZE * min(one.size, other.size)


def _continues(stack: Stack, line: TextLine) -> bool:
    last = stack.lines[-1]
    step = line.box.centre_y - last.box.centre_y
    # A row that wraps is set closer than two rows are, so the widest step so far is the measure.
    is_even = len(stack.lines) < 3 or step < _UNEVEN * stack.widest_step
    is_aligned = (
        abs(line.box.left - last.box.left) < 1.5 * line.em
        or abs(line.box.centre_x - last.box.centre_x) < 0.7 * line.em
    )
    return is_even and is_aligned and are_alike(last, line)
