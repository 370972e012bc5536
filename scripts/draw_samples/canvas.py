"""A drawing surface with smooth edges, gradients and text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import fontpkg  # type: ignore[import-untyped]
import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageFont, ImageOps

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Paint = str | tuple[str, ...]
"""One colour, or the stops of a gradient from top to bottom."""

# Pillow does not smooth the edges of shapes, so everything is drawn large and then reduced.
SCALE = 2


@dataclass(frozen=True)
class Type:
    size: int
    weight: int = 500
    family: str = "Montserrat"

    def width(self, text: str) -> float:
        return _font(self).getlength(text) / SCALE

    def wrap(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines


@cache
def _font(style: Type) -> ImageFont.FreeTypeFont:
    # The basic engine is the one that every build of Pillow has.
    font = ImageFont.truetype(
        fontpkg.path(style.family), style.size * SCALE, layout_engine=ImageFont.Layout.BASIC
    )
    if style.family == "Montserrat":
        font.set_variation_by_axes([style.weight])
    return font


def smooth(points: Sequence[Point]) -> list[Point]:
    """Rounds a path's corners by cutting them again and again, keeping its two ends."""
    path = np.array(points, dtype=float)
    for _ in range(4):
        cuts = np.stack([path[:-1] * 0.75 + path[1:] * 0.25, path[:-1] * 0.25 + path[1:] * 0.75], 1)
        path = np.vstack([path[:1], cuts.reshape(-1, 2), path[-1:]])
    return [(x, y) for x, y in path]


class Canvas:
    def __init__(self, width: int, height: int, colour: str = "white", *, top: int = 0) -> None:
        """`top` is the y coordinate of the upper edge."""
        self.width, self.top, self.bottom = width, top, top + height
        self._image = Image.new("RGB", (width * SCALE, height * SCALE), colour)
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def finish(self) -> Image.Image:
        return self._image.reduce(SCALE)

    def shape(self, points: Sequence[Point], paint: Paint) -> None:
        pixels = self._pixels(points)
        if isinstance(paint, str):
            self._pen.polygon(pixels, paint)
            return
        mask = Image.new("L", self._image.size)
        ImageDraw.Draw(mask).polygon(pixels, 255)
        if bounds := mask.getbbox():
            mask = mask.crop(bounds)
            fill = _gradient(paint, mask.size)
            self._image.paste(fill, bounds, ImageChops.multiply(mask, fill.getchannel("A")))

    def band(self, top: float, bottom: float, paint: Paint) -> None:
        self.shape([(0, top), (self.width, top), (self.width, bottom), (0, bottom)], paint)

    def box(self, box: Box, colour: str, radius: float = 0) -> None:
        self._pen.rounded_rectangle(self._pixels([box[:2], box[2:]]), radius * SCALE, colour)

    def card(self, box: Box, colour: str, radius: float = 28) -> None:
        """A box that casts a soft shadow."""
        shadow = Image.new("L", self._image.size)
        corners = self._pixels([(box[0], box[1] + 8), (box[2], box[3] + 8)])
        ImageDraw.Draw(shadow).rounded_rectangle(corners, radius * SCALE, 60)
        self._image.paste("#0b1b33", mask=shadow.filter(ImageFilter.GaussianBlur(12 * SCALE)))
        self.box(box, colour, radius)

    def disc(self, x: float, y: float, radius: float, colour: str, squash: float = 1) -> None:
        corners = [(x - radius, y - radius * squash), (x + radius, y + radius * squash)]
        self._pen.ellipse(self._pixels(corners), colour)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._pen.line(self._pixels(points), colour, round(width * SCALE), "curve")

    def text(
        self, x: float, y: float, text: str, style: Type, colour: str, anchor: str = "lm"
    ) -> None:
        self._pen.text(self._pixels([(x, y)])[0], text, colour, _font(style), anchor)

    def picture(self, other: Canvas, box: Box, radius: float = 0) -> None:
        """Fills the box with another canvas, cropped to fit."""
        (left, top), (right, bottom) = self._pixels([box[:2], box[2:]])
        size = (right - left, bottom - top)
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *size), radius * SCALE, 255)
        self._image.paste(ImageOps.fit(other._image, size), (left, top), mask)

    def _pixels(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        return [(round(x * SCALE), round((y - self.top) * SCALE)) for x, y in points]


def _gradient(stops: Sequence[str], size: tuple[int, int]) -> Image.Image:
    colours = np.array([ImageColor.getcolor(stop, "RGBA") for stop in stops])
    rows = np.linspace(0, len(stops) - 1, size[1])
    column = np.stack([np.interp(rows, range(len(stops)), channel) for channel in colours.T], -1)
    return Image.fromarray(column.astype(np.uint8)[:, None]).resize(size, Image.Resampling.NEAREST)
