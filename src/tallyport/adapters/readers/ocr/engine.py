"""Reading a page of pixels, and looking at parts of it again."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import cv2

from tallyport.adapters.readers.lines import (
    WHOLE_PAGE,
    belongs_to,
    in_reading_order,
    placed_lines,
    relative,
)
from tallyport.adapters.readers.ocr.detector import Detector
from tallyport.adapters.readers.ocr.recogniser import Recognised, Recogniser
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.ocr.words import lines_of
from tallyport.adapters.readers.pixels import Canvas, Pixels, frame_of, scale_to_fit
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page


class Ocr:
    def __init__(self, workers: int) -> None:
        cv2.setNumThreads(0)
        self._detector, self._recogniser = Detector(), Recogniser()
        self._workers = ThreadPoolExecutor(workers)

    def read(self, canvas: Canvas, number: int) -> Page:
        return self.scan(canvas.view(WHOLE_PAGE, 1), number)

    def scan(self, pixels: Pixels, number: int, known: Sequence[Box] = ()) -> Page:
        frame = frame_of(pixels)
        strips = self._detector.find(pixels, min(1.5, scale_to_fit(*frame[2:], 1e6)))
        strips = [
            s for s in strips if sum(relative(s.box, frame).share_inside(k) for k in known) < 0.4
        ]
        lines, unread = [], []
        for found in self.recognise(pixels, strips):
            if new := lines_of(found, frame):
                lines += new
            else:
                unread.append(relative(found.strip.box, frame))
        return Page(number, frame.width / frame.height, in_reading_order(lines), tuple(unread))

    def recognise(self, pixels: Pixels, strips: Sequence[Strip]) -> list[Recognised]:
        return list(self._workers.map(partial(self._recogniser.read, pixels), strips))

    def reread(self, canvas: Canvas, regions: Sequence[Box]) -> list[list[Line]]:
        return [self._look(canvas, region) for region in regions]

    def _look(self, canvas: Canvas, region: Box) -> list[Line]:
        window = region.padded(x=0.04, y=0.015)
        pixels = canvas.view(window, 1)
        frame = frame_of(pixels)
        scale = min(scale_to_fit(*canvas.size, 1e6) * 1.6, scale_to_fit(*frame[2:], 1.1e6))
        found = self.recognise(pixels, self._detector.find(pixels, scale))
        lines = placed_lines([line for one in found for line in lines_of(one, frame)], window)
        return list(in_reading_order(line for line in lines if belongs_to(line.box, region)))
