"""Whether a font's characters are what the file says they are."""

from __future__ import annotations

import cmath
import re
from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz

from tallyport.adapters.readers.characters import is_foreign, plain_text
from tallyport.adapters.readers.ocr.networks import Networks
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.pdf.layer import Character, Font
from tallyport.adapters.readers.pdf.page import PdfPage
from tallyport.adapters.readers.pixels import Pixels
from tallyport.core.text import squash

_MOST_UNMAPPED = 0.2
_SAMPLE_LENGTH = 24
_SAMPLES = 2
_AGREEMENT = 60
_CYRILLIC = re.compile("[А-я]{3}")
"""Its capitals are read as Latin ones, with certainty."""


class FontCheck:
    """Reads a little of each font from the pixels. A font that passed is not read again."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._trusted: set[Font] = set()

    def broken(self, page: PdfPage, characters: Sequence[Character], shown: Pixels) -> set[Font]:
        by_font: dict[Font, list[Character]] = defaultdict(list)
        for character in characters:
            by_font[character.run.font].append(character)
        return {font for font, own in by_font.items() if self._is_broken(page, font, own, shown)}

    def _is_broken(self, page: PdfPage, font: Font, own: list[Character], shown: Pixels) -> bool:
        marks = [one for one in own if one.text != " "]
        # An icon font maps to nothing either, but does not run on in words.
        samples = [sample for sample in _stretches(marks) if len(sample) > 2][:_SAMPLES]
        if font in self._trusted or not samples:
            return False
        if sum(one.unmapped for one in marks) > _MOST_UNMAPPED * len(marks):
            return True
        disagreed = False
        for sample in samples:
            strip = _strip(sample, shown.shape[1] / page.points[0])
            (found,) = self._networks.recognise(shown, [strip])
            claimed = "".join(one.text for one in sample)
            read = squash(plain_text(found.text))
            if len(read) > 2 and fuzz.ratio(squash(claimed), read) >= _AGREEMENT:
                self._trusted.add(font)
                return False
            # Scripts that the recogniser lacks come out short and unsure, and prove nothing.
            sure = found.confidence > 0.9 and len(read) > max(2, 0.6 * len(sample))
            disagreed |= sure and not any(map(is_foreign, read)) and not _CYRILLIC.search(claimed)
        return disagreed


def _stretches(marks: Sequence[Character]) -> list[list[Character]]:
    """Characters that follow one another on a line, those with the most letters first."""
    stretches: list[list[Character]] = []
    for one in marks:
        if stretches and len(stretches[-1]) < _SAMPLE_LENGTH:
            last = stretches[-1][-1]
            step = (one.origin - last.origin) / last.run.heading / last.run.size
            if 0 <= step.real < 1.6 and abs(step.imag) < 0.1:
                stretches[-1].append(one)
                continue
        stretches.append([one])
    return sorted(stretches, key=lambda stretch: -len({one.text for one in stretch}) - len(stretch))


def _strip(sample: Sequence[Character], scale: float) -> Strip:
    run, last = sample[0].run, sample[-1]
    start, end = sample[0].origin, last.origin + last.advance * run.heading
    middle = ((start + end) / 2 - 0.33j * run.size * run.heading) * scale
    length, height = (abs(end - start) + 0.3 * run.size) * scale, 1.35 * run.size * scale
    return Strip(middle.real, middle.imag, length, height, cmath.phase(run.heading))
