"""Rectangles on a page."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    """Edges as fractions of the upright page, measured from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre_x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def centre_y(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: Box) -> float:
        """How far the two overlap from left to right; a gap between them is negative."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: Box) -> float:
        """How far the two overlap from top to bottom; a gap between them is negative."""
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def share_inside(self, other: Box) -> float:
        """The part of this box that lies within the other, from 0 to 1."""
        shared = max(0.0, self.shared_width(other)) * max(0.0, self.shared_height(other))
        return shared / self.area if self.area else 0.0

    def padded(self, *, x: float, y: float) -> Box:
        return Box(
            max(0.0, self.left - x),
            max(0.0, self.top - y),
            min(1.0, self.right + x),
            min(1.0, self.bottom + y),
        )

    def rounded(self) -> Box:
        return Box(*(round(edge, 4) for edge in self))
