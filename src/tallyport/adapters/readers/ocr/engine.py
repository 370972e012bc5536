"""Reading a page of pixels, and looking at parts of it again."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tallyport.adapters.readers.lines import WHOLE_PAGE, clipped, in_reading_order, relative
from tallyport.adapters.readers.ocr.networks import Networks
from tallyport.adapters.readers.ocr.orientation import quarter_turns
from tallyport.adapters.readers.ocr.recogniser import Recognised
from tallyport.adapters.readers.ocr.second_look import look_again
from tallyport.adapters.readers.ocr.sizes import (
    FAR,
    usual_scale,
    with_display_type,
    with_small_type,
)
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.ocr.words import lines_of
from tallyport.adapters.readers.pixels import Canvas, Pixels, Turned, frame_of, rotated
from tallyport.core.focus import Focus
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page

_PAGES_REMEMBERED = 10_000


class Ocr:
    def __init__(self, networks: Networks) -> None:
        self.networks = networks
        self._turns: dict[Hashable, int] = {}

    def read(self, canvas: Canvas, number: int) -> Page:
        """A page that may lie any way up."""
        pixels = canvas.view(WHOLE_PAGE, 1)
        strips = self._detect(pixels)
        turns, sample = self._orient(canvas, pixels, strips)
        if turns:
            return self.read_upright(rotated(pixels, turns), number)
        done = {one.strip for one in sample}
        rest = self.networks.recognise(pixels, (strip for strip in strips if strip not in done))
        return self._page(pixels, sample + rest, number)

    def read_upright(self, pixels: Pixels, number: int) -> Page:
        return self._page(pixels, self.networks.recognise(pixels, self._detect(pixels)), number)

    def reread(self, canvas: Canvas, regions: Sequence[Box], focus: Focus) -> list[list[Line]]:
        return self.reread_upright(Turned(canvas, self.turns_of(canvas)), regions, focus)

    def reread_upright(
        self, canvas: Canvas, regions: Sequence[Box], focus: Focus
    ) -> list[list[Line]]:
        return [
            look_again(self.networks, canvas, region, focus)
            if min(region.width, region.height) > 0
            else []
            for region in map(clipped, regions)
        ]

    def turns_of(self, canvas: Canvas) -> int:
        """Remembered from the first reading, or found again the same way after a restart."""
        if (turns := self._turns.get(canvas.key)) is not None:
            return turns
        pixels = canvas.view(WHOLE_PAGE, 1)
        return self._orient(canvas, pixels, self._detect(pixels))[0]

    def _orient(
        self, canvas: Canvas, pixels: Pixels, strips: list[Strip]
    ) -> tuple[int, list[Recognised]]:
        turns, sample = quarter_turns(self.networks, pixels, strips)
        if len(self._turns) >= _PAGES_REMEMBERED:
            self._turns.clear()
        self._turns[canvas.key] = turns
        return turns, sample

    def _detect(self, pixels: Pixels) -> list[Strip]:
        return self.networks.detect(pixels, usual_scale(*pixels.shape[:2]))

    def _page(self, pixels: Pixels, found: list[Recognised], number: int) -> Page:
        frame, scale = frame_of(pixels), usual_scale(*pixels.shape[:2])
        found = with_small_type(self.networks, pixels, found, scale)
        lines: list[Line] = []
        unread = []
        found = with_display_type(self.networks, pixels, found, scale=scale, far=scale * FAR)
        for one in found:
            if read := lines_of(one, frame):
                lines += read
            elif one.strip.length > 1.5 * one.strip.height:  # A square is an icon.
                unread.append(relative(one.strip.box, frame))
        return Page(number, frame.width / frame.height, in_reading_order(lines), tuple(unread))
