"""The two networks, and the threads that keep the cores busy with them."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import cv2

from tallyport.adapters.readers.ocr.alphabet import Alphabet
from tallyport.adapters.readers.ocr.detector import Detector
from tallyport.adapters.readers.ocr.models import Model
from tallyport.adapters.readers.ocr.prepared import prepared_networks
from tallyport.adapters.readers.ocr.recogniser import Recognised, Recogniser
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.pixels import Pixels


class Networks:
    def __init__(self, workers: int, *, roomy: bool = False) -> None:
        cv2.setNumThreads(0)
        cores, parts = threading.Semaphore(workers), prepared_networks()
        detector, quick, exact = (
            Model(parts.pop(name).tobytes(), cores) for name in ("detector", "quick", "exact")
        )
        # Detection takes the most memory, but one at a time leaves a core idle now and then.
        self.detect = Detector(detector, at_once=2 if roomy else 1).find
        self._recogniser = Recogniser(quick=quick, exact=exact, alphabet=Alphabet(parts))
        self._workers = ThreadPoolExecutor(workers)

    def recognise(
        self, pixels: Pixels, strips: Iterable[Strip], stretch: float = 1.0
    ) -> list[Recognised]:
        def read(strip: Strip) -> Recognised:
            found = self._recogniser.read(pixels, strip, stretch)
            if not strip.is_upended:
                return found
            other_way = self._recogniser.read(pixels, strip.reversed(), stretch)
            return max(found, other_way, key=lambda one: one.weight)

        return list(self._workers.map(read, strips))
